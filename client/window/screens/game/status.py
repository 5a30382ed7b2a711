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

ROW_HEIGHT = 23
NAME_SHOWN = 12  # A longer name does not fit beside other words in a narrow column.


def headline(snapshot: Snapshot, texts: Texts) -> str:
    if snapshot.phase in (Phase.OPENING, Phase.SHUFFLING):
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
    theme = canvas.theme
    lines = [(word.text, word.score, word.text in words) for word in move.words]
    lines += [(texts("game.status.bonus"), move.bonus, True)] if move.bonus else []
    if len(lines) * ROW_HEIGHT <= rect.h:
        cells = [cut_top(rect, ROW_HEIGHT, 0) for _ in lines]
    else:  # The main word keeps a row to itself; the others, mostly short, go in pairs.
        first, *others = rows(cut_top(rect, min(rect.h, 5 * ROW_HEIGHT)), 5, 0)
        cells = [first, *(cell for row in others for cell in columns(row, 2, 10))]
    for (text, points, is_valid), cell in zip(lines, cells, strict=False):
        mark = cut_left(cell, 14, 4).center
        canvas.icon(
            "check" if is_valid else "close", mark, theme.good if is_valid else theme.bad, 14
        )
        room = cut_right(cell, canvas.ruler.width(str(points), SMALL), 4)
        canvas.text(str(points), room, SMALL, theme.muted)
        canvas.text(
            text, cell, WORD if cell.w > 100 else CAPTION, theme.text if is_valid else theme.bad
        )
