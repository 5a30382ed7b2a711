"""The first screen. It imports the others only when they are chosen, so that it opens quickly."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path

from pygame import FRect

from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.window.board.draw_tiles import draw_tile
from stavrolexo.client.window.shared.guides import RulesCard
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, SMALL, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Choice, Drawing, Label, Widget
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.tiles import bundled_tile_set

SETTLE_MS = 100

# The module and class of each scene, and its icon.
ENTRIES = {
    "practice": ("practice", "PracticeScene", "computer"),
    "host": ("online.host", "HostScene", "home"),
    "join": ("online.join", "JoinScene", "enter"),
    "library": ("my_games.scene", "LibraryScene", "list"),
    "settings": ("settings.scene", "SettingsScene", "settings"),
}


class MenuButton(Button):
    """A big button with a line that says what it is for."""

    def __init__(self, label: str, detail: str, icon: str, on_press: Callable[[], object]) -> None:
        super().__init__(label, on_press, icon=icon)
        self.detail = detail

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.box(self.rect, mix(theme.card, theme.accent, 0.06 if self.pointer else 0), 12)
        canvas.outline(self.rect, theme.accent if self.pointer else theme.line, 12)
        self.draw_focus(canvas, 12)
        room = centred(self.rect, self.rect.w - 28, 42)
        badge = cut_left(room, 42, 14)
        canvas.box(badge, theme.accent_soft, 10)
        canvas.icon(self.icon, badge.center, theme.accent, 22)
        title, detail = rows(room, 2, 0)
        canvas.text(self.name, title, TextStyle(17, bold=True))
        canvas.text(self.detail, detail, SMALL, theme.muted)


def _find_unfinished() -> Path | None:
    from stavrolexo.client.games.library import latest_unfinished

    return latest_unfinished()


class MenuScene(Scene):
    unfinished: Path | None = None
    _shown_ms: int | None = None

    def on_show(self) -> None:
        self.unfinished, self._shown_ms = None, self.app.now_ms

    def update(self) -> None:
        """Look for a game to continue, but only once the menu is on the screen."""
        if self._shown_ms is None:
            return
        if self.app.now_ms - self._shown_ms < SETTLE_MS:
            self.app.redraw_in(SETTLE_MS)
        else:
            self._shown_ms = None
            self.app.in_background(_find_unfinished, partial(setattr, self, "unfinished"))

    def layout(self, area: FRect) -> Iterable[Widget]:
        texts, room = self.texts, centred(area, 960, 500)
        side = centred(cut_right(room, 400, 56), 400, 440)
        footer = cut_bottom(side, 38, 22)
        yield Drawing(self._draw_crossword).at(cut_top(room, 330, 14))
        yield Label("Stavrolexo", TextStyle(34, bold=True), align="centre").at(cut_top(room, 44, 0))
        yield Label(texts("menu.motto"), BODY, self.theme.muted, "centre").at(cut_top(room, 26, 22))
        if self.unfinished:
            resume = Button(texts("menu.resume"), self._resume, "primary", icon="play")
            yield resume.at(centred(cut_top(room, 50), 300, 50))
        for (name, (_, _, icon)), place in zip(
            ENTRIES.items(), rows(side, len(ENTRIES), 10), strict=True
        ):
            label, detail = texts(f"menu.{name}"), texts(f"menu.{name}_detail")
            yield MenuButton(label, detail, icon, partial(self._open, name)).at(place, focus=True)
        names = {code: Texts(code)("language.name") for code in languages()}
        yield Choice(names, texts.language, self._speak, CAPTION).at(cut_left(footer, 184, 8))
        theme = Button(texts("menu.theme"), self._switch_theme, icon="theme", icon_only=True)
        yield theme.at(cut_left(footer, 44, 8))
        yield Button(texts("menu.rules"), self._teach, icon="help").at(footer)

    def back(self) -> None:
        """There is nothing behind the menu."""

    def on_drop(self, path: Path) -> None:
        from stavrolexo.client.window.screens.review.scene import open_review

        open_review(self.app, path)

    def _open(self, name: str) -> None:
        module, scene_class, _ = ENTRIES[name]
        self.app.push(getattr(import_module(f"{__package__}.{module}"), scene_class)(self.app))
        # Here, before any clock has started.
        if name in ("practice", "host", "join") and not self.app.settings.knows_rules:
            self._teach()

    def _resume(self) -> None:
        from stavrolexo.client.window.screens.game.resume import resume_game

        if self.unfinished:
            resume_game(self.app, self.unfinished)

    def _teach(self) -> None:
        self.app.push(RulesCard(self.app))

    def _speak(self, language: str) -> None:
        # The tiles follow the language, but must not part from the player's own word list.
        settings = self.app.settings
        tiles = settings.tiles_or_default if settings.words else settings.tiles
        self.app.change_settings(language=language, tiles=tiles)

    def _switch_theme(self) -> None:
        self.app.change_settings(theme="dark" if self.theme.name == "light" else "light")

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
