"""The cards beside the board: the legend, then the bag and the tiles not yet seen."""

from pygame import FRect

from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_tiles import LEGEND_HEIGHT, draw_legend
from stavrolexo.client.window.board.draw_unseen import draw_unseen, name_balance
from stavrolexo.client.window.screens.game.layout import GAP
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    cut_bottom,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas, Still
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, STRONG, TextStyle
from stavrolexo.client.window.toolkit.widgets import Widget

TRACKER_HEIGHT = 156
LEGEND_CARD_HEIGHT = LEGEND_HEIGHT + 20
_NOTE = TextStyle(12)


def reference_height(column_height: float) -> float:
    """The tracker takes a share of whatever a tall window has to spare."""
    return LEGEND_CARD_HEIGHT + GAP + TRACKER_HEIGHT + min(56, max(0, column_height - 580) / 2)


class Reference(Widget):
    def __init__(self, app: App, snapshot: Snapshot) -> None:
        super().__init__()
        self.app, self.snapshot = app, snapshot
        self._still = Still()

    @property
    def legend_rect(self) -> FRect:
        return cut_top(self.rect.copy(), LEGEND_CARD_HEIGHT)

    def draw(self, canvas: Canvas) -> None:
        key = (self.snapshot.game, self.snapshot.rack, self.app.texts.language)
        canvas.reuse(self._still, self.rect, key, lambda: self._paint(canvas))

    def _paint(self, canvas: Canvas) -> None:
        rest, texts = self.rect.copy(), self.app.texts
        legend = cut_top(rest, LEGEND_CARD_HEIGHT, GAP)
        canvas.card(legend)
        draw_legend(canvas, inset(legend, 12, 10), self.snapshot.game.tile_set, texts)
        _draw_tracker(canvas, rest, self.snapshot, texts)


def _draw_tracker(canvas: Canvas, rect: FRect, snapshot: Snapshot, texts: Texts) -> None:
    theme, view, room = canvas.theme, snapshot.view, inset(rect, 12, 9)
    canvas.card(rect)
    spacing = 3 + (rect.h - TRACKER_HEIGHT) / 12
    header = cut_top(room, 22, 2)
    canvas.text(str(snapshot.game.bag_size), cut_right(header, 44, 4), HEADING, align="right")
    canvas.text(texts("game.bag"), header, STRONG)
    canvas.text(texts("game.unseen"), cut_top(room, 16, spacing), _NOTE, theme.muted)
    canvas.text(name_balance(view, texts), cut_bottom(room, 16, spacing), _NOTE, theme.muted)
    draw_unseen(canvas, room, view, 12 if rect.h < TRACKER_HEIGHT + 20 else 13.5)
