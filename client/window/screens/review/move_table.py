"""A turn's best moves under their headings, and the tiles that its player had not seen."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import FRect

from stavrolexo.client.text.narration import column_headings, option_cells
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_unseen import draw_unseen, name_balance
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Align, Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour, Theme, faded
from stavrolexo.client.window.toolkit.widgets import Drawing, ListView, Widget
from stavrolexo.core.analysis.turns import Option, TurnAnalysis
from stavrolexo.core.rules.view import View

ROW = TextStyle(14)
ROW_HEIGHT = 24
HEADINGS_HEIGHT = 22
_BADGE = TextStyle(11, bold=True)
# For each column after the move's: a cell about as wide as any, and where it stands.
_COLUMNS: list[tuple[str, Align]] = [
    ("000", "right"),
    ("ADGMNUW", "left"),
    ("000.0", "right"),
    (">99%", "right"),
]


class _Headings(Drawing):
    """Pointing at them says what a move's worth is."""

    takes_input = True
    takes_focus = False
    pointer_shape = pygame.SYSTEM_CURSOR_ARROW

    def __init__(self, paint: Callable[[Canvas, FRect], object], tip: str) -> None:
        super().__init__(paint)
        self.tip = tip


class MoveTable(ListView[Option]):
    def __init__(
        self, app: App, on_select: Callable[[Option], object], on_open: Callable[[], object]
    ) -> None:
        super().__init__(
            self._draw_option, ROW_HEIGHT, on_select=on_select, on_open=lambda _: on_open()
        )
        self.app = app
        self._turn: TurnAnalysis | None = None

    def widgets(self, area: FRect, turn: TurnAnalysis, chosen: Option | None) -> Iterator[Widget]:
        """The headings, and as many moves as fit under them."""
        self._turn = turn
        headings = inset(cut_top(area, HEADINGS_HEIGHT - 3, 3), 8, 0)
        explanation = self.app.texts("review.worth_exact" if turn.exact else "review.worth")
        yield _Headings(partial(self._draw_headings, turn=turn), explanation).at(headings)
        self.items = options = turn.options(int(area.h // ROW_HEIGHT))
        self.index = options.index(chosen) if chosen in options else None
        yield self.at(area)

    def _draw_headings(self, canvas: Canvas, rect: FRect, turn: TurnAnalysis) -> None:
        texts, theme = self.app.texts, canvas.theme
        room = self._draw_cells(canvas, rect, column_headings(texts), CAPTION, theme.muted)
        depth, colour = (
            texts(f"analysis.depth.{turn.depth}"),
            theme.good if turn.exact else theme.muted,
        )
        badge = cut_left(room, min(room.w, canvas.ruler.width(depth, _BADGE) + 12))
        canvas.box(centred(badge, badge.w, _BADGE.line_height + 1), faded(colour, 0.14), 8)
        canvas.text(depth, badge, _BADGE, colour, "centre")

    def _draw_option(self, canvas: Canvas, rect: FRect, option: Option) -> None:
        assert self._turn is not None
        is_played, cells = (
            option == self._turn.played,
            option_cells(self._turn, option, self.app.texts),
        )
        if is_played:
            canvas.icon("turn", (rect.x + 4, rect.centery), canvas.theme.accent, 12)
        self._draw_cells(canvas, rect, cells, ROW._replace(bold=is_played), canvas.theme.text)

    def _draw_cells(
        self, canvas: Canvas, rect: FRect, cells: list[str], style: TextStyle, ink: Colour
    ) -> FRect:
        """Returns what is left of the move's column."""
        ruler, headings = canvas.ruler, column_headings(self.app.texts)
        cut_left(rect, 14, 0)
        for cell, heading, (widest, align) in reversed(
            list(zip(cells[1:], headings[1:], _COLUMNS, strict=True))
        ):
            width = max(ruler.width(heading, CAPTION), ruler.width(widest, ROW))
            canvas.text(
                cell, cut_right(rect, width, 10 if align == "left" else 5), style, ink, align
            )
        cut_left(rect, canvas.text(cells[0], rect, style, ink).w, 6)
        return rect


def cost_colour(turn: TurnAnalysis, theme: Theme) -> Colour:
    if turn.played is None or turn.awaits_search:
        return theme.muted
    return theme.good if turn.is_best else theme.bad if turn.is_mistake else theme.warning


def draw_unseen_card(canvas: Canvas, rect: FRect, view: View, title: str, texts: Texts) -> None:
    muted, line = canvas.theme.muted, SMALL.line_height + 2
    canvas.text(title, cut_top(rect, line, 4), CAPTION, muted)
    rect.h = min(rect.h, 170)
    bag = texts("review.bag", count=view.bag_size)
    canvas.text(f"{name_balance(view, texts)} · {bag}", cut_bottom(rect, line, 4), SMALL, muted)
    draw_unseen(canvas, rect, view, 14)
