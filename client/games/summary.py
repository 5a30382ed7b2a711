"""What the index keeps of one game: how it stands or ended, from the player's side."""

from pathlib import Path

from stavrolexo.client.games.game_index import IndexedGame, Need, Outcome
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.notes import NO_NOTES, Notes
from stavrolexo.client.games.seats import SeatFile
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.protocol.log.report import Report, Status

Stamp = tuple[int, int]  # When a file last changed, and its size.


def summarise(
    record: Path,
    stamp: Stamp,
    seat: Seat,
    report: Report,
    level: str | None,
    origin: Origin = Origin.SIGNED,
    notes: Notes = NO_NOTES,
    has_moved: bool = False,
) -> IndexedGame:
    """`has_moved` says that a turn of ours is decided, but is not in the report yet."""
    is_shared = origin is Origin.ONE_SCREEN  # Then it is listed under both names.
    is_on_turn = report.game is not None and report.game.on_turn is seat and not has_moved
    has_help = notes.has_help or bool(report.allowed_words) or origin.is_local
    turns = report.game.turns if report.game else ()
    moves = [turn.move for turn in turns if turn.move and (is_shared or turn.seat is seat)]
    best = max(moves, key=lambda move: move.score, default=None)
    outcome = Outcome.FINISHED if is_shared and report.result else outcome_for(report, seat)
    return IndexedGame(
        record,
        *stamp,
        report.status,
        outcome,
        _need(report, outcome),
        opponent=" – ".join(report.names) if is_shared else report.names[seat.other],
        opponent_key=report.keys[seat.other],
        level=str(level or ""),
        tiles=report.terms.tile_set.name if report.terms else "",
        own_score=report.scores[seat],
        other_score=report.scores[seat.other],
        turns=report.turns,
        best_word=best.words[0].text if best else "",
        best_score=best.score if best else 0,
        seven_tile_words=sum(bool(move.bonus) for move in moves),
        changed_ns=stamp[0],
        origin=origin,
        # A word that a friend allows is part of the game. The computer allows anything.
        is_assisted=bool(level) and has_help,
        is_played_out=bool(report.result and report.result.ending is not Ending.RESIGNED),
        seat=seat,
        is_our_turn=outcome is Outcome.IN_PLAY and is_on_turn and not is_shared,
        has_unsent_chat=notes.has_unsent_chat,
    )


def holds_turn(seat_file: SeatFile) -> bool:
    """Whether a turn was taken with no connection, and waits to be signed."""
    return bool(seat_file.checkpoint and seat_file.checkpoint.held)


def summarise_import(path: Path, stamp: Stamp, transcript: Transcript) -> IndexedGame:
    """Neither player is known to be ours, so it is listed under both names."""
    return IndexedGame(
        path,
        *stamp,
        Status.UNAUDITED,
        Outcome.IMPORTED,
        opponent=" – ".join(transcript.names),
        tiles=transcript.tile_set.name,
        own_score=transcript.scores[0],
        other_score=transcript.scores[1],
        turns=sum(event.kind.is_turn for event in transcript.events),
        changed_ns=stamp[0],
        origin=Origin.IMPORTED,
    )


def outcome_for(report: Report, seat: Seat) -> Outcome:
    if report.culprit is not None:  # Or a losing player could void the game by signing junk.
        return Outcome.LOST if report.culprit is seat else Outcome.WON
    if report.status is Status.DAMAGED:
        return Outcome.VOID
    if report.result:
        return {seat: Outcome.WON, seat.other: Outcome.LOST, None: Outcome.DRAWN}[
            report.result.winner
        ]
    if (leaver := report.leaver(seat)) is not None:
        return Outcome.ABANDONED if leaver is seat else Outcome.CLAIMED
    return Outcome.VOID if report.is_over else Outcome.IN_PLAY


def _need(report: Report, outcome: Outcome) -> Need:
    if outcome is Outcome.IN_PLAY:
        return Need.MOVES
    return Need.SECRET if report.awaits_secret else Need.NOTHING
