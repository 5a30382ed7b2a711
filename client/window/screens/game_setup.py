"""What setting up any game on this machine has: the tiles, the clock and the start."""

from collections.abc import Callable, Iterable

import pygame
from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.shared.terms import clock_options, tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, centred, cut_right, cut_top
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION
from stavrolexo.client.window.toolkit.widgets import Button, Choice, Label, Widget
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon

START_WIDTH = 220
ROOMY_HEIGHT = 500


class GameSetup(Page):
    """It never scrolls, so that Start is in sight at every text size."""

    height_min = 0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._is_starting = False

    def new_match(self, tile_set: TileSet, lexicon: Lexicon) -> Match:
        raise NotImplementedError

    def choices(self, area: FRect) -> Iterable[Widget]:
        """Who plays, and then the `terms`."""
        raise NotImplementedError

    def body(self, area: FRect) -> Iterable[Widget]:
        area.y += max(0, area.h - ROOMY_HEIGHT) / 4
        return self.choices(area)

    def heading(self, key: str, area: FRect) -> Widget:
        return Label(self.texts(key), CAPTION, self.theme.muted).at(cut_top(area, 20, 6))

    def terms(
        self, area: FRect, seconds: int, on_clock: Callable[[int], object]
    ) -> Iterable[Widget]:
        """The tiles, the clock, and the button that starts the game."""
        texts, tiles, is_tight = self.texts, self.app.settings.tiles_or_default, self.app.is_tight
        yield self.heading("practice.tiles", area)
        place = cut_top(area, CONTROL_HEIGHT, 10 if is_tight else 16)
        yield Choice(tile_set_options(texts, tiles), tiles, self._choose_tiles).at(place)
        yield self.heading("practice.clock", area)
        row = cut_top(area, CONTROL_HEIGHT, 26)
        place = cut_right(row, START_WIDTH, 20) if is_tight else centred(cut_top(area, 54), 300, 54)
        yield Choice(clock_options(texts, seconds), seconds, on_clock).at(row)
        label, enabled = texts("practice.start"), not self._is_starting
        yield Button(label, self.start, "primary", icon="play", enabled=enabled).at(
            place, focus=True
        )

    def on_key(self, key: Key) -> bool:
        """Enter on the tiles or the clock, which have no use for it."""
        if key.code == pygame.K_RETURN:
            self.start()
        return key.code == pygame.K_RETURN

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
