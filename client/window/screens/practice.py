"""Setting up a game against the computer."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.practice import start_practice
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.shared.terms import clock_options, tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, STRONG, TextStyle
from stavrolexo.client.window.toolkit.widgets import Button, Choice, Label, Widget
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.levels import PRACTICE_LEVELS, Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon


def practice_match(
    tile_set: TileSet, lexicon: Lexicon, level: Level, turn_seconds: int, settings: Settings
) -> Match:
    """`turn_seconds` is 0 for no clock."""
    texts = Texts(settings.language)
    computer = texts("practice.computer", level=texts(f"level.{level}"))
    return start_practice(tile_set, lexicon, level, turn_seconds or None, settings.name, computer)


class LevelCard(Button):
    def __init__(
        self, texts: Texts, level: Level, is_chosen: bool, on_press: Callable[[], object]
    ) -> None:
        super().__init__(texts(f"level.{level}"), on_press)
        self.detail, self.is_chosen = texts(f"practice.about.{level}"), is_chosen
        self.stars = PRACTICE_LEVELS.index(level) + 1

    def draw(self, canvas: Canvas) -> None:
        theme, room = canvas.theme, inset(self.rect, 12, 16)
        canvas.box(self.rect, theme.accent_soft if self.is_chosen else theme.card, 12)
        edge = theme.accent if self.is_chosen or self.pointer else theme.line
        canvas.outline(self.rect, edge, 12, 2 if self.is_chosen else 1)
        self.draw_focus(canvas, 12)
        stars = columns(centred(cut_top(room, 22, 8), 110, 22), len(PRACTICE_LEVELS), 0)
        for number, star in enumerate(stars):
            canvas.icon("star", star.center, theme.tiles[2] if number < self.stars else theme.line)
        canvas.text(self.name, cut_top(room, 24, 6), TextStyle(18, bold=True), align="centre")
        canvas.paragraph(self.detail, room, SMALL, theme.muted, "centre")


class PracticeScene(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._is_starting = False

    def title(self) -> str:
        return self.texts("menu.practice")

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        label = self.texts("practice.from_position")
        place = cut_right(bar, self.app.ruler.width(label, STRONG) + 32)
        yield Button(label, self._set_up).at(place)

    def _set_up(self) -> None:
        from stavrolexo.client.window.screens.review.setup import SetupScene  # Seldom needed.

        self.app.push(SetupScene(self.app))

    def body(self, area: FRect) -> Iterable[Widget]:
        texts, settings, change = self.texts, self.app.settings, self.app.change_settings
        area.y += (area.h - 500) / 4
        yield self._heading("level", area)
        cards = columns(cut_top(area, 160, 20), len(PRACTICE_LEVELS))
        for level, card in zip(PRACTICE_LEVELS, cards, strict=True):
            choose = partial(change, level=level.value)
            yield LevelCard(texts, level, level == settings.level, choose).at(card)
        tiles, seconds = settings.tiles_or_default, settings.practice_seconds
        yield self._heading("tiles", area)
        options = tile_set_options(texts, tiles)
        yield Choice(options, tiles, self._choose_tiles).at(cut_top(area, CONTROL_HEIGHT, 20))
        yield self._heading("clock", area)
        clocks = Choice(
            clock_options(texts, seconds), seconds, lambda to: change(practice_seconds=to)
        )
        yield clocks.at(cut_top(area, CONTROL_HEIGHT, 36))
        start = Button(
            texts("practice.start"),
            self._start,
            "primary",
            icon="play",
            enabled=not self._is_starting,
        )
        yield start.at(centred(cut_top(area, 54), 300, 54), focus=True)

    def _heading(self, name: str, area: FRect) -> Widget:
        return Label(self.texts(f"practice.{name}"), CAPTION, self.theme.muted).at(
            cut_top(area, 20, 6)
        )

    def _choose_tiles(self, tiles: str) -> None:
        words = self.app.settings.words_for(choose_tile_set(tiles))
        self.app.change_settings(tiles=tiles, words=words or "")

    def _start(self) -> None:
        settings = self.app.settings

        def load() -> tuple[TileSet, Lexicon]:
            tile_set = choose_tile_set(settings.tiles_or_default)
            return tile_set, choose_words(settings.words_for(tile_set), tile_set)

        self._is_starting = True
        self.app.in_background(load, lambda loaded: self._play(*loaded), self._fail)

    def _play(self, tile_set: TileSet, lexicon: Lexicon) -> None:
        settings, self._is_starting = self.app.settings, False
        if self in self.app.scenes:
            level, seconds = Level(settings.level), settings.practice_seconds
            match = practice_match(tile_set, lexicon, level, seconds, settings)
            self.app.remove(self, GameScene(self.app, match))

    def _fail(self, problem: Problem) -> None:
        self._is_starting = False
        self.app.complain(problem)
