"""The first screen. It imports the others only when they are chosen, so that it opens quickly."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path

from pygame import FRect

from stavrolexo.client.texts import Texts, languages
from stavrolexo.client.window.geometry import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.paint.canvas import Canvas
from stavrolexo.client.window.paint.fonts import CAPTION, SMALL, Style
from stavrolexo.client.window.paint.theme import faded, mix
from stavrolexo.client.window.paint.tiles import draw_tile
from stavrolexo.client.window.scene import Scene
from stavrolexo.client.window.widgets import Button, Choice, Drawing, Label, Widget
from stavrolexo.core.board import Tile
from stavrolexo.core.tiles import bundled_tile_set

# The module and class of each scene, and its icon.
ENTRIES = {
    "practice": ("PracticeScene", "computer"),
    "host": ("HostScene", "home"),
    "join": ("JoinScene", "enter"),
    "library": ("LibraryScene", "list"),
    "settings": ("SettingsScene", "settings"),
}


class Entry(Button):
    """A big button with a line that says what it is for."""

    def __init__(self, label: str, detail: str, icon: str, on_press: Callable[[], object]) -> None:
        super().__init__(label, on_press, icon=icon)
        self.detail = detail

    def draw(self, canvas: Canvas) -> None:
        theme, is_primary = canvas.theme, self.kind == "primary"
        fill = theme.accent if is_primary else theme.card
        canvas.box(self.rect, mix(fill, theme.accent, 0.08) if self.pointer else fill, 12)
        canvas.outline(self.rect, theme.accent if self.pointer or is_primary else theme.line, 12)
        self.draw_focus(canvas, 12)
        room = centred(self.rect, self.rect.w - 28, 40)
        badge = cut_left(room, 40, 14)
        ink = theme.on_accent if is_primary else theme.accent
        canvas.box(badge, faded(ink, 0.13), 10)
        canvas.icon(self.icon, badge.center, ink, 22)
        title, detail = rows(room, 2, 0)
        canvas.text(self.name, title, Style(17, bold=True), ink if is_primary else theme.text)
        canvas.text(self.detail, detail, SMALL, ink if is_primary else theme.muted)


class MenuScene(Scene):
    def layout(self, area: FRect) -> Iterable[Widget]:
        texts = self.texts
        room = centred(area, 960, 540)
        side = cut_right(room, 390, 56)
        entries = [
            Entry(
                texts(f"menu.{name}"), texts(f"menu.{name}_detail"), icon, partial(self._open, name)
            )
            for name, (_, icon) in ENTRIES.items()
        ]
        side = centred(side, side.w, 74 * len(entries) + 54)
        footer = cut_bottom(side, 38, 26)
        yield Drawing(self._draw_crossword).at(cut_top(room, 420, 16))
        yield Label("Stavrolexo", Style(34, bold=True), align="centre").at(cut_top(room, 44, 0))
        yield Label(texts("menu.motto"), colour=self.theme.muted, align="centre").at(
            cut_top(room, 26)
        )
        for entry, place in zip(entries, rows(side, len(entries), 10), strict=True):
            yield entry.at(place, focus=entry is entries[0])
        names = {code: Texts(code)("language.name") for code in languages()}
        yield Choice(names, texts.language, self._speak, CAPTION).at(cut_left(footer, 190))

    def back(self) -> None:
        """There is nothing behind the menu."""

    def on_drop(self, path: Path) -> None:
        import_module(f"{__package__}.review").open_review(self.app, path)

    def _open(self, name: str) -> None:
        self.app.push(getattr(import_module(f"{__package__}.{name}"), ENTRIES[name][0])(self.app))

    def _speak(self, language: str) -> None:
        self.app.change_settings(language=language)

    def _draw_crossword(self, canvas: Canvas, rect: FRect) -> None:
        tile_set = bundled_tile_set(self.texts("menu.crossword_tiles"))
        lines = self.texts("menu.crossword").split()
        pitch = min(rect.w / len(lines[0]), rect.h / len(lines))
        corner = centred(rect, pitch * len(lines[0]), pitch * len(lines))
        for row, line in enumerate(lines):
            for column, letter in enumerate(line):
                cell = inset(
                    FRect(corner.x + column * pitch, corner.y + row * pitch, pitch, pitch), 2
                )
                if letter != ".":
                    draw_tile(canvas, Tile(letter), cell, tile_set)
