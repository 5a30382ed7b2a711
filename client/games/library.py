"""The player's games: keeps the index in step with the records, which are the only truth."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from stavrolexo.client.games import game_index
from stavrolexo.client.games.game_index import IndexedGame, Need, Outcome
from stavrolexo.client.games.records import read_report
from stavrolexo.client.games.seats import SeatFile, all_seats, delete_game
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log.report import Report, Status

# A turn never waits longer for the index. The next turn or `refresh` makes up for a miss.
REMEMBER_WAIT_SECONDS = 0.1
# With the index lost, how many of the newest records are read in search of one to resume.
CATCH_UP_MAX = 20

Stamp = tuple[int, int]


def remember(record: Path, seat: Seat, report: Report, level: str | None) -> None:
    """Note how a game stands. This never raises, and never waits long."""
    record = record.absolute()
    if stamp := _stamp(record):
        with suppress(Problem):
            game_index.store(_entry(record, stamp, seat, report, level), REMEMBER_WAIT_SECONDS)


def latest_unfinished() -> Path | None:
    """The newest game still in play, or else the newest that awaits a secret."""
    try:
        return _latest_in_index()
    except Problem:
        entries = (_read(seat_file, stamp) for seat_file, stamp in _on_disk()[:CATCH_UP_MAX])
        waiting = (entry for entry in entries if entry.need)
        best = max(waiting, key=lambda entry: entry.need, default=None)
        return best.record if best else None


def refresh() -> Iterator[tuple[int, int]]:
    """Bring the index up to date, yielding (done, in all) after each change.

    Records are first listed quickly, and only then are their proofs checked. The caller may stop
    at any point, and the next call carries on.
    """
    stale = _stale()
    yield 0, len(stale)
    for done, (seat_file, stamp) in enumerate(stale, 1):
        game_index.store(_read(seat_file, stamp))
        yield done, len(stale)
    game_index.mark_complete()
    unchecked = {entry.record for entry in game_index.select("WHERE NOT is_checked")}
    files = [each for each in _on_disk() if each[0].record in unchecked] if unchecked else []
    for done, (seat_file, stamp) in enumerate(files, 1):
        entry = _read(seat_file, stamp, check_proofs=True)
        if _stamp(entry.record) == stamp:  # It was not deleted or resumed meanwhile.
            game_index.store(entry)
        yield done, len(files)


def delete(record: Path) -> None:
    delete_game(record)
    game_index.forget(record)


def _latest_in_index() -> Path | None:
    if not game_index.is_complete():
        _catch_up()
    for entry in _unfinished():
        stamp = _stamp(entry.record)
        if stamp == (entry.played_ns, entry.size):
            return entry.record
        if stamp:  # It changed after its last entry, and may have ended.
            _catch_up()
            return next((each.record for each in _unfinished() if _stamp(each.record)), None)
    return None


def _unfinished() -> list[IndexedGame]:
    return game_index.select("WHERE need > 0 ORDER BY need DESC, played_ns DESC LIMIT 50")


def _catch_up() -> None:
    stale = _stale()
    for seat_file, stamp in stale[:CATCH_UP_MAX]:
        game_index.store(_read(seat_file, stamp))
    if len(stale) <= CATCH_UP_MAX:
        game_index.mark_complete()


def _stale() -> list[tuple[SeatFile, Stamp]]:
    """The records that the index lacks or has wrong, once those that are gone are forgotten."""
    indexed = {entry.record: (entry.played_ns, entry.size) for entry in game_index.select("")}
    on_disk = _on_disk()
    for record in indexed.keys() - {seat_file.record for seat_file, _ in on_disk}:
        game_index.forget(record)
    return [(file, stamp) for file, stamp in on_disk if indexed.get(file.record) != stamp]


def _on_disk() -> list[tuple[SeatFile, Stamp]]:
    """Every game whose record is there, newest first."""
    # A name that was freed and used again belongs to the later game.
    files = {file.record: file for file in sorted(all_seats(), key=lambda each: each.saved_at_ms)}
    found = [(file, stamp) for file in files.values() if (stamp := _stamp(file.record))]
    return sorted(found, key=lambda pair: pair[1], reverse=True)


def _stamp(record: Path) -> Stamp | None:
    try:
        status = record.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _read(file: SeatFile, stamp: Stamp, *, check_proofs: bool = False) -> IndexedGame:
    try:
        report = read_report(file.record, check_proofs=check_proofs)
    except Problem as problem:
        report = Report(Status.DAMAGED, names=file.agreement.names, problem=problem)
    entry = _entry(file.record, stamp, file.seat, report, file.level)
    return replace(entry, is_checked=check_proofs or report.status is not Status.VERIFIED)


def _entry(
    record: Path, stamp: Stamp, seat: Seat, report: Report, level: str | None
) -> IndexedGame:
    turns = report.game.turns if report.game else ()
    moves = [turn.move for turn in turns if turn.move and turn.seat is seat]
    best = max(moves, key=lambda move: move.score, default=None)
    outcome = _outcome(report, seat)
    return IndexedGame(
        record,
        *stamp,
        report.status,
        outcome,
        _need(report, outcome),
        opponent=report.names[seat.other],
        opponent_key=report.keys[seat.other],
        level=str(level or ""),
        tiles=report.terms.tile_set.name if report.terms else "",
        own_score=report.scores[seat],
        other_score=report.scores[seat.other],
        turns=report.turns,
        best_word=best.words[0].text if best else "",
        best_score=best.score if best else 0,
        seven_tile_words=sum(bool(move.bonus) for move in moves),
    )


def _outcome(report: Report, seat: Seat) -> Outcome:
    if report.culprit is not None:  # Or a losing player could void the game by signing junk.
        return Outcome.LOST if report.culprit is seat else Outcome.WON
    if report.status is Status.DAMAGED:
        return Outcome.VOID
    if report.result:
        return {seat: Outcome.WON, seat.other: Outcome.LOST, None: Outcome.DRAWN}[
            report.result.winner
        ]
    if report.claimants:
        return Outcome.CLAIMED if seat in report.claimants else Outcome.ABANDONED
    return Outcome.VOID if report.is_over else Outcome.IN_PLAY


def _need(report: Report, outcome: Outcome) -> Need:
    if outcome is Outcome.IN_PLAY:
        return Need.MOVES
    return Need.SECRET if report.status is Status.UNAUDITED else Need.NOTHING
