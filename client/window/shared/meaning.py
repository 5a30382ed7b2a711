"""Looking words up: what they mean, whether they count, and the two-letter ones."""

from collections.abc import Container, Iterable, Sequence
from itertools import product
from math import ceil

from pygame import FRect

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.shared.typed import typed_word
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import PADDING, Dialog
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_left, cut_top
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import Theme
from stavrolexo.client.window.toolkit.widgets import Label, TextField, TextView, Widget
from stavrolexo.client.window.toolkit.widgets.scrolling import BAR_WIDTH, Passage, Scrolling
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import SIZE
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.definitions import define


def describe_word(word: str, language: str, texts: Texts, theme: Theme) -> list[Passage]:
    if not (definition := define(word, language, texts.language)):
        return [(texts("game.meaning.none"), BODY, theme.muted)]
    passages: list[Passage] = []
    if not all(map(str.isascii, definition.spellings)):
        passages.append((", ".join(definition.spellings), STRONG, theme.accent))
    passages += [(f"{each.headword}: {each.gloss}", BODY, None) for each in definition.senses]
    if not definition.senses:
        if definition.headwords:
            passages.append((texts("meanings.form_of", words=definition.headwords), BODY, None))
        passages.append((texts("game.meaning.none"), BODY, theme.muted))
    return passages


def show_meaning(app: App, words: Sequence[str], language: str) -> None:
    app.push(MeaningDialog(app, words, language))


class MeaningDialog(Dialog):
    body_height_min = 200

    def __init__(self, app: App, words: Sequence[str], language: str) -> None:
        first, *others = dict.fromkeys(words)
        super().__init__(app, first)
        passages = describe_word(first, language, self.texts, self.theme)
        for word in others:
            passages += [("", SMALL, None), (word, HEADING, None)]
            passages += describe_word(word, language, self.texts, self.theme)
        self.view = TextView()
        self.view.passages = passages
        width = self.width - 2 * PADDING - BAR_WIDTH
        heights = (app.ruler.height(text, width, style) + 4 for text, style, _ in passages)
        self.body_height = min(sum(heights), 340)

    def body(self, area: FRect) -> Iterable[Widget]:
        yield self.view.at(area)


class WordGrid(Scrolling):
    """Short words in rows and columns, shaded by their first letter."""

    ACROSS, ROW_HEIGHT = 12, 27

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__()
        self.words = words

    @property
    def content_height(self) -> float:
        return ceil(len(self.words) / self.ACROSS) * self.ROW_HEIGHT

    def draw_content(self, canvas: Canvas) -> None:
        theme, initials = canvas.theme, list(dict.fromkeys(word[0] for word in self.words))
        width = (self.rect.w - BAR_WIDTH * bool(self.overflow)) / self.ACROSS
        for index, word in enumerate(self.words):
            row, column = divmod(index, self.ACROSS)
            cell = FRect(column * width, row * self.ROW_HEIGHT, width - 2, self.ROW_HEIGHT - 2)
            cell.move_ip(self.rect.x, self.rect.y - self.offset)
            canvas.box(cell, theme.page if initials.index(word[0]) % 2 else theme.accent_soft, 5)
            canvas.text(word, cell, CAPTION, align="centre")


class WordChecker(Dialog):
    width = 820
    body_height, body_height_min = 324, 280

    def __init__(self, app: App, tile_set: TileSet, words: Container[str]) -> None:
        super().__init__(app, app.texts("game.checker.title"))
        self.tile_set, self.words = tile_set, words
        self.field = TextField(
            "", self.texts("game.checker.placeholder"), SIZE, on_change=self._check
        )
        self.verdict = TextView(self.texts("game.checker.free"))
        pairs = map("".join, product(tile_set.letters, repeat=2))
        self.pairs = WordGrid([pair for pair in pairs if pair in words])

    def _check(self, typed: str) -> None:
        try:
            self.verdict.passages = self._verdict(typed_word(typed, self.tile_set))
        except Problem as problem:
            self.verdict.passages = [(self.texts.explain(problem), BODY, self.theme.bad)]

    def _verdict(self, word: str) -> list[Passage]:
        texts, theme = self.texts, self.theme
        if not word:
            return []
        if word not in self.words:
            return [(texts("game.checker.invalid", word=word), STRONG, theme.bad)]
        return [
            (texts("game.checker.valid", word=word), STRONG, theme.good),
            *describe_word(word, self.tile_set.language, texts, theme),
        ]

    def body(self, area: FRect) -> Iterable[Widget]:
        left = cut_left(area, 290, 28)
        yield self.field.at(cut_top(left, CONTROL_HEIGHT), focus=True)
        yield self.verdict.at(left)
        yield Label(self.texts("game.checker.pairs"), CAPTION, self.theme.muted).at(
            cut_top(area, 20, 6)
        )
        yield self.pairs.at(area)
