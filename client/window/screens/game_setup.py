"""What setting up any game on this machine has: the tiles, the clock and the start."""

from collections.abc import Callable, Iterable

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.shared.terms import clock_options, tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, centred, cut_top
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION
from stavrolexo.client.window.toolkit.widgets import Button, Choice, Label, Widget
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon


class GameSetup(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._is_starting = False

    def new_match(self, tile_set: TileSet, lexicon: Lexicon) -> Match:
        raise NotImplementedError

    def heading(self, key: str, area: FRect) -> Widget:
        return Label(self.texts(key), CAPTION, self.theme.muted).at(cut_top(area, 20, 6))

    def terms(
        self, area: FRect, seconds: int, on_clock: Callable[[int], object]
    ) -> Iterable[Widget]:
        """The choices, and under them the button that starts the game."""
        texts, tiles = self.texts, self.app.settings.tiles_or_default
        yield self.heading("practice.tiles", area)
        options = tile_set_options(texts, tiles)
        yield Choice(options, tiles, self._choose_tiles).at(cut_top(area, CONTROL_HEIGHT, 16))
        yield self.heading("practice.clock", area)
        clocks = Choice(clock_options(texts, seconds), seconds, on_clock)
        yield clocks.at(cut_top(area, CONTROL_HEIGHT, 26))
        label, enabled = texts("practice.start"), not self._is_starting
        start = Button(label, self.start, "primary", icon="play", enabled=enabled)
        yield start.at(centred(cut_top(area, 54), 300, 54), focus=True)

    def start(self) -> None:
        settings = self.app.settings

        def load() -> tuple[TileSet, Lexicon]:
            tile_set = choose_tile_set(settings.tiles_or_default)
            return tile_set, choose_words(settings.words_for(tile_set), tile_set)

        if not self._is_starting:
            self._is_starting = True
            self.app.in_background(load, lambda loaded: self._play(*loaded), self._fail)

    def _choose_tiles(self, tiles: str) -> None:
        words = self.app.settings.words_for(choose_tile_set(tiles))
        self.app.change_settings(tiles=tiles, words=words or "")

    def _play(self, tile_set: TileSet, lexicon: Lexicon) -> None:
        self._is_starting = False
        if self in self.app.scenes:
            self.app.remove(self, GameScene(self.app, self.new_match(tile_set, lexicon)))

    def _fail(self, problem: Problem) -> None:
        self._is_starting = False
        self.app.complain(problem)
