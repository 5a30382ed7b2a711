"""The player's choices. Each takes effect, and is saved, as it is made."""

import io
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from stavrolexo.client.launcher import (
    ICON_SIDE_PX,
    add_launcher,
    is_download,
    launcher_path,
    remove_launcher,
)
from stavrolexo.client.storage.settings import THEME_NAMES
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.window.board.emblem import emblem
from stavrolexo.client.window.screens.settings.my_words import MyWordsScene
from stavrolexo.client.window.screens.settings.word_import import ImportDialog
from stavrolexo.client.window.shared.file_chooser import FileChooser
from stavrolexo.client.window.shared.network_panel import NetworkPanel
from stavrolexo.client.window.shared.terms import tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Choice,
    Label,
    Paragraph,
    Slider,
    TextField,
    Toggle,
    Widget,
)
from stavrolexo.client.words.wordlists import delete_words, installed_lists, suits
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.text import NAME_LENGTH_MAX, clean_name
from stavrolexo.core.words.lexicon import Lexicon, bundled_languages

WORD_SUFFIXES = (".txt", ".dic", ".csv", ".tsv", ".lst", ".words", ".gz", ".xz", ".bz2", ".lexicon")
TILE_SUFFIX = ".toml"
CARD_HEIGHT = 480
BUNDLED = ""


class SettingsScene(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.name = TextField(app.settings.name, "", NAME_LENGTH_MAX, on_change=self._rename)
        self._lists: dict[str, Lexicon] = {}
        self._is_in_menu = launcher_path().exists()
        self._find_lists()
        self.network = NetworkPanel(self)
        self._tab = "general"

    def title(self) -> str:
        return self.texts("menu.settings")

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        tabs = {name: self.texts(f"friends.settings.{name}") for name in ("general", "network")}
        yield Choice(tabs, self._tab, partial(setattr, self, "_tab")).at(cut_right(bar, 480))

    def body(self, area: FRect) -> Iterable[Widget]:
        if self._tab == "network":
            yield from self.network.widgets(cut_top(area, CARD_HEIGHT))
            return
        left, right = columns(cut_top(area, CARD_HEIGHT), 2, 16)
        yield Card().at(left)
        yield from self._player(inset(left, 22, 18))
        yield Card().at(right)
        yield from self._game(inset(right, 22, 18))

    def _caption(self, key: str, room: FRect) -> Widget:
        caption = Label(self.texts(f"settings.{key}"), CAPTION, self.theme.muted)
        return caption.at(cut_top(room, 22, 3))

    def _player(self, room: FRect) -> Iterable[Widget]:
        app, texts, settings = self.app, self.texts, self.app.settings
        yield self._caption("name", room)
        yield self.name.at(cut_top(room, CONTROL_HEIGHT))
        yield self._caption("language", room)
        names = {code: Texts(code)("language.name") for code in languages()}
        speak = partial(self._set, "language")
        yield Choice(names, settings.language, speak).at(cut_top(room, CONTROL_HEIGHT))
        yield self._caption("theme", room)
        themes = {name: texts(f"settings.{name}") for name in THEME_NAMES}
        paint = partial(self._set, "theme")
        yield Choice(themes, settings.theme, paint).at(cut_top(room, CONTROL_HEIGHT, 22))
        row = cut_top(room, CONTROL_HEIGHT, 8)
        hear = partial(self._set_sound, "sound")
        yield Toggle(texts("settings.sound"), settings.sound, hear).at(cut_left(row, 150))
        turn_up = partial(self._set_sound, "volume")
        yield Slider(settings.volume, turn_up, enabled=settings.sound).at(row)
        for toggle in (
            Toggle(texts("settings.motion"), settings.motion, partial(self._set, "motion")),
            Toggle(
                texts("settings.fullscreen"), app.is_fullscreen, lambda _: app.toggle_fullscreen()
            ),
        ):
            yield toggle.at(cut_top(room, CONTROL_HEIGHT, 8))
        if not is_download():
            entry = Toggle(texts("settings.launcher"), self._is_in_menu, self._put_in_menu)
            yield entry.at(cut_top(room, CONTROL_HEIGHT, 8))

    def _game(self, room: FRect) -> Iterable[Widget]:
        texts, settings = self.texts, self.app.settings
        yield self._caption("tiles", room)
        row = cut_top(room, CONTROL_HEIGHT)
        spare = cut_right(row, CONTROL_HEIGHT, 8)
        tiles = settings.tiles_or_default
        yield Choice(tile_set_options(texts, tiles), tiles, self._use_tiles).at(row)
        yield Button(
            texts("settings.own_tiles"), self._browse_tiles, icon="plus", icon_only=True
        ).at(spare)
        yield self._caption("words", room)
        row = cut_top(room, CONTROL_HEIGHT)
        spare = cut_right(row, CONTROL_HEIGHT, 8)
        # A chosen list that has gone is still shown, so that the player can choose another.
        lists = {name: name for name in (BUNDLED, *self._lists, settings.words)}
        lists[BUNDLED] = texts("settings.bundled")
        yield Choice(lists, settings.words, self._use_words).at(row)
        can_delete = settings.words in self._lists
        yield Button(
            texts("settings.delete"),
            self._ask_to_delete,
            icon="delete",
            icon_only=True,
            enabled=can_delete,
        ).at(spare)
        yield Label(self._about_words(), SMALL, self.theme.muted).at(cut_top(room, 22, 24))
        for key, icon, action in (
            ("import", "plus", self._browse_words),
            ("my_words", "search", lambda: self.app.push(MyWordsScene(self.app))),
        ):
            yield Button(texts(f"settings.{key}"), action, icon=icon).at(
                cut_top(room, CONTROL_HEIGHT, 8)
            )
            hint = Paragraph(texts(f"settings.{key}_hint"), SMALL, self.theme.muted)
            yield hint.at(cut_top(room, 62, 8))

    def _about_words(self) -> str:
        name = self.app.settings.words
        if name in self._lists:
            return self.texts("settings.word_count", count=len(self._lists[name]))
        return self.texts("settings.about_bundled" if name == BUNDLED else "settings.list_gone")

    def on_drop(self, path: Path) -> None:
        if path.suffix.lower() == TILE_SUFFIX:
            self._use_tiles(str(path.absolute()))
        else:
            self._import(path)

    def _set(self, field: str, value: object) -> None:
        self.app.change_settings(**{field: value})

    def _set_sound(self, field: str, value: object) -> None:
        self._set(field, value)
        self.app.play_sound("tile")

    def _rename(self, typed: str) -> None:
        if name := clean_name(typed):
            self._set("name", name)

    def _use_tiles(self, spec: str) -> None:
        """A list that the new tiles cannot spell gives way to the bundled one."""
        tile_set, words = choose_tile_set(spec), self.app.settings.words
        if words not in self._lists or not suits(self._lists[words], tile_set):
            words = BUNDLED
        self.app.change_settings(tiles=spec, words=words)
        if words == BUNDLED and tile_set.language not in bundled_languages():
            self.app.toast(self.texts("settings.needs_words"), is_warning=True)

    def _use_words(self, name: str) -> None:
        """An imported list brings tiles that spell it, which stay when the language changes."""
        if name not in self._lists:
            self._set("words", name)
            return
        letters = set(self._lists[name].alphabet)
        current = self.app.settings.tiles_or_default
        sets = {current: choose_tile_set(current)}
        sets |= {spec: bundled_tile_set(spec) for spec in bundled_tile_set_names()}
        tiles = max(sets, key=lambda spec: len(letters.intersection(sets[spec].letters)))
        if suits(self._lists[name], sets[tiles]):
            self.app.change_settings(tiles=tiles, words=name)
        else:
            self.app.change_settings(words=name)
            self.app.toast(self.texts("settings.needs_tiles"), is_warning=True)

    def _find_lists(self) -> None:
        lists, problems = installed_lists()
        self._lists = {lexicon.name: lexicon for lexicon in lists}
        if problems:
            self.app.complain(problems[0])

    def _browse_tiles(self) -> None:
        def use(path: Path) -> None:
            self._use_tiles(str(path.absolute()))

        self.app.push(FileChooser(self.app, self.texts("settings.own_tiles"), [TILE_SUFFIX], use))

    def _browse_words(self) -> None:
        title = self.texts("word_import.title")
        self.app.push(FileChooser(self.app, title, WORD_SUFFIXES, self._import))

    def _import(self, path: Path) -> None:
        self.app.push(ImportDialog(self.app, path, self._imported))

    def _imported(self, lexicon: Lexicon) -> None:
        self._find_lists()
        self._use_words(lexicon.name)

    def _ask_to_delete(self) -> None:
        texts, name = self.texts, self.app.settings.words
        delete = Answer(texts("settings.delete"), partial(self._delete, name), "danger")
        title, answers = (
            texts("settings.delete_title", name=name),
            [Answer(texts("window.cancel")), delete],
        )
        self.app.push(Dialog(self.app, title, texts("settings.delete_message"), answers))

    def _delete(self, name: str) -> None:
        delete_words(name)
        self._find_lists()
        self._set("words", BUNDLED)

    def _put_in_menu(self, is_wanted: bool) -> None:
        def done(problem: Problem | None) -> None:
            self._is_in_menu = launcher_path().exists()
            if problem:
                self.app.complain(problem)
            elif is_wanted:
                self.app.toast(self.texts("launcher.added"))

        icon = io.BytesIO()
        pygame.image.save(emblem(ICON_SIDE_PX), icon, "png")
        self._is_in_menu = is_wanted
        work = partial(add_launcher, icon.getvalue()) if is_wanted else remove_launcher
        self.app.in_background(work, done, done)
