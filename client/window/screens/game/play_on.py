"""Playing on against the computer from any position."""

from collections.abc import Iterable

from pygame import FRect

from stavrolexo.client.games.local_game import from_position
from stavrolexo.client.match.match import Match
from stavrolexo.client.match.practice import start_from_position
from stavrolexo.client.window.screens.game.opening import open_match
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_top
from stavrolexo.client.window.toolkit.widgets import Choice, Widget
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.levels import PRACTICE_LEVELS, Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.view import View
from stavrolexo.core.words.lexicon import Lexicon


def play_on(app: App, view: View, other_rack: str = "", lexicon: Lexicon | None = None) -> None:
    """Ask for a level, then open a game in which the player faces `view`."""
    try:
        from_position(view, other_rack)
    except Problem as problem:
        app.complain(problem)
    else:
        app.push(PlayOnDialog(app, view, other_rack, lexicon))


class PlayOnDialog(Dialog):
    width = 660
    body_height = CONTROL_HEIGHT

    def __init__(self, app: App, view: View, other_rack: str, lexicon: Lexicon | None) -> None:
        texts = app.texts
        start = Answer(texts("play_on.start"), self._start, "primary")
        answers = [Answer(texts("window.cancel")), start]
        super().__init__(app, texts("play_on.title"), texts("play_on.detail"), answers)
        self._view, self._other_rack, self._lexicon = view, other_rack, lexicon

    def body(self, area: FRect) -> Iterable[Widget]:
        levels = {level.value: self.texts(f"level.{level}") for level in PRACTICE_LEVELS}
        choice = Choice(levels, self.app.settings.level, self._choose)
        yield choice.at(cut_top(area, CONTROL_HEIGHT))

    def _choose(self, level: str) -> None:
        self.app.change_settings(level=level)

    def _start(self) -> None:
        settings, view, level = self.app.settings, self._view, Level(self.app.settings.level)
        names = settings.name, self.texts("practice.computer", level=self.texts(f"level.{level}"))

        def start() -> Match:
            lexicon = self._lexicon
            if lexicon is None:
                lexicon = choose_words(settings.words_for(view.tile_set), view.tile_set)
            return start_from_position(view, self._other_rack, lexicon, level, *names)

        open_match(self.app, start)
