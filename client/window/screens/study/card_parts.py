"""The pieces of a word card: a tile to click, and the places that its answers fill."""

from collections.abc import Callable
from math import ceil

from pygame import FRect

from stavrolexo.client.study.quiz import Quiz
from stavrolexo.client.window.board.draw_tiles import ROUNDING, draw_tile
from stavrolexo.client.window.shared.word_rows import ROW_HEIGHT
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
    rows,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import STRONG
from stavrolexo.client.window.toolkit.paint.theme import faded
from stavrolexo.client.window.toolkit.widgets import (
    Button,
)
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.tiles import TileSet


class TileButton(Button):
    """With no letter it is an empty place."""

    def __init__(
        self,
        letter: str,
        tile_set: TileSet,
        on_press: Callable[[], object],
        *,
        enabled: bool = True,
    ) -> None:
        super().__init__(letter, on_press, enabled=enabled and bool(letter))
        self.tile_set, self.opacity = tile_set, 1.0

    def draw(self, canvas: Canvas) -> None:
        if self.name:
            place = self.rect.move(0, -3 if self.pointer else 0)
            draw_tile(canvas, Tile(self.name), place, self.tile_set, self.opacity)
        else:
            canvas.box(self.rect, canvas.theme.control, self.rect.w * ROUNDING)
        self.draw_focus(canvas)


def draw_answer_places(canvas: Canvas, rect: FRect, quiz: Quiz) -> None:
    """A place for each answer, in alphabetical order, which is itself a small clue."""
    theme, answers = canvas.theme, quiz.answers
    width = max(canvas.ruler.width(word, STRONG) for word in answers) + 30
    across = min(len(answers), int(rect.w // width))
    down = ceil(len(answers) / across)
    grid = centred(rect, width * across, min(rect.h, (ROW_HEIGHT + 4) * down))
    cells = (cell for row in rows(grid, down, 4) for cell in columns(row, across, 6))
    for word, cell in zip(answers, cells, strict=False):
        if word in quiz.found:
            canvas.box(cell, faded(theme.good, 0.16), 7)
            canvas.text(word, cell, STRONG, theme.good, "centre")
        else:
            canvas.outline(cell, theme.line, 7)
            given = word[: quiz.shown.get(word, 0)]
            ink = theme.accent if given else theme.muted
            canvas.text(f"{given}…" if given else "?", cell, STRONG, ink, "centre")
