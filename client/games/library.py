"""The player's games: keeps the index in step with the records, which are the only truth."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from stavrolexo.client.games import game_index
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.game_index import IndexedGame
from stavrolexo.client.games.imported import is_imported
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import delete_local, is_local_game, load_local
from stavrolexo.client.games.notes import NO_NOTES, Notes, load_notes, notes_path
from stavrolexo.client.games.records import read_report
from stavrolexo.client.games.seats import SeatFile, all_seats, delete_game
from stavrolexo.client.games.summary import Stamp, holds_turn, summarise, summarise_import
from stavrolexo.client.storage.home import games_folder
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log.report import Report, Status

# A turn never waits longer for the index. The next turn or `refresh` makes up for a miss.
REMEMBER_WAIT_SECONDS = 0.1
# With the index lost, how many of the newest records are read in search of one to resume.
CATCH_UP_MAX = 20


class _Stored(NamedTuple):
    path: Path
    stamp: Stamp
    seat_file: SeatFile | None  # Only a signed game has one.

    @property
    def played_ns(self) -> int:
        """Copying a folder gives every file today's date, but not what is written in them."""
        saved_ns = self.seat_file.saved_at_ms * 1_000_000 if self.seat_file else 0
        return min(self.stamp[0], saved_ns or self.stamp[0])


def remember(
    record: Path,
    seat: Seat,
    report: Report,
    level: str | None,
    origin: Origin = Origin.SIGNED,
    notes: Notes = NO_NOTES,
    has_moved: bool = False,
) -> None:
    """Note how a game stands. This never raises, and never waits long."""
    record = record.absolute()
    if stamp := _stamp(record):
        entry = summarise(record, stamp, seat, report, level, origin, notes, has_moved)
        with suppress(Problem):
            game_index.store(entry, REMEMBER_WAIT_SECONDS)


def latest_unfinished() -> Path | None:
    """The newest game still in play, or else the newest that awaits a secret."""
    try:
        return _latest_in_index()
    except Problem:
        entries = map(_read, _on_disk()[:CATCH_UP_MAX])
        waiting = (entry for entry in entries if entry.need)
        best = max(waiting, key=lambda entry: entry.need, default=None)
        return best.record if best else None


def unfinished() -> list[IndexedGame]:
    """The games that need something, those that wait for our move first, then the newest."""
    entries = _unfinished()
    if not game_index.is_complete() or any(_stamp(each.record) != each.stamp for each in entries):
        _catch_up()
        entries = _unfinished()
    present = (entry for entry in entries if _stamp(entry.record))
    return sorted(present, key=lambda entry: not entry.is_our_turn)


def refresh() -> Iterator[tuple[int, int]]:
    """Bring the index up to date, yielding (done, in all) after each change.

    Records are first listed quickly, and only then are their proofs checked. The caller may stop
    at any point, and the next call carries on.
    """
    stale = _stale()
    yield 0, len(stale)
    for done, stored in enumerate(stale, 1):
        game_index.store(_read(stored))
        yield done, len(stale)
    game_index.mark_complete()
    unchecked = {entry.record for entry in game_index.select("WHERE NOT is_checked")}
    files = [each for each in _on_disk() if each.path in unchecked] if unchecked else []
    for done, stored in enumerate(files, 1):
        entry = _read(stored, check_proofs=True)
        if _stamp(entry.record) == stored.stamp:  # It was not deleted or resumed meanwhile.
            game_index.store(entry)
        yield done, len(files)


def delete(record: Path) -> None:
    if is_local_game(record):
        delete_local(record)
    else:
        notes = [notes_path(each) for each in all_seats() if each.record == record.absolute()]
        delete_game(record)
        for path in notes:
            with suppress(OSError):
                path.unlink()
    game_index.forget(record)


def _latest_in_index() -> Path | None:
    if not game_index.is_complete():
        _catch_up()
    for entry in _unfinished():
        stamp = _stamp(entry.record)
        if stamp == entry.stamp:
            return entry.record
        if stamp:  # It changed after its last entry, and may have ended.
            _catch_up()
            return next((each.record for each in _unfinished() if _stamp(each.record)), None)
    return None


def _unfinished() -> list[IndexedGame]:
    return game_index.select("WHERE need > 0 ORDER BY need DESC, played_ns DESC LIMIT 50")


def _catch_up() -> None:
    stale = _stale()
    for stored in stale[:CATCH_UP_MAX]:
        game_index.store(_read(stored))
    if len(stale) <= CATCH_UP_MAX:
        game_index.mark_complete()


def _stale() -> list[_Stored]:
    """The games that the index lacks or has wrong, once those that are gone are forgotten."""
    indexed = {entry.record: entry.stamp for entry in game_index.select("")}
    on_disk = _on_disk()
    for record in indexed.keys() - {each.path for each in on_disk}:
        game_index.forget(record)
    return [each for each in on_disk if indexed.get(each.path) != each.stamp]


def _on_disk() -> list[_Stored]:
    """Every game whose file is there, newest first."""
    # A name that was freed and used again belongs to the later game.
    seats = sorted(all_seats(), key=lambda each: each.saved_at_ms)
    files: dict[Path, SeatFile | None] = {
        path: None for path in games_folder().glob("*") if is_local_game(path) or is_imported(path)
    }
    files |= {file.record: file for file in seats}
    found = [_Stored(path, stamp, file) for path, file in files.items() if (stamp := _stamp(path))]
    return sorted(found, key=lambda each: each.played_ns, reverse=True)


def _stamp(record: Path) -> Stamp | None:
    try:
        status = record.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _read(stored: _Stored, *, check_proofs: bool = False) -> IndexedGame:
    path, stamp, file = stored
    if file is None:
        return _read_unsigned(path, stamp)
    notes, has_moved = NO_NOTES, holds_turn(file)
    try:
        report = read_report(path, check_proofs=check_proofs, is_ours=True)
        notes = load_notes(file)
    except Problem as problem:
        report = Report(Status.DAMAGED, names=file.agreement.names, problem=problem)
    entry = summarise(path, stamp, file.seat, report, file.level, notes=notes, has_moved=has_moved)
    is_checked = check_proofs or report.status is not Status.VERIFIED
    return replace(entry, played_ns=stored.played_ns, is_checked=is_checked)


def _read_unsigned(path: Path, stamp: Stamp) -> IndexedGame:
    try:
        if is_imported(path):
            return summarise_import(path, stamp, open_game(path).transcript)
        file = load_local(path)
    except Problem:
        return summarise(path, stamp, Seat.HOST, Report(Status.DAMAGED), None)
    entry = summarise(path, stamp, file.seat, file.report, file.level, file.origin)
    return replace(entry, played_ns=min(stamp[0], file.saved_at_ms * 1_000_000))
