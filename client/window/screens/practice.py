"""Setting up a game against the computer."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.practice import start_practice
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game_setup import GameSetup
from stavrolexo.client.window.shared.faces import draw_face, level_face
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG, TextStyle
from stavrolexo.client.window.toolkit.widgets import Button, Widget
from stavrolexo.core.levels import PRACTICE_LEVELS, Level
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon

CARD_HEIGHT, FACE_SIDE = 212, 68  # A lower card has a smaller face.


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
        self.face, self.stars = level_face(level), PRACTICE_LEVELS.index(level) + 1

    def draw(self, canvas: Canvas) -> None:
        theme, room = canvas.theme, inset(self.rect, 8, 10)
        canvas.box(self.rect, theme.accent_soft if self.is_chosen else theme.card, 12)
        edge = theme.accent if self.is_chosen or self.pointer else theme.line
        canvas.outline(self.rect, edge, 12, 2 if self.is_chosen else 1)
        self.draw_focus(canvas, 12)
        draw_face(canvas, self.face, cut_top(room, FACE_SIDE + self.rect.h - CARD_HEIGHT, 4))
        stars = columns(centred(cut_top(room, 18, 2), 95, 18), len(PRACTICE_LEVELS), 0)
        for number, star in enumerate(stars):
            canvas.icon(
                "star", star.center, theme.tiles[2] if number < self.stars else theme.line, 17
            )
        canvas.text(self.name, cut_top(room, 24, 2), TextStyle(18, bold=True), align="centre")
        canvas.paragraph(self.detail, room, SMALL, theme.muted, "centre")


class PracticeScene(GameSetup):
    def title(self) -> str:
        return self.texts("menu.practice")

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        label = self.texts("practice.from_position")
        place = cut_right(bar, self.app.ruler.width(label, STRONG) + 32)
        yield Button(label, self._set_up).at(place)

    def _set_up(self) -> None:
        from stavrolexo.client.window.screens.review.setup import SetupScene  # Seldom needed.

        self.app.push(SetupScene(self.app))

    def choices(self, area: FRect) -> Iterable[Widget]:
        texts, settings, change = self.texts, self.app.settings, self.app.change_settings
        yield self.heading("practice.level", area)
        height, gap = (196, 10) if self.app.is_tight else (CARD_HEIGHT, 16)
        cards = columns(cut_top(area, height, gap), len(PRACTICE_LEVELS), gap * 0.75)
        for level, card in zip(PRACTICE_LEVELS, cards, strict=True):
            choose = partial(change, level=level.value)
            yield LevelCard(texts, level, level == settings.level, choose).at(card)
        seconds = settings.practice_seconds
        yield from self.terms(area, seconds, lambda to: change(practice_seconds=to))

    def new_match(self, tile_set: TileSet, lexicon: Lexicon) -> Match:
        settings = self.app.settings
        level, seconds = Level(settings.level), settings.practice_seconds
        return practice_match(tile_set, lexicon, level, seconds, settings)
