"""Looking a word up, and adding it to a bundled list or taking it out."""

from collections.abc import Iterable
from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.screens.settings.word_import import JobDialog
from stavrolexo.client.window.shared.meaning import describe_word
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Label,
    ListView,
    Paragraph,
    TextField,
    TextView,
    Widget,
)
from stavrolexo.client.words.own_words import load_own_words, own_word, save_own_words
from stavrolexo.client.words.word_job import WordJob
from stavrolexo.client.words.wordlists import prepare_own_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import bundled_languages, bundled_lexicon


class Verdict(NamedTuple):
    word: str
    language: str
    is_valid: bool


class MyWordsScene(Page):
    height_min = 0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._own = {language: load_own_words(language) for language in bundled_languages()}
        self._own_at_first = dict(self._own)
        self._verdict: Verdict | None = None
        self.field = TextField("", self.texts("my_words.type"), 30, on_change=self._look_up)
        self.answer = TextView()
        self.changes = ListView(self._draw_change, 36, on_select=self._show)
        self._list_changes()
        self._look_up("")

    def title(self) -> str:
        return self.texts("my_words.title")

    def body(self, area: FRect) -> Iterable[Widget]:
        left, right = columns(area, 2, 16)
        yield from self._lookup_card(left)
        yield from self._changes_card(right)

    def _lookup_card(self, card: FRect) -> Iterable[Widget]:
        yield Card().at(card)
        room, verdict = inset(card, 20), self._verdict
        row = cut_top(room, CONTROL_HEIGHT, 16)
        button = cut_right(row, 140)
        yield self.field.at(row, focus=True)
        label = self.texts("my_words.remove" if verdict and verdict.is_valid else "my_words.add")
        yield Button(label, self._change, "primary", enabled=verdict is not None).at(button)
        yield self.answer.at(room)

    def _changes_card(self, card: FRect) -> Iterable[Widget]:
        yield Card().at(card)
        room = inset(card, 20)
        yield Label(self.texts("my_words.changes"), HEADING).at(cut_top(room, CONTROL_HEIGHT, 8))
        if self.changes.items:
            yield self.changes.at(room)
        else:
            yield Paragraph(self.texts("my_words.none"), colour=self.theme.muted).at(room)

    def back(self) -> None:
        """The changes are saved already. Building their list now spares the next game a wait."""
        self.close()
        if self._own != self._own_at_first:
            title, job = self.texts("word_import.working"), WordJob(prepare_own_words)
            self.app.push(JobDialog(self.app, title, job, lambda _lists: None))

    def _look_up(self, typed: str) -> None:
        texts, theme = self.texts, self.theme
        self._verdict = None
        if len(typed.strip()) < 2:
            self.answer.passages = [(texts("my_words.about"), BODY, theme.muted)]
            return
        try:
            language, word = own_word(typed)
        except Problem as problem:
            self.answer.passages = [(texts.explain(problem), BODY, theme.warning)]
            return
        own = self._own[language]
        is_valid = word in own.added or (
            word in bundled_lexicon(language) and word not in own.removed
        )
        self._verdict = Verdict(word, language, is_valid)
        key, colour = ("allowed", theme.good) if is_valid else ("forbidden", theme.bad)
        self.answer.passages = [
            (texts(f"own_words.{key}", word=word), STRONG, colour),
            *describe_word(word, language, texts, theme),
        ]

    def _change(self) -> None:
        if self._verdict:
            word, language, is_valid = self._verdict
            own = self._own[language].changed(language, word, valid=not is_valid)
            save_own_words(language, own)
            self._own[language] = own
            self._list_changes()
            self._look_up(word)

    def _list_changes(self) -> None:
        self.changes.index = None
        self.changes.items = sorted(
            Verdict(word, language, word in own.added)
            for language, own in self._own.items()
            for word in own.added | own.removed
        )

    def _show(self, change: Verdict) -> None:
        self.field.text = change.word
        self._look_up(change.word)

    def _draw_change(self, canvas: Canvas, rect: FRect, change: Verdict) -> None:
        theme = canvas.theme
        key, colour = ("added", theme.good) if change.is_valid else ("removed", theme.bad)
        canvas.text(self.texts(f"my_words.{key}"), cut_right(rect, 130), SMALL, colour, "right")
        canvas.text(change.word, rect, STRONG)
