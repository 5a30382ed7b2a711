"""The cards beside the board: the legend, then the bag and the tiles not yet seen."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_tiles import (
    BRIEF_LEGEND_HEIGHT,
    LEGEND_HEIGHT,
    draw_legend,
)
from stavrolexo.client.window.board.draw_unseen import draw_unseen, name_balance
from stavrolexo.client.window.screens.game.layout import GAP
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Dialog
from stavrolexo.client.window.toolkit.geometry import (
    cut_bottom,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas, Still
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, STRONG, TextStyle
from stavrolexo.client.window.toolkit.widgets import Drawing, Label, Widget

TRACKER_HEIGHT = 156
LEGEND_CARD_HEIGHT = LEGEND_HEIGHT + 20
BRIEF_CARD_HEIGHT = BRIEF_LEGEND_HEIGHT + 16
BAG_HEIGHT = 36
FULL_COLUMN = 560  # A lower column has no room for the tracker.
_NOTE = TextStyle(12)


def reference_height(column_height: float) -> float:
    """The tracker takes a share of whatever a tall window has to spare."""
    if column_height < FULL_COLUMN:
        return BRIEF_CARD_HEIGHT + GAP + BAG_HEIGHT
    return LEGEND_CARD_HEIGHT + GAP + TRACKER_HEIGHT + min(56, max(0, column_height - 580) / 2)


class Reference(Widget):
    """With little height, the tracker gives way to a button that shows the bag and opens it."""

    takes_focus = False

    def __init__(self, app: App, snapshot: Snapshot) -> None:
        super().__init__(app.texts("game.unseen"))
        self.app, self.snapshot = app, snapshot
        self._still = Still()

    @property
    def is_brief(self) -> bool:
        return self.rect.h < LEGEND_CARD_HEIGHT + TRACKER_HEIGHT

    @property
    def legend_rect(self) -> FRect:
        return cut_top(self.rect.copy(), BRIEF_CARD_HEIGHT if self.is_brief else LEGEND_CARD_HEIGHT)

    @property
    def _below_legend(self) -> FRect:
        return cut_bottom(self.rect.copy(), self.rect.h - self.legend_rect.h - GAP)

    @property
    def zones(self) -> list[FRect]:
        return [self._below_legend]

    def settle(self) -> None:
        self.takes_input = self.is_brief
        self.tip = self.name if self.is_brief else ""

    def activate(self) -> bool:
        self.app.push(UnseenCard(self))
        return True

    def draw(self, canvas: Canvas) -> None:
        key = (self.snapshot.game, self.snapshot.rack, self.app.texts.language, bool(self.pointer))
        canvas.reuse(self._still, self.rect, key, lambda: self._paint(canvas))
        self.draw_focus(canvas)

    def _paint(self, canvas: Canvas) -> None:
        theme, texts, rest = canvas.theme, self.app.texts, self._below_legend
        canvas.card(self.legend_rect)
        room = inset(self.legend_rect, 8) if self.is_brief else inset(self.legend_rect, 12, 10)
        draw_legend(canvas, room, self.snapshot.game.tile_set, texts)
        canvas.card(rest)
        if not self.is_brief:
            _draw_tracker(canvas, rest, self.snapshot, texts)
            return
        if self.pointer:
            canvas.outline(rest, theme.accent, 12)
        room = inset(rest, 10, 0)
        canvas.icon("right", cut_right(room, 12, 4).center, theme.muted, 14)
        _draw_bag(canvas, room, self.snapshot, texts)


class UnseenCard(Dialog):
    body_height = 220

    def __init__(self, reference: Reference) -> None:
        super().__init__(reference.app, reference.name)
        self._reference = reference

    def body(self, area: FRect) -> Iterable[Widget]:
        view = self._reference.snapshot.view
        yield Label(name_balance(view, self.texts), colour=self.theme.muted).at(
            cut_bottom(area, 24)
        )
        yield Drawing(partial(draw_unseen, view=view, size=19)).at(area)


def _draw_bag(canvas: Canvas, row: FRect, snapshot: Snapshot, texts: Texts) -> None:
    count = str(snapshot.game.bag_size)
    canvas.text(count, cut_right(row, canvas.ruler.width(count, HEADING), 4), HEADING)
    canvas.text(texts("game.bag"), row, STRONG)


def _draw_tracker(canvas: Canvas, rect: FRect, snapshot: Snapshot, texts: Texts) -> None:
    theme, view, room = canvas.theme, snapshot.view, inset(rect, 12, 9)
    spacing = 3 + (rect.h - TRACKER_HEIGHT) / 12
    _draw_bag(canvas, cut_top(room, 22, 2), snapshot, texts)
    canvas.text(texts("game.unseen"), cut_top(room, 16, spacing), _NOTE, theme.muted)
    canvas.text(name_balance(view, texts), cut_bottom(room, 16, spacing), _NOTE, theme.muted)
    draw_unseen(canvas, room, view, 12 if rect.h < TRACKER_HEIGHT + 20 else 13.5)
