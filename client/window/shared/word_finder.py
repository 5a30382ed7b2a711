"""The word finder. It must never be offered while a game against a person is on the screen."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.window.board.draw_tiles import draw_swatch, draw_tile
from stavrolexo.client.window.shared.meaning import describe_word
from stavrolexo.client.window.shared.typed import on_own_layout
from stavrolexo.client.window.shared.word_rows import ROW_HEIGHT, draw_word_row, hooks_of, tile_row
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Choice,
    Drawing,
    Label,
    ListView,
    Paragraph,
    TextField,
    TextView,
    Widget,
)
from stavrolexo.client.window.toolkit.widgets.scrolling import Passage
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.study.finder import anagrams, matches
from stavrolexo.core.study.query import ANY_RUN, BadQuery, read_pattern, read_rack
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.words.vocabulary import do_not_play

MODES = ("all", "some", "pattern")
_LIST_KEYS = (pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN)


class Query(NamedTuple):
    mode: str
    letters: str


class Results(NamedTuple):
    query: Query
    words: list[str]
    hidden: int
    longest: str


def search(query: Query, lexicon: Lexicon, language: str) -> Results:
    """An offensive word is listed only for someone who typed that very word."""
    if query.mode == "pattern":
        found = matches(lexicon, query.letters)
    else:
        found = anagrams(lexicon, query.letters, shorter=query.mode == "some")
    unwanted = do_not_play(language)
    words = [word for word in found if word not in unwanted or word == query.letters]
    return Results(query, words, len(found) - len(words), max(words, key=len, default=""))


class FinderScene(Page):
    height_min = 0

    def __init__(self, app: App, tile_set: TileSet, lexicon: Lexicon, rack: str = "") -> None:
        super().__init__(app)
        self.tile_set, self.lexicon = tile_set, lexicon
        self.mode = "some" if rack else "all"
        self.field = TextField(rack, on_change=lambda _: self._read())
        self.words: ListView[str] = ListView(self._draw_row, ROW_HEIGHT, on_select=self._describe)
        self.words.takes_focus = False  # Typing carries on after a click on a word.
        self.details = TextView()
        self.results: Results | None = None
        self.problem: Problem | None = None
        self._wanted: Query | None = None
        self._is_searching = False
        self._read()

    def title(self) -> str:
        return self.texts("finder.title")

    def body(self, area: FRect) -> Iterable[Widget]:
        texts, bar = self.texts, cut_top(area, CONTROL_HEIGHT)
        modes = {mode: texts(f"finder.mode.{mode}") for mode in MODES}
        choice = Choice(modes, self.mode, self._choose_mode).at(cut_right(bar, bar.w * 0.52))
        self.field.name = texts(f"finder.placeholder.{self.mode}")
        yield self.field.at(bar, focus=True)
        yield choice
        if self.results and (word := self.words.selected):
            details = cut_right(area, 300)
            yield from self._list(area, self.results)
            yield from self._details(details, word)
        else:
            yield Card().at(area)
            yield from self._no_list(centred(area, 620, 200))

    def on_key(self, key: Key) -> bool:
        return key.code in _LIST_KEYS and self.words.key(key)

    def on_text(self, text: str) -> None:
        self.focus = self.field
        self.field.type_text(text)

    def _list(self, area: FRect, results: Results) -> Iterator[Widget]:
        texts, room = self.texts, inset(area, 6)
        heading = inset(cut_top(room, STRONG.line_height + 12, 0), 10, 0)
        count = texts("find.found", count=len(results.words))
        hidden = texts("finder.hidden", count=results.hidden) if results.hidden else ""
        yield Card().at(area)
        yield Label(f"{results.query.letters}: {count}", STRONG).at(heading)
        yield Label(hidden, SMALL, self.theme.muted, "right").at(heading)
        yield self.words.at(room)

    def _details(self, area: FRect, word: str) -> Iterator[Widget]:
        room = inset(area, 16, 14)
        yield Card().at(area)
        yield Drawing(partial(self._draw_tiles, word)).at(cut_top(room, 38))
        yield self.details.at(room)

    def _no_list(self, room: FRect) -> Iterator[Widget]:
        texts, theme = self.texts, self.theme
        if self.problem:
            yield self._prose(room, texts.explain(self.problem), theme.bad)
        elif self.results:
            nothing = Label(texts("find.nothing"), HEADING, align="centre")
            yield nothing.at(cut_top(room, HEADING.line_height))
            if self.results.hidden:
                yield self._prose(room, texts("finder.hidden", count=self.results.hidden))
            if self.mode == "all":
                shorter = Button(texts("finder.try_shorter"), partial(self._choose_mode, "some"))
                yield shorter.at(centred(cut_top(room, CONTROL_HEIGHT), 300, CONTROL_HEIGHT))
        elif self._wanted:
            yield self._prose(room, texts("finder.searching"))
        else:
            yield self._prose(room, texts(f"finder.about.{self.mode}"))
            yield from self._examples(room)

    def _prose(self, room: FRect, text: str, colour: Colour | None = None) -> Widget:
        place = cut_top(room, self.app.ruler.height(text, room.w), 22)
        return Paragraph(text, BODY, colour or self.theme.muted, "centre").at(place)

    def _examples(self, room: FRect) -> Iterator[Widget]:
        if self.tile_set.language in languages():
            examples = Texts(self.tile_set.language)(f"finder.example.{self.mode}").split()
            heading = Label(self.texts("finder.examples"), CAPTION, self.theme.muted, "centre")
            yield heading.at(cut_top(room, CAPTION.line_height, 8))
            row = centred(cut_top(room, CONTROL_HEIGHT), 170 * len(examples), CONTROL_HEIGHT)
            for example, place in zip(examples, columns(row, len(examples)), strict=True):
                yield Button(example, partial(self.on_text, example)).at(place)

    def _choose_mode(self, mode: str) -> None:
        self.mode = mode
        self._read()

    def _read(self) -> None:
        typed, self.problem = on_own_layout(self.field.text, self.tile_set), None
        is_starred = ANY_RUN in typed
        if is_starred and not (self._wanted and self._wanted.mode == "pattern"):
            self.mode = "pattern"
        read = read_pattern if self.mode == "pattern" else read_rack
        try:
            letters = read(typed, self.tile_set.letters + self.lexicon.alphabet)
            self._wanted = Query(self.mode, letters)
            self._search()
        except Problem as problem:
            self.problem = None if problem.reason is BadQuery.EMPTY else problem
            self._wanted, self.results, self.words.items = None, None, ()

    def _search(self) -> None:
        """One search runs at a time. What was typed meanwhile is searched when it ends."""
        if self._wanted and not self._is_searching:
            self._is_searching = True
            work = partial(search, self._wanted, self.lexicon, self.tile_set.language)
            self.app.in_background(work, self._show, self._fail)

    def _show(self, results: Results) -> None:
        self._is_searching = False
        if results.query != self._wanted:
            self._search()
            return
        self.results, self.words.items = results, results.words
        self.words.show(0)
        if results.words:
            self._describe(results.words[0])

    def _fail(self, problem: Problem) -> None:
        self._is_searching, self.problem = False, problem

    def _describe(self, word: str) -> None:
        texts, theme = self.texts, self.theme
        front, back = hooks_of(self.lexicon, word, self.tile_set.language)
        passages: list[Passage] = describe_word(word, self.tile_set.language, texts, theme)
        for key, longer in (
            ("front_hooks", [letter + word for letter in front]),
            ("back_hooks", [word + letter for letter in back]),
        ):
            listed = ", ".join(longer)
            passages += [("", SMALL, None), (texts(f"finder.{key}"), CAPTION, theme.muted)]
            passages.append((listed, STRONG, theme.accent) if listed else ("–", BODY, theme.muted))
        self.details.passages = passages
        self.details.scroll_to(0)

    def _draw_row(self, canvas: Canvas, rect: FRect, word: str) -> None:
        width = canvas.ruler.width(self.results.longest if self.results else word, STRONG)
        language, reader = self.tile_set.language, self.texts.language
        draw_word_row(canvas, rect, word, self.lexicon, language, reader, width)

    def _draw_tiles(self, word: str, canvas: Canvas, rect: FRect) -> None:
        """A letter that a blank of the rack stands for is drawn as one."""
        query = self.results.query if self.results else Query("", "")
        held = word if query.mode == "pattern" else query.letters
        for letter, place in zip(word, tile_row(rect, len(word), is_centred=False), strict=True):
            if letter in self.tile_set.letters:
                draw_tile(canvas, Tile(letter, letter not in held), place, self.tile_set)
            else:
                draw_swatch(canvas, letter, place, canvas.theme.tiles[0])
            held = held.replace(letter, "", 1)
