"""The best moves, on request, in practice."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from pygame import FRect

from stavrolexo.client.window.screens.game.history import WORD
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import cut_left, cut_right
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL
from stavrolexo.client.window.toolkit.widgets import ListView
from stavrolexo.core.analysis.advice import RankedMove, Ranking
from stavrolexo.core.formats.notation import format_start
from stavrolexo.core.rules.board import Placement
from stavrolexo.core.rules.placement import Scored, score_placement
from stavrolexo.core.rules.view import Action, Play, View

if TYPE_CHECKING:
    from stavrolexo.client.computer.computer import Computer

SHOWN, ASKED = 5, 40  # Many of the best moves are one word in several places.


class Hints(ListView[RankedMove]):
    """Pointing at a hint previews it, and choosing one hands it to `on_choose`."""

    def __init__(
        self, app: App, computer: "Computer", view: View, on_choose: Callable[[Action], object]
    ) -> None:
        super().__init__(
            self._draw_hint, 25, on_open=lambda hint: on_choose(hint.action), opens_on_click=True
        )
        self.app, self.view, self._computer = app, view, computer
        self.has_failed = False
        ranking = computer.rank(view, ASKED)
        ranking.add_done_callback(lambda _: app.call_soon(lambda: self._arrive(ranking)))

    @property
    def preview(self) -> Placement:
        hint = self.hovered or self.selected
        return hint.action.tiles if hint and isinstance(hint.action, Play) else ()

    def _arrive(self, ranking: Future[Ranking]) -> None:
        self.has_failed = ranking.cancelled() or ranking.exception() is not None
        if not self.has_failed:
            best: dict[str, RankedMove] = {}
            for hint in ranking.result().best:
                best.setdefault(self._main_word(hint.action), hint)
            self.items, self.index = list(best.values())[:SHOWN], 0

    def _scored(self, play: Play) -> Scored:
        return score_placement(self.view.board, play.tiles, self.view.tile_set)

    def _main_word(self, action: Action) -> str:
        return self._scored(action).words[0].text if isinstance(action, Play) else ""

    def draw_content(self, canvas: Canvas) -> None:
        if not self.items:
            waiting = "game.hints.thinking" if self._computer.ready else "game.status.warming_up"
            text = self.app.texts("game.hints.failed" if self.has_failed else waiting)
            canvas.paragraph(text, self.rect.inflate(-12, 0), SMALL, canvas.theme.muted)
        super().draw_content(canvas)

    def _draw_hint(self, canvas: Canvas, rect: FRect, hint: RankedMove) -> None:
        if isinstance(hint.action, Play):
            move = self._scored(hint.action)
            start = format_start(move.words[0].squares[0], move.direction)
            canvas.text(start, cut_left(rect, 28, 4), SMALL, canvas.theme.muted)
            canvas.text(str(hint.score), cut_right(rect, 28, 4), CAPTION, align="right")
            canvas.text(move.words[0].text, rect, WORD)
        else:
            key = "game.hints.replace" if hint.action.letters else "game.history.pass"
            canvas.text(self.app.texts(key, letters=hint.action.letters), rect, SMALL)
