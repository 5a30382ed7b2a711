"""The first screen. It imports the others only when they are chosen, so that it opens quickly."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.window.board.draw_tiles import draw_tile
from stavrolexo.client.window.screens.friends.layer import inbox_if_started
from stavrolexo.client.window.shared.guides import RulesCard
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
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

if TYPE_CHECKING:
    from stavrolexo.client.games.game_index import IndexedGame

SETTLE_MS = 100
NEWS_SETTLE_MS = 600  # For a move that has just come to reach the index.

# The module and class of each scene, and its icon.
ENTRIES = {
    "puzzle": ("study.daily", "DailyScene", "calendar"),
    "practice": ("practice", "PracticeScene", "computer"),
    "friends": ("friends.scene", "FriendsScene", "people"),
    "host": ("online.host", "HostScene", "home"),
    "join": ("online.join", "JoinScene", "enter"),
    "study": ("study.scene", "StudyScene", "cards"),
    "library": ("my_games.scene", "LibraryScene", "list"),
    "settings": ("settings.scene", "SettingsScene", "settings"),
}
PLAYING = ("practice", "friends", "host", "join")
GROUPS = (("puzzle",), PLAYING, ("study",))
GROUP_GAP = 12

# The keys of a label and of the line under it, where they are not the menu's own.
_WORDS = {
    "puzzle": ("puzzle.title", "puzzle.menu.new"),
    "study": ("study.title", "study.menu.about"),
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


def _find_unfinished() -> tuple[Path | None, list["IndexedGame"]]:
    """The game to carry on, and those in which a friend waits for our move."""
    from stavrolexo.client.games import library

    waiting = [each for each in library.unfinished() if each.is_our_turn and not each.level]
    return waiting[0].record if waiting else library.latest_unfinished(), waiting


def _study_lines(texts: Texts) -> dict[str, str]:
    from stavrolexo.client.study.daily import menu_lines

    return dict(zip(("puzzle", "study"), menu_lines(texts), strict=True))


class MenuScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.unfinished: Path | None = None
        self.our_turns: Sequence[IndexedGame] = ()
        self._lines: dict[str, str] = {}
        self._look_at_ms: int | None = None
        self._news_count = 0

    def on_show(self) -> None:
        self.unfinished, self.our_turns = None, ()
        self._look_at_ms = self.app.now_ms + SETTLE_MS

    def update(self) -> None:
        """Look for a game to continue, but only once the menu is on the screen."""
        if (inbox := inbox_if_started(self.app)) and inbox.news_count != self._news_count:
            self._news_count, self._look_at_ms = inbox.news_count, self.app.now_ms + NEWS_SETTLE_MS
        if self._look_at_ms is None:
            return
        if self.app.now_ms < self._look_at_ms:
            self.app.redraw_in(self._look_at_ms - self.app.now_ms)
        else:
            self._look_at_ms = None
            self.app.in_background(_find_unfinished, self._take_unfinished)
            self.app.in_background(partial(_study_lines, self.texts), self._lines.update)

    def layout(self, area: FRect) -> Iterable[Widget]:
        texts, room = self.texts, centred(area, 976, 552)
        side = cut_right(room, 450, 40)
        footer = cut_bottom(room, 38, 18)
        yield Drawing(self._draw_crossword).at(cut_top(room, 300, 14))
        yield Label("Stavrolexo", TextStyle(34, bold=True), align="centre").at(cut_top(room, 44, 0))
        yield Label(texts("menu.motto"), BODY, self.theme.muted, "centre").at(cut_top(room, 26, 22))
        yield from self._carry_on(centred(cut_top(room, 54), 380, 54))
        yield from self._entries(side)
        names = {code: Texts(code)("language.name") for code in languages()}
        yield Choice(names, texts.language, self._speak, CAPTION).at(cut_left(footer, 184, 8))
        theme = Button(texts("menu.theme"), self._switch_theme, icon="theme", icon_only=True)
        yield theme.at(cut_left(footer, 44, 8))
        leave = Button(texts("menu.quit"), self.app.ask_to_quit, icon="quit", icon_only=True)
        corner = cut_right(footer, 44, 8)
        yield Button(texts("menu.rules"), self._teach, icon="help").at(footer)
        yield leave.at(corner)

    def _carry_on(self, place: FRect) -> Iterator[Widget]:
        texts, action = self.texts, self._resume
        if len(self.our_turns) > 1:
            label = texts("menu.your_turns", count=len(self.our_turns))
            action = partial(self._open, "library")
        elif self.our_turns:
            label = texts("menu.your_turn", name=self._name_of(self.our_turns[0]))
        else:
            label = texts("menu.resume")
        if self.unfinished:
            yield Button(label, action, "primary", icon="play").at(place)

    def _entries(self, side: FRect) -> Iterator[Widget]:
        last_row, count = cut_bottom(side, 46, 6), sum(map(len, GROUPS))
        height = (side.h - GROUP_GAP * (len(GROUPS) - 1) - 6 * (count - 1)) / count
        for group in GROUPS:
            for name in group:
                button = MenuButton(*self._words(name), ENTRIES[name][2], partial(self._open, name))
                yield button.at(cut_top(side, height, 6), focus=name in PLAYING)
            cut_top(side, GROUP_GAP, 0)
        for name, place in zip(("library", "settings"), columns(last_row, 2, 6), strict=True):
            label, icon = self.texts(f"menu.{name}"), ENTRIES[name][2]
            yield Button(label, partial(self._open, name), icon=icon).at(place)

    def _words(self, name: str) -> tuple[str, str]:
        label, detail = map(self.texts, _WORDS.get(name, (f"menu.{name}", f"menu.{name}_detail")))
        inbox = inbox_if_started(self.app) if name == "friends" else None
        there = [now.friend.name for now in inbox.circle.friends if now.is_there] if inbox else []
        if there:
            detail = self.texts("menu.friends_there", names=there)
        return label, self._lines.get(name, detail)

    def _name_of(self, game: "IndexedGame") -> str:
        inbox = inbox_if_started(self.app)
        known = inbox.circle.find(game.opponent_key) if inbox else None
        return known.friend.name if known else game.opponent

    def _take_unfinished(self, found: tuple[Path | None, list["IndexedGame"]]) -> None:
        self.unfinished, self.our_turns = found

    def back(self) -> None:
        """There is nothing behind the menu."""

    def on_drop(self, path: Path) -> None:
        from stavrolexo.client.window.screens.review.scene import open_review

        open_review(self.app, path)

    def _open(self, name: str) -> None:
        module, scene_class, _ = ENTRIES[name]
        self.app.push(getattr(import_module(f"{__package__}.{module}"), scene_class)(self.app))
        # Here, before any clock has started.
        if name in ("practice", "puzzle") and not self.app.settings.knows_rules:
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
        self._lines, self._look_at_ms = {}, self.app.now_ms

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
