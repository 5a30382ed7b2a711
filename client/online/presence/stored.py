"""How the stored games with friends stand, read from their files without opening a match."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stavrolexo.client.games import library
from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.games.notes import load_notes, notes_path
from stavrolexo.client.games.records import find_seat
from stavrolexo.client.games.seats import load_seat, seat_path
from stavrolexo.client.online.presence.roster import FileStamp, stamp_of
from stavrolexo.client.storage.home import read_file
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.log.record import RECORD_BYTES_MAX, split_record
from stavrolexo.protocol.net.presence.messages import GameState

MARK_BYTES = 8

_Stamp = list[FileStamp]


@dataclass(frozen=True)
class StoredGame:
    record: Path
    friend: bytes
    state: GameState

    def lags(self, theirs: GameState) -> bool:
        """Whether either side holds something that the other lacks."""
        return self.state.mark != theirs.mark or self.state.holds_more or theirs.holds_more


class StoredGames:
    """A game that cannot be read is left out. My games is where the player hears why."""

    def __init__(self) -> None:
        self._read: dict[Path, tuple[tuple[Path, ...], _Stamp, StoredGame]] = {}

    def unfinished(self, friends: set[bytes], known: Iterable[StoredGame] = ()) -> list[StoredGame]:
        """The files of those in `known` are not read."""
        games = {game.record: game for game in known}
        records: list[Path] = []
        with suppress(Problem):
            records = [each.record for each in library.unfinished() if each.opponent_key in friends]
        return [game for record in records if (game := games.get(record) or self.at(record))]

    def named(self, nonce: bytes, friend: bytes) -> StoredGame | None:
        for seat in Seat:
            with suppress(Problem):
                game = self.at(load_seat(seat_path(nonce, seat)).record)
                if game and (game.friend, game.state.nonce) == (friend, nonce):
                    return game
        return None

    def at(self, record: Path) -> StoredGame | None:
        with suppress(Problem):
            if (known := self._read.get(record)) and known[1] == _stamp(known[0]):
                return known[2]
            return self._read_anew(record)
        return None

    def _read_anew(self, record: Path) -> StoredGame | None:
        found = find_seat(record, read_file(record, RECORD_BYTES_MAX))
        paths = (record, found.path, notes_path(found))
        stamp = _stamp(paths)  # Before reading, since a match may be writing them.
        seat_file = load_seat(found.path)
        if seat_file.kind is not GameKind.FRIEND:
            return None
        agreement, checkpoint = seat_file.agreement, seat_file.checkpoint
        holds_more = bool(checkpoint and checkpoint.held) or load_notes(seat_file).has_unsent_chat
        state = GameState(agreement.nonce, mark_of(record), holds_more)
        game = StoredGame(record, agreement.keys[agreement.seat.other], state)
        self._read[record] = paths, stamp, game
        return game


def mark_of(record: Path) -> bytes:
    """The two players' records hold the same entries in different orders."""
    entries = split_record(read_file(record, RECORD_BYTES_MAX)).entries
    return digest("mark", *sorted(entries))[:MARK_BYTES]


def _stamp(paths: tuple[Path, ...]) -> _Stamp:
    return [stamp_of(path) for path in paths]
