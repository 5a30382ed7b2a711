"""The best moves, on request, in practice."""

from collections.abc import Callable
from functools import partial
from typing import Self

from pygame import FRect

from stavrolexo.client.computer.coach import Coach
from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.text.narration import column_headings, option_cells
from stavrolexo.client.window.screens.game.history import WORD
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, Ruler, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.client.window.toolkit.widgets import ListView
from stavrolexo.core.analysis.turns import Option, Question, TurnAnalysis
from stavrolexo.core.formats.notation import format_start
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Placement
from stavrolexo.core.rules.view import Action, View

SHOWN, ASKED = 5, 16  # Many of the best moves are one word in several places.
HINT_SECONDS = 2.0
ROW_HEIGHT_MIN, ROW_HEIGHT_MAX = 20, 25
_NOTE = TextStyle(11.5)
_FIGURE = TextStyle(12.5)
_SCORE, _WORTH, _CHANCE = 1, 3, 4  # Places in `option_cells`.
_COLUMN_GAP = 7


class Hints(ListView[Option]):
    """Pointing at a hint previews it, and choosing one hands it to `on_choose`.

    A quick list shows at once, and gives way to a simulated or searched one.
    """

    def __init__(
        self, app: App, computer: Computer, view: View, on_choose: Callable[[Action], object]
    ) -> None:
        super().__init__(
            self._draw_hint, on_open=lambda hint: on_choose(hint.action), opens_on_click=True
        )
        self.app, self.view, self._computer = app, view, computer
        self.turn: TurnAnalysis | None = None
        self.has_failed, self.is_refining = False, True
        self._is_closed, self._shown = False, SHOWN
        self._hints: list[Option] = []
        self._headings = self._footer = FRect()
        self._widths: dict[int, float] = {}
        app.in_background(self._work, self._finish, self._fail)

    @property
    def preview(self) -> Placement:
        hint = self.hovered or self.selected
        return hint.move.tiles if hint and hint.move else ()

    def close(self) -> None:
        self._is_closed = True

    def _work(self) -> TurnAnalysis | None:
        coach, question = (
            Coach(self._computer, ASKED, HINT_SECONDS),
            Question(0, 0, self.view, None),
        )
        if kept := coach.kept(question):
            return kept
        self.app.call_soon(partial(self._show, coach.quick(question)))
        return coach.refined_unless(question, lambda: self._is_closed)

    def _finish(self, turn: TurnAnalysis | None) -> None:
        self.is_refining = False
        if turn:
            self._show(turn)

    def _fail(self, _problem: Problem) -> None:
        self.has_failed, self.is_refining = True, False

    def _show(self, turn: TurnAnalysis) -> None:
        by_word: dict[str, Option] = {}
        for hint in turn.best:
            by_word.setdefault(hint.move.words[0].text if hint.move else "", hint)
        chosen = self.selected if self.index else None  # One that the player went to stays chosen.
        self.turn, self._hints = turn, list(by_word.values())
        self.items = self._hints[: self._shown]
        self.index = self.items.index(chosen) if chosen in self.items else 0

    def at(self, rect: FRect, *, focus: bool = False) -> Self:
        room = rect.copy()
        self._headings = inset(cut_top(room, _NOTE.line_height, 0), 8, 0)
        self._footer = inset(cut_bottom(room, _NOTE.line_height, 0), 8, 0)
        self._shown = max(1, min(int(room.h // ROW_HEIGHT_MIN), SHOWN))
        self.items = self._hints[: self._shown]
        self.row_height = min(room.h // self._shown, ROW_HEIGHT_MAX)
        return super().at(room, focus=focus)

    def draw(self, canvas: Canvas) -> None:
        texts, muted = self.app.texts, canvas.theme.muted
        if self.turn is None:
            waiting = "game.hints.thinking" if self._computer.ready else "game.status.warming_up"
            text = texts("game.hints.failed" if self.has_failed else waiting)
            canvas.paragraph(text, self._headings.union(self._footer), SMALL, muted)
            return
        headings, footer = self._headings.copy(), self._footer.copy()
        self._widths = self._column_widths(self.turn, canvas.ruler)
        self._draw_figures(canvas, headings, column_headings(texts), _NOTE, muted)
        super().draw(canvas)
        depth = texts("hint.refining" if self.is_refining else f"analysis.depth.{self.turn.depth}")
        colour = canvas.theme.good if self.turn.exact else muted
        hint, keeps = self.hovered or self.selected, ""
        if hint:
            keeps = texts("hint.keeps" if hint.leave else "hint.keeps_nothing", letters=hint.leave)
            canvas.text(keeps, footer, _NOTE)
        if canvas.ruler.width(f"{keeps}  {depth}", _NOTE) <= footer.w:
            canvas.text(depth, footer, _NOTE, colour, "right")

    def _column_widths(self, turn: TurnAnalysis, ruler: Ruler) -> dict[int, float]:
        """From the right. With room for one of worth and chance, it is the one that ranks them."""
        texts = self.app.texts
        headings, table = column_headings(texts), [option_cells(turn, x, texts) for x in self.items]

        def width(column: int) -> float:
            cells = (ruler.width(row[column], _FIGURE._replace(bold=True)) for row in table)
            return max([ruler.width(headings[column], _NOTE), *cells])

        widths = {column: width(column) for column in (_CHANCE, _WORTH, _SCORE)}
        names = (
            ruler.width(hint.move.words[0].text, WORD) if hint.move else ruler.width(row[0], SMALL)
            for hint, row in zip(self.items, table, strict=True)
        )
        figures = sum(widths.values()) + len(widths) * _COLUMN_GAP
        if max(names, default=0) + figures > self._headings.w:
            del widths[_WORTH if len({row[_CHANCE] for row in table}) > 1 else _CHANCE]
        return widths

    def _draw_hint(self, canvas: Canvas, rect: FRect, hint: Option) -> None:
        assert self.turn is not None
        cells = option_cells(self.turn, hint, self.app.texts)
        self._draw_figures(canvas, rect, cells, _FIGURE, canvas.theme.text)
        if move := hint.move:
            if rect.w > canvas.ruler.width("15O" + "N" * 9, WORD):
                start = format_start(move.words[0].squares[0], move.direction)
                canvas.text(start, cut_left(rect, 28, 4), SMALL, canvas.theme.muted)
            canvas.text(move.words[0].text, rect, WORD)
        else:
            canvas.text(cells[0], rect, SMALL)

    def _draw_figures(
        self, canvas: Canvas, rect: FRect, cells: list[str], style: TextStyle, ink: Colour
    ) -> None:
        """The figures, cut off the right of `rect`. They are ranked by the last, which is bold."""
        for place, (column, width) in enumerate(self._widths.items()):
            shown = style._replace(bold=place == 0 and style is _FIGURE)
            canvas.text(cells[column], cut_right(rect, width, _COLUMN_GAP), shown, ink, "right")
