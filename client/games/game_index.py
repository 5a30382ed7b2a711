"""The table of the player's games. It is only a cache, so a damaged one is simply replaced."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import astuple, dataclass, fields
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Any

from stavrolexo.client.games.kind import Origin
from stavrolexo.client.storage.home import cache_folder, home
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log.report import Status

# The format is in the file's name, so two versions of the program never misread each other's.
FILE_NAME = "games-2.sqlite"
WAIT_SECONDS = 2.0


class IndexTrouble(Reason):
    UNAVAILABLE = "library.unavailable"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    IN_PLAY = "in_play"
    CLAIMED = "claimed"  # The other player left it.
    ABANDONED = "abandoned"  # They ended it while we were away.
    VOID = "void"  # Damaged, or ended by a dispute that the record does not settle.
    IMPORTED = "imported"  # Somebody else's game, as far as we know.
    FINISHED = "finished"  # By two at one screen, so it is neither our win nor our loss.


class Need(IntEnum):
    """Why a game would be reopened, the most pressing last."""

    NOTHING = 0
    SECRET = 1
    MOVES = 2


@dataclass(frozen=True)
class IndexedGame:
    """One game, from our side."""

    record: Path
    played_ns: int
    size: int
    status: Status
    outcome: Outcome
    need: Need = Need.NOTHING
    is_checked: bool = True  # False until a rebuilt entry's proofs have been checked again.
    opponent: str = ""
    opponent_key: bytes = b""
    level: str = ""  # The computer's; empty against a person.
    tiles: str = ""
    own_score: int = 0
    other_score: int = 0
    turns: int = 0
    best_word: str = ""
    best_score: int = 0
    seven_tile_words: int = 0
    changed_ns: int = 0  # When the file last changed. With `size`, it shows a stale entry.
    origin: Origin = Origin.SIGNED
    is_assisted: bool = False  # By a hint, a self-allowed word, a take-back or a set position.
    is_played_out: bool = False  # It ended by the rules.
    seat: Seat = Seat.HOST  # Ours.
    is_our_turn: bool = False
    has_unsent_chat: bool = False

    @property
    def stamp(self) -> tuple[int, int]:
        return self.changed_ns, self.size


_COLUMNS = [field.name for field in fields(IndexedGame)]
_TYPES: list[Any] = [field.type for field in fields(IndexedGame)]
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS games ({", ".join(_COLUMNS)}, PRIMARY KEY (record));
    CREATE INDEX IF NOT EXISTS by_date ON games (played_ns, record);
    CREATE INDEX IF NOT EXISTS by_need ON games (need, played_ns);
"""


def query(sql: str, *values: object, wait_seconds: float = WAIT_SECONDS) -> list[Any]:
    """Run one statement on a connection of its own, which any thread or process may do."""
    path = cache_folder() / FILE_NAME
    try:
        try:
            return _run(path, sql, values, wait_seconds)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            path.unlink(missing_ok=True)
            return _run(path, sql, values, wait_seconds)
    except (sqlite3.Error, OSError) as error:
        raise Problem(IndexTrouble.UNAVAILABLE, cause=error) from None


def _run(path: Path, sql: str, values: Sequence[object], wait_seconds: float) -> list[Any]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)) as database:
        database.executescript("PRAGMA synchronous = OFF;" + _SCHEMA)
        return database.execute(sql, values).fetchall()


def store(entry: IndexedGame, wait_seconds: float = WAIT_SECONDS) -> None:
    values = (_stored_name(entry.record), *astuple(entry)[1:])
    marks = ", ".join("?" * len(values))
    query(f"REPLACE INTO games VALUES ({marks})", *values, wait_seconds=wait_seconds)


def forget(record: Path) -> None:
    query("DELETE FROM games WHERE record = ?", _stored_name(record))


def _stored_name(record: Path) -> bytes:
    """Relative, since the folder may be moved or copied; bytes, since it need not be text."""
    return os.fsencode(record.relative_to(home()) if record.is_relative_to(home()) else record)


def select(clauses: str, *values: object) -> list[IndexedGame]:
    folder = home()
    return [_entry(folder, *row) for row in query(f"SELECT * FROM games {clauses}", *values)]


def _entry(folder: Path, record: bytes, *rest: Any) -> IndexedGame:
    values = (kind(value) for kind, value in zip(_TYPES[1:], rest, strict=True))
    return IndexedGame(folder / os.fsdecode(record), *values)


def newest_games(count: int = -1) -> list[IndexedGame]:
    """With no `count`, all of them."""
    return select("ORDER BY played_ns DESC, record DESC LIMIT ?", count)


def last_change() -> object:
    """Differs from its last value whenever a game has moved on, come or gone."""
    return query("SELECT count(*), max(changed_ns), sum(is_our_turn) FROM games")


def is_complete() -> bool:
    """Whether every record has been listed since this table was made."""
    return bool(query("PRAGMA user_version")[0][0])


def mark_complete() -> None:
    query("PRAGMA user_version = 1")
