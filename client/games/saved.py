"""A game on disk, held by this process alone: its record and our private file for it."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import BaseFileLock

from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.games.records import SUFFIX, find_seat
from stavrolexo.client.games.seats import Opponent, SeatFile, fresh_secrets, load_seat
from stavrolexo.client.storage.home import (
    games_folder,
    own_record,
    read_file,
    unwritable,
    write_atomically,
)
from stavrolexo.core.files import sync_file, sync_folder
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.log import record as record_format
from stavrolexo.protocol.log.record import RECORD_BYTES_MAX, BadRecord
from stavrolexo.protocol.session.messages import Checkpoint
from stavrolexo.protocol.session.session import Past
from stavrolexo.protocol.terms import Agreement


class BadRecordPath(Reason):
    TAKEN = "record.taken"
    CHANGED = "record.changed"


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


class SavedGame:
    def __init__(self, seat_file: SeatFile, lock: BaseFileLock) -> None:
        self.seat_file = seat_file
        self.past: Past | None = None  # Of a game that was reopened.
        self._lock = lock
        self._whole = b""  # What the record holds, in case it has to be written again.
        self._size_max = 0  # Beyond that lies at most the rest of a write that failed.

    @classmethod
    def create(
        cls,
        agreement: Agreement,
        record: Path | None,
        route: dict[str, Any],
        opponent: Opponent | None = None,
    ) -> "SavedGame":
        """Start a game's files. Our secrets and the way back are on disk before we send a thing."""
        name = f"{time.strftime('%Y-%m-%d-%H%M')}-{agreement.nonce[:4].hex()}"
        default = games_folder() / f"{name}-{agreement.seat.name.lower()}{SUFFIX}"
        record = (record or default).absolute()
        seat_file = SeatFile(record, agreement, fresh_secrets(), opponent, route)
        saved = cls(seat_file, seat_file.lock())
        try:
            # A host who reused a nonce must not make us write over an earlier game's secrets.
            if seat_file.path.exists():
                raise Problem(BadRecordPath.TAKEN, path=seat_file.path)
            check_new_record(saved.record)
            saved._write_first()
        except Problem:
            saved.close()
            raise
        return saved

    @classmethod
    def reopen(cls, record: Path) -> "SavedGame":
        record = _in_own_folder(record.absolute())
        found = find_seat(record, read_file(record, RECORD_BYTES_MAX))
        saved = cls(found, found.lock())
        try:
            saved._load(record)
        except Problem:
            saved.close()
            raise
        return saved

    @property
    def record(self) -> Path:
        return self.seat_file.record

    @property
    def agreement(self) -> Agreement:
        return self.seat_file.agreement

    @property
    def route(self) -> dict[str, Any]:
        return self.seat_file.route

    @property
    def kind(self) -> GameKind:
        return self.seat_file.kind

    @property
    def level(self) -> Level | None:
        return self.seat_file.level

    @property
    def is_settled(self) -> bool:
        """Whether the game is over, with nothing left to exchange."""
        checkpoint = self.seat_file.checkpoint
        return bool(
            checkpoint
            and checkpoint.is_settled
            and self.past
            and checkpoint.entries == len(self.past.entries)
        )

    def append(self, entry: bytes) -> None:
        self._write(record_format.frame(entry))

    def mend(self) -> None:
        """Write the record again if it has been deleted or cut short under us."""
        try:
            is_whole = self.record.stat().st_size >= len(self._whole)
        except OSError:
            is_whole = False
        if is_whole or not self._whole:
            return
        if self.record.exists() and not self._whole.startswith(
            read_file(self.record, RECORD_BYTES_MAX)
        ):
            raise Problem(BadRecordPath.CHANGED, path=self.record)
        write_atomically(self.record, self._whole, private=False)
        self._size_max = len(self._whole)
        if not self.seat_file.path.exists():
            self.seat_file.save()

    def keep(self, checkpoint: Checkpoint, route: dict[str, Any]) -> None:
        self.seat_file = replace(
            self.seat_file, checkpoint=checkpoint, route=route, saved_at_ms=wall_ms()
        )
        self.seat_file.save()

    def close(self) -> None:
        self._lock.release()

    def _write_first(self) -> None:
        self.seat_file.save()
        try:
            self._write(record_format.header())
        except Problem as problem:
            with suppress(OSError):  # Half a start would make the next try look like a clash.
                self.seat_file.path.unlink()
                if problem.reason is not BadRecordPath.CHANGED:
                    self.record.unlink()
            raise

    def _load(self, record: Path) -> None:
        """Read both files again: until we held the lock, another process could write them."""
        data = read_file(record, RECORD_BYTES_MAX)
        contents = record_format.split_record(data)
        if contents.is_damaged:
            raise Problem(BadRecord.DAMAGED, offset=contents.whole_bytes)
        self.seat_file = stored = replace(load_seat(self.seat_file.path), record=record)
        away_ms = wall_ms() - stored.saved_at_ms if stored.kind is GameKind.FRIEND else 0
        self.past = Past(contents.entries, stored.checkpoint, away_ms)
        self._whole, self._size_max = data[: contents.whole_bytes], len(data)
        if not self._whole:
            self._write(record_format.header())
        elif len(self._whole) < len(data):
            self._write(b"")

    def _write(self, data: bytes) -> None:
        """Add `data` after the last whole entry, and return only once it is on the disk."""
        self.mend()
        size = len(self._whole)
        try:
            with self.record.open("ab") as file:
                if not size <= file.tell() <= self._size_max:
                    raise Problem(BadRecordPath.CHANGED, path=self.record)
                self._size_max = max(self._size_max, size + len(data))
                file.truncate(size)
                file.write(data)
                sync_file(file)
            if not size:
                sync_folder(self.record.parent)
        except OSError as error:
            raise unwritable(self.record, error) from None
        self._whole += data
        self._size_max = len(self._whole)


def _in_own_folder(record: Path) -> Path:
    """We never write in another player's folder: a game of ours there is carried on in a copy."""
    own = own_record(record)
    if own != record and not own.exists():
        data = read_file(record, RECORD_BYTES_MAX)
        find_seat(record, data)
        write_atomically(own, data, private=False)
    return own


def check_new_record(path: Path | None) -> None:
    """Raise Problem unless a new record can be written at `path`."""
    if path is None:
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        existed = path.exists()
        with path.open("ab") as file:
            if file.tell():
                raise Problem(BadRecordPath.TAKEN, path=path)
        if not existed:
            path.unlink()
    except OSError as error:
        raise unwritable(path, error) from None
