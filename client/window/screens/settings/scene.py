"""The player's choices. Each takes effect, and is saved, as it is made."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from pygame import FRect

from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.window.screens.settings.general import (
    HEIGHT_MAX,
    GeneralPanel,
    caption,
    two_cards,
)
from stavrolexo.client.window.screens.settings.my_words import MyWordsScene
from stavrolexo.client.window.screens.settings.word_import import ImportDialog
from stavrolexo.client.window.shared.file_chooser import FileChooser
from stavrolexo.client.window.shared.network_panel import NetworkPanel
from stavrolexo.client.window.shared.terms import tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    cut_right,
    cut_top,
)
from stavrolexo.client.window.toolkit.page import Page, note, prose
from stavrolexo.client.window.toolkit.paint.fonts import SMALL
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Choice,
    Widget,
)
from stavrolexo.client.words.wordlists import delete_words, installed_lists, suits
from stavrolexo.core.rules.tiles import bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.words.lexicon import Lexicon, bundled_languages

WORD_SUFFIXES = (".txt", ".dic", ".csv", ".tsv", ".lst", ".words", ".gz", ".xz", ".bz2", ".lexicon")
TILE_SUFFIX = ".toml"
NETWORK_HEIGHT_MIN = 420
TABS = {
    "general": "friends.settings.general",
    "words": "settings.tab.words",
    "network": "friends.settings.network",
}
BUNDLED = ""


class SettingsScene(Page):
    height_min = 0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lists: dict[str, Lexicon] = {}
        self._find_lists()
        self.general, self.network = GeneralPanel(app), NetworkPanel(self)
        self.tab = "general"

    def title(self) -> str:
        return self.texts("menu.settings")

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        tabs = {name: self.texts(key) for name, key in TABS.items()}
        yield Choice(tabs, self.tab, self._choose_tab).at(cut_right(bar, bar.w - 190))

    def body(self, area: FRect) -> Iterable[Widget]:
        if self.tab == "general":
            yield from self.general.widgets(area)
        elif self.tab == "network":
            yield from self.network.widgets(
                cut_top(area, min(max(area.h, NETWORK_HEIGHT_MIN), HEIGHT_MAX))
            )
        else:
            cards, left, right = two_cards(area)
            yield from (*cards, *self._choices(left), *self._word_tools(right))

    def _choose_tab(self, tab: str) -> None:
        self.tab, self.pane.offset = tab, 0

    def _choices(self, room: FRect) -> Iterable[Widget]:
        texts, settings = self.texts, self.app.settings
        yield caption(self.app, "tiles", room)
        row = cut_top(room, CONTROL_HEIGHT)
        spare = cut_right(row, CONTROL_HEIGHT, 8)
        tiles = settings.tiles_or_default
        yield Choice(tile_set_options(texts, tiles), tiles, self._use_tiles).at(row)
        yield Button(
            texts("settings.own_tiles"), self._browse_tiles, icon="plus", icon_only=True
        ).at(spare)
        yield caption(self.app, "words", room)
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
        yield note(self, room, self._about_words())

    def _word_tools(self, room: FRect) -> Iterable[Widget]:
        texts = self.texts
        cut_top(room, 25, 0)
        for key, icon, action in (
            ("import", "plus", self._browse_words),
            ("my_words", "search", lambda: self.app.push(MyWordsScene(self.app))),
        ):
            yield Button(texts(f"settings.{key}"), action, icon=icon).at(
                cut_top(room, CONTROL_HEIGHT, 8)
            )
            yield prose(self, room, texts(f"settings.{key}_hint"), SMALL, self.theme.muted, 24)

    def _about_words(self) -> str:
        name = self.app.settings.words
        if name in self._lists:
            return self.texts("settings.word_count", count=len(self._lists[name]))
        return self.texts("settings.about_bundled" if name == BUNDLED else "settings.list_gone")

    def on_drop(self, path: Path) -> None:
        self._choose_tab("words")
        if path.suffix.lower() == TILE_SUFFIX:
            self._use_tiles(str(path.absolute()))
        else:
            self._import(path)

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
            self.app.change_settings(words=name)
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
        self.app.change_settings(words=BUNDLED)
