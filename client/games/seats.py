"""The private half of a stored game: our secrets, our clock and the way back to our friend.

It lives in the player's own folder, apart from the record, so that a record is safe to share.
"""

import json
import secrets as random_source
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import BaseFileLock

from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.games.locks import hold_lock
from stavrolexo.client.storage.home import (
    home,
    own_record,
    unwritable,
    write_atomically,
)
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.core.files import remove_file
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import KEY_BYTES, digest
from stavrolexo.protocol.log.hand import SECRET_BYTES, Secrets
from stavrolexo.protocol.session.messages import Checkpoint
from stavrolexo.protocol.terms import NONCE_BYTES, Agreement

FORMAT = 1
FILE_BYTES_MAX = 256 * 1024


class BadSeat(Reason):
    DAMAGED = "seat.damaged"
    IN_USE = "seat.in_use"
    NOT_OURS = "seat.not_ours"
    OTHER_IDENTITY = "seat.other_identity"
    NO_WORDS = "seat.no_words"
    NOTHING_TO_RESUME = "seat.nothing_to_resume"


@dataclass(frozen=True)
class Opponent:
    """The computer in a practice game. Its identity and its secrets all come from `key`."""

    level: Level
    key: bytes = field(default_factory=lambda: random_source.token_bytes(KEY_BYTES))

    def secrets(self, nonce: bytes) -> Secrets:
        secret, share, own_nonce = (digest("practice", self.key, nonce, each) for each in range(3))
        return Secrets(secret, share, own_nonce[:NONCE_BYTES])


def fresh_secrets() -> Secrets:
    return Secrets(*map(random_source.token_bytes, (SECRET_BYTES, SECRET_BYTES, NONCE_BYTES)))


@dataclass(frozen=True)
class SeatFile:
    record: Path
    agreement: Agreement
    secrets: Secrets
    opponent: Opponent | None = None
    route: dict[str, Any] = field(default_factory=dict)
    checkpoint: Checkpoint | None = None
    saved_at_ms: int = 0  # On the wall clock: the only one that runs on while we do not.

    @property
    def seat(self) -> Seat:
        return self.agreement.seat

    @property
    def kind(self) -> GameKind:
        return GameKind.PRACTICE if self.opponent else GameKind.FRIEND

    @property
    def level(self) -> Level | None:
        return self.opponent.level if self.opponent else None

    @property
    def path(self) -> Path:
        return seat_path(self.agreement.nonce, self.seat)

    def save(self) -> None:
        record, opponent = self.record, self.opponent
        stored = {
            "format": FORMAT,
            # A relative name keeps working when the whole folder is moved or restored.
            "record": record.relative_to(home()).as_posix()
            if record.is_relative_to(home())
            else str(record),
            "agreement": wire.encode(self.agreement).hex(),
            "secrets": wire.encode(self.secrets).hex(),
            "opponent": opponent and {"level": opponent.level, "key": opponent.key.hex()},
            "route": self.route,
            "memory": self.checkpoint and wire.encode(self.checkpoint).hex(),
            "saved_at_ms": self.saved_at_ms,
        }
        write_atomically(self.path, json.dumps(stored).encode())

    def lock(self) -> BaseFileLock:
        """Hold this game against every other process, until the lock is released."""
        return hold_lock(self.path.with_suffix(".lock"), BadSeat.IN_USE)


def seat_path(nonce: bytes, seat: Seat) -> Path:
    return home() / "seats" / f"{nonce.hex()}-{seat.name.lower()}.json"


def load_seat(path: Path) -> SeatFile:
    return read_json(
        path, _from_json, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX, damaged=BadSeat.DAMAGED
    )


def _from_json(stored: dict[str, Any]) -> SeatFile:
    def unpacked(kind: type[wire.T], name: str) -> wire.T:
        return wire.build(kind, wire.decode(bytes.fromhex(stored[name])))

    opponent = stored["opponent"]
    return SeatFile(
        own_record(stored["record"]),
        unpacked(Agreement, "agreement"),
        unpacked(Secrets, "secrets"),
        opponent and Opponent(Level(opponent["level"]), bytes.fromhex(opponent["key"])),
        dict(stored["route"]),
        unpacked(Checkpoint, "memory") if stored["memory"] else None,
        int(stored["saved_at_ms"]),
    )


def all_seats() -> Iterator[SeatFile]:
    """One for each game played from this folder. A damaged one hides none of the others."""
    for path in sorted((home() / "seats").glob("*.json")):
        try:
            yield load_seat(path)
        except Problem:
            continue


def delete_game(record: Path) -> None:
    """Remove a record and our secrets for it, or raise Problem while it is being played."""
    record = record.absolute()
    try:
        for seat_file in all_seats():
            if seat_file.record == record:
                lock = seat_file.lock()
                try:
                    remove_file(record)
                    remove_file(seat_file.path)
                finally:
                    lock.release()
                Path(lock.lock_file).unlink(missing_ok=True)
        remove_file(record)
    except OSError as error:
        raise unwritable(record, error) from None
