"""The card that says what to do, what the move being built is worth, or why it was refused."""

from collections.abc import Container

from pygame import FRect

from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game.history import WORD
from stavrolexo.client.window.toolkit.geometry import columns, cut_left, cut_right, cut_top, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL
from stavrolexo.core.rules.game import TurnKind
from stavrolexo.core.rules.placement import Scored

ROW_HEIGHT, ROW_HEIGHT_MIN = 23, 18
MARK_WIDTH, PAIR_GAP = 14, 10
NAME_SHOWN = 12  # A longer name does not fit beside other words in a narrow column.


def headline(snapshot: Snapshot, texts: Texts) -> str:
    is_shuffling = snapshot.phase is Phase.SHUFFLING and snapshot.is_connected
    if snapshot.phase is Phase.OPENING or is_shuffling:
        return texts("game.status.opening")
    if snapshot.is_at_one_screen:
        return texts("game.status.theirs", name=snapshot.names[snapshot.game.on_turn])
    if snapshot.is_paused and not snapshot.is_our_turn:
        return texts("game.status.paused")
    if snapshot.game.on_turn is snapshot.seat:
        return texts("game.status.ours")
    if snapshot.is_practice:
        return texts("game.status.computer")
    name = their_name(snapshot, texts)
    return texts(f"game.status.theirs{'_short' * (len(name) > NAME_SHOWN)}", name=name)


def their_name(snapshot: Snapshot, texts: Texts) -> str:
    return snapshot.names[snapshot.seat.other] or texts("game.opponent")


def last_turn(snapshot: Snapshot, texts: Texts) -> str:
    """What has just happened, or at the start how to begin."""
    if not snapshot.game.turns:
        if snapshot.is_covered:
            return texts("one_screen.no_peeking")
        if not snapshot.rack:
            return texts("game.status.dealing")
        start = "first" if snapshot.game.board.is_empty else "position"
        return texts(f"game.status.{start if snapshot.is_our_turn else 'meanwhile'}")
    turn, name = snapshot.game.turns[-1], their_name(snapshot, texts)
    who = "we" if turn.seat is snapshot.seat else "computer" if snapshot.is_practice else "they"
    if snapshot.is_at_one_screen:
        who, name = "they", snapshot.names[turn.seat]
    if turn.move:
        return texts(
            f"game.turn.{who}.play", word=turn.move.words[0].text, count=turn.score, name=name
        )
    kind = "timeout" if turn.kind is TurnKind.TIMEOUT else "replace" if turn.replaced else "pass"
    return texts(f"game.turn.{who}.{kind}", count=turn.replaced, name=name)


def draw_words(
    canvas: Canvas, rect: FRect, move: Scored, words: Container[str], texts: Texts
) -> None:
    """Each word of `move` with its points, and whether it is on the list."""
    theme, ruler = canvas.theme, canvas.ruler
    lines = [(word.text, word.score, word.text in words) for word in move.words]
    lines += [(texts("game.status.bonus"), move.bonus, True)] if move.bonus else []
    needs = [
        MARK_WIDTH + 8 + ruler.width(text, CAPTION) + ruler.width(str(points), SMALL)
        for text, points, _ in lines
    ]
    for (text, points, is_valid), cell in zip(lines, _cells(rect, needs), strict=True):
        style = WORD if cell.w == rect.w else CAPTION
        mark = cut_left(cell, MARK_WIDTH, 4).center
        canvas.icon(
            "check" if is_valid else "close", mark, theme.good if is_valid else theme.bad, 14
        )
        room = cut_right(cell, ruler.width(str(points), SMALL), 4)
        canvas.text(str(points), room, SMALL, theme.muted)
        canvas.text(text, cell, style, theme.text if is_valid else theme.bad)


def _cells(rect: FRect, widths: list[float]) -> list[FRect]:
    """A row for each word. With too little height, the short ones after the first go in pairs."""
    half, is_crowded = (rect.w - PAIR_GAP) / 2, len(widths) * ROW_HEIGHT_MIN > rect.h
    short = [at for at, width in enumerate(widths) if is_crowded and at and width <= half]
    groups = [[at] for at in range(len(widths)) if at not in short]
    groups += [short[at : at + 2] for at in range(0, len(short), 2)]
    room = cut_top(rect, min(rect.h, len(groups) * ROW_HEIGHT))
    cells: dict[int, FRect] = {}
    for group, row in zip(groups, rows(room, len(groups), 0), strict=True):
        places = columns(row, 2, PAIR_GAP) if group[0] in short else [row]
        cells.update(zip(group, places, strict=False))
    return [cells[at] for at in range(len(widths))]
