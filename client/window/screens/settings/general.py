"""The first tab of Settings: who the player is, and how the game looks and sounds."""

import io
from collections.abc import Iterator
from functools import partial

import pygame
from pygame import FRect

from stavrolexo.client.launcher import (
    ICON_SIDE_PX,
    add_launcher,
    is_download,
    launcher_path,
    remove_launcher,
)
from stavrolexo.client.storage.settings import TEXT_SIZES, THEME_NAMES, TILE_STYLES
from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.window.board.draw_tiles import draw_tile
from stavrolexo.client.window.board.emblem import emblem
from stavrolexo.client.window.shared.faces import own_face_chooser
from stavrolexo.client.window.shared.player_card import own_name_field
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_top,
    has_room_for,
    inset,
)
from stavrolexo.client.window.toolkit.keys import FULL_SCREEN_NAME
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, STRONG
from stavrolexo.client.window.toolkit.paint.theme import chosen_theme
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Choice,
    Label,
    Slider,
    Toggle,
    Widget,
)
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.tiles import bundled_tile_set

HEIGHT_MIN, HEIGHT_MAX = 380, 480


def caption(app: App, key: str, room: FRect) -> Widget:
    return Label(app.texts(f"settings.{key}"), CAPTION, app.theme.muted).at(cut_top(room, 22, 3))


def two_cards(area: FRect) -> tuple[list[Widget], FRect, FRect]:
    """Cards side by side, and the room on each."""
    left, right = columns(cut_top(area, min(max(area.h, HEIGHT_MIN), HEIGHT_MAX)), 2, 16)
    return [Card().at(left), Card().at(right)], inset(left, 22, 16), inset(right, 22, 16)


class TileSample(Button):
    """A word in one style of tile, to click."""

    def __init__(self, app: App, style: str) -> None:
        choose = partial(app.change_settings, tile_style=style)
        super().__init__(app.texts(f"settings.tile_styles.{style}"), choose)
        self.app, self.style = app, style

    def draw(self, canvas: Canvas) -> None:
        theme, texts, room = canvas.theme, self.app.texts, inset(self.rect, 8)
        is_chosen = self.style == self.app.settings.tile_style
        canvas.box(self.rect, theme.accent_soft if is_chosen else theme.page, 12)
        ring = theme.accent if is_chosen or self.pointer else theme.line
        canvas.outline(self.rect, ring, 12, 3 if is_chosen else 1)
        self.draw_focus(canvas, 12)
        canvas.text(self.name, cut_bottom(room, 24, 2), STRONG, align="centre")
        word, tile_set = texts("settings.sample"), bundled_tile_set(texts("menu.crossword_tiles"))
        styled = Canvas(canvas.surface, chosen_theme(theme.name, self.style), canvas.scale)
        for letter, cell in zip(word, columns(room, len(word), 3), strict=True):
            draw_tile(styled, Tile(letter), centred(cell, cell.w, cell.w), tile_set)


class GeneralPanel:
    def __init__(self, app: App) -> None:
        self.app = app
        self.name = own_name_field(app)
        self._is_in_menu = launcher_path().exists()

    def widgets(self, area: FRect) -> Iterator[Widget]:
        cards, left, right = two_cards(area)
        gap = 10 + (cards[0].rect.h - HEIGHT_MIN) / 7
        yield from cards
        yield from self._player(left, gap)
        yield from self._looks(right, gap)

    def _player(self, room: FRect, gap: float) -> Iterator[Widget]:
        app, texts, settings = self.app, self.app.texts, self.app.settings
        row = cut_top(room, 25 + CONTROL_HEIGHT, gap)
        face = own_face_chooser(app).at(cut_left(row, row.h, 14))
        yield from (caption(app, "name", row), self.name.at(row), face)
        yield caption(app, "language", room)
        names = {code: Texts(code)("language.name") for code in languages()}
        speak = partial(self._set, "language")
        yield Choice(names, settings.language, speak).at(cut_top(room, CONTROL_HEIGHT, gap))
        row = cut_top(room, CONTROL_HEIGHT, gap / 3)
        hear, turn_up = partial(self._set_sound, "sound"), partial(self._set_sound, "volume")
        yield Toggle(texts("settings.sound"), settings.sound, hear).at(cut_left(row, 130))
        yield Slider(settings.volume, turn_up, enabled=settings.sound).at(row)
        full_screen = texts("settings.fullscreen", keys=FULL_SCREEN_NAME)
        toggles = [
            Toggle(texts("settings.motion"), settings.motion, partial(self._set, "motion")),
            Toggle(full_screen, app.is_fullscreen, lambda _: app.toggle_fullscreen()),
        ]
        if not is_download():
            toggles.append(Toggle(texts("settings.launcher"), self._is_in_menu, self._put_in_menu))
        for toggle in toggles:
            yield toggle.at(cut_top(room, CONTROL_HEIGHT, gap / 3))

    def _looks(self, room: FRect, gap: float) -> Iterator[Widget]:
        app, texts, settings = self.app, self.app.texts, self.app.settings
        is_whole = has_room_for(app.window.size, settings.text_size)
        yield caption(app, "text_size" if is_whole else "text_size_limited", room)
        sizes = {size: f"{size}%" for size in TEXT_SIZES}
        size = Choice(sizes, settings.text_size, self._set_text_size)
        yield size.at(cut_top(room, CONTROL_HEIGHT, gap))
        yield caption(app, "theme", room)
        themes = {name: texts(f"settings.{name}") for name in THEME_NAMES}
        paint = partial(self._set, "theme")
        yield Choice(themes, settings.theme, paint).at(cut_top(room, CONTROL_HEIGHT, gap))
        yield caption(app, "tile_style", room)
        places = columns(cut_top(room, min(room.h, 130)), len(TILE_STYLES), 10)
        for style, place in zip(TILE_STYLES, places, strict=True):
            yield TileSample(app, style).at(place)

    def _set(self, field: str, value: object) -> None:
        self.app.change_settings(**{field: value})

    def _set_sound(self, field: str, value: object) -> None:
        self._set(field, value)
        self.app.play_sound("tile")

    def _set_text_size(self, size: int) -> None:
        self._set("text_size", size)
        if not has_room_for(self.app.window.size, size):
            self.app.size_keeper.maximise()

    def _put_in_menu(self, is_wanted: bool) -> None:
        def done(problem: Problem | None) -> None:
            self._is_in_menu = launcher_path().exists()
            if problem:
                self.app.complain(problem)
            elif is_wanted:
                self.app.toast(self.app.texts("launcher.added"))

        icon = io.BytesIO()
        pygame.image.save(emblem(ICON_SIDE_PX), icon, "png")
        self._is_in_menu = is_wanted
        work = partial(add_launcher, icon.getvalue()) if is_wanted else remove_launcher
        self.app.in_background(work, done, done)
