"""The table of the player's games. It is only a cache, so a damaged one is simply replaced."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import astuple, dataclass, fields, replace
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Any

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.log.report import Status

# The format is in the file's name, so two versions of the program never misread each other's.
FILE_NAME = "games-1.sqlite"
WAIT_SECONDS = 2.0


class IndexTrouble(Reason):
    UNAVAILABLE = "library.unavailable"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    IN_PLAY = "in_play"
    CLAIMED = "claimed"  # We ended it, because the opponent had gone.
    ABANDONED = "abandoned"  # They ended it, because we had.
    VOID = "void"  # Damaged, or ended by a dispute that the record does not settle.


class Need(IntEnum):
    """Why a game would be reopened, the most pressing last."""

    NOTHING = 0
    SECRET = 1
    MOVES = 2


@dataclass(frozen=True)
class IndexedGame:
    """One game, from our side."""

    record: Path
    played_ns: int  # When the record last changed. With `size`, it shows a stale entry.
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


_COLUMNS = [field.name for field in fields(IndexedGame)]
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
    # A file's name need not be valid text, so it is kept as bytes.
    values = (os.fsencode(entry.record), *astuple(entry)[1:])
    marks = ", ".join("?" * len(values))
    query(f"REPLACE INTO games VALUES ({marks})", *values, wait_seconds=wait_seconds)


def forget(record: Path) -> None:
    query("DELETE FROM games WHERE record = ?", os.fsencode(record))


def select(clauses: str, *values: object) -> list[IndexedGame]:
    return [_entry(*row) for row in query(f"SELECT * FROM games {clauses}", *values)]


def _entry(record: bytes, *rest: Any) -> IndexedGame:
    raw = IndexedGame(Path(os.fsdecode(record)), *rest)
    status, outcome, need = Status(raw.status), Outcome(raw.outcome), Need(raw.need)
    return replace(raw, status=status, outcome=outcome, need=need, is_checked=bool(raw.is_checked))


def newest_games(count: int = -1) -> list[IndexedGame]:
    """With no `count`, all of them."""
    return select("ORDER BY played_ns DESC, record DESC LIMIT ?", count)


def is_complete() -> bool:
    """Whether every record has been listed since this table was made."""
    return bool(query("PRAGMA user_version")[0][0])


def mark_complete() -> None:
    query("PRAGMA user_version = 1")
