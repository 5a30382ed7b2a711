"""The part of My record that says how the player is getting on."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.games.player_record import CHART_GAMES_MAX, PlayerRecord
from stavrolexo.client.study.form import NextLevel, losses, next_level
from stavrolexo.client.study.lessons import finished_games
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.client.window.screens.my_games.record_charts import draw_losses
from stavrolexo.client.window.screens.practice import PracticeScene
from stavrolexo.client.window.shared.game_checker import GameChecker
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.fonts import STRONG
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Drawing,
    Paragraph,
    Widget,
)


class FormPanel:
    """While it is shown, the games that have not been analysed yet are."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.store = ProgressStore(app.complain)
        self.checker = GameChecker(app, self.store.refresh)
        self.suggestion: NextLevel | None = None
        self._record: PlayerRecord | None = None

    def follow(self, record: PlayerRecord | None) -> None:
        """Call it with the record that is on the screen, or with None when there is none."""
        if record == self._record:
            return
        self._record = record
        if record is None:
            self.checker.stop()
            return
        self.store.refresh()
        self.checker.start()
        # Not in the background: coming a frame late, it would push the tallies down.
        self.suggestion = next_level(finished_games(CHART_GAMES_MAX))

    def chart(self, record: PlayerRecord) -> Widget:
        found, status = losses(record.recent, self.store.progress), self.checker.status
        return Drawing(partial(draw_losses, losses=found, status=status, texts=self.app.texts))

    def suggestion_widgets(self, area: FRect) -> Iterator[Widget]:
        """Cut from the top of `area`, if there is a level to suggest."""
        if not (found := self.suggestion):
            return
        texts, ruler = self.app.texts, self.app.ruler
        beaten, suggested = (texts(f"level.{level}") for level in found[:2])
        label = texts("form.try_level", level=suggested)
        key = "form.won_all" if found.won == found.games else "form.won_most"
        text = texts(key, won=found.won, games=found.games, level=beaten)
        width = ruler.width(label, STRONG) + 32
        height = ruler.height(text, area.w - width - 40)
        card = cut_top(area, max(height, CONTROL_HEIGHT) + 22)
        yield Drawing(lambda canvas, rect: canvas.box(rect, canvas.theme.accent_soft, 12)).at(card)
        room = inset(card, 14, 0)
        button = centred(cut_right(room, width), width, CONTROL_HEIGHT)
        yield Paragraph(text).at(centred(room, room.w, height))
        yield Button(label, partial(self._try_level, found), "primary").at(button)

    def _try_level(self, found: NextLevel) -> None:
        self.app.change_settings(level=found.suggested.value)
        self.app.push(PracticeScene(self.app))
