"""Writes down the game in one of our own records, as a transcript."""

from collections.abc import Iterator

from stavrolexo.core.formats.transcript import Event, EventKind, Transcript
from stavrolexo.core.rules.game import Ending, Game, Seat, Turn, TurnKind
from stavrolexo.core.rules.placement import rack_letters
from stavrolexo.core.rules.view import View
from stavrolexo.protocol.log.report import Report


def first_seat(game: Game) -> Seat:
    """Who starts, and so is player 0 of the transcript."""
    return game.turns[0].seat if game.turns else game.on_turn


def transcribe(report: Report) -> Transcript:
    """Racks that the report does not open are left with just the tiles that were played."""
    game, result = report.game, report.result
    assert game is not None and report.terms is not None
    first = first_seat(game)
    seats = (first, first.other)
    events = list(_turns(report, game, seats))
    # The racks of a game in play stay out of a file that may be sent to the other player.
    held = _racks(report, len(game.turns)) if report.is_over else ("", "")
    resigned: tuple[int, ...] = ()
    if result and result.ending is Ending.RESIGNED:
        resigned = tuple(player for player in (0, 1) if seats[player] is not result.winner)
    elif result:
        events += _adjustments(game, held, result.adjustments, seats)
        held = ("", "")
    return Transcript(
        game.tile_set,
        (report.names[first] or "1", report.names[first.other] or "2"),
        tuple(events),
        (held[first], held[first.other]),
        resigned,
        game_id=f"stavrolexo {report.game_id}".strip(),
        words_name=report.terms.words_name,
    )


def _racks(report: Report, index: int) -> tuple[str, str]:
    host, guest = report.racks[index] if index < len(report.racks) else ("", "")
    return _in_order(host), _in_order(guest)


def _in_order(letters: str) -> str:
    return "".join(sorted(letters))


def _turns(report: Report, game: Game, seats: tuple[Seat, Seat]) -> Iterator[Event]:
    totals = [0, 0]
    for index, turn in enumerate(game.turns):
        totals[turn.seat] += turn.score
        laid = rack_letters(turn.move.tiles) if turn.move else ""
        is_known = turn.replaced and index < len(report.replaced)
        yield Event(
            seats.index(turn.seat),
            _kind(turn),
            _racks(report, index)[turn.seat] or _in_order(laid),
            turn.score,
            totals[turn.seat],
            turn.move,
            letters=_in_order(report.replaced[index]) if is_known else "",
            exchanged=turn.replaced,
        )


def _kind(turn: Turn) -> EventKind:
    if turn.move:
        return EventKind.PLAY
    if turn.kind is TurnKind.TIMEOUT:
        return EventKind.TIMEOUT
    return EventKind.EXCHANGE if turn.replaced else EventKind.PASS


def _adjustments(
    game: Game, held: tuple[str, str], adjustments: tuple[int, int], seats: tuple[Seat, Seat]
) -> Iterator[Event]:
    if game.ending is Ending.WENT_OUT:  # Whatever is not on the board is on the other rack.
        out = game.turns[-1].seat
        held = out.pair("", _in_order(View(game.tile_set, game.board, "").unseen))
    for seat in sorted(seats, key=lambda seat: game.rack_sizes[seat] > 0):
        player, points = seats.index(seat), adjustments[seat]
        total = game.scores[seat] + points
        if game.rack_sizes[seat]:
            yield Event(player, EventKind.LEFTOVER, held[seat], points, total, letters=held[seat])
        else:
            yield Event(player, EventKind.WENT_OUT, "", points, total, letters=held[seat.other])
