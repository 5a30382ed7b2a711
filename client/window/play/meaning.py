"""Looking words up: what they mean, whether they count, and the two-letter ones."""

from collections.abc import Container, Iterable, Sequence
from itertools import product

from pygame import FRect

from stavrolexo.client.texts import Texts
from stavrolexo.client.window.app import App
from stavrolexo.client.window.dialog import PADDING, Dialog
from stavrolexo.client.window.geometry import CONTROL_HEIGHT, cut_left, cut_top
from stavrolexo.client.window.paint.fonts import BODY, CAPTION, HEADING, SMALL, STRONG
from stavrolexo.client.window.paint.theme import Theme
from stavrolexo.client.window.play.letters import letters_for
from stavrolexo.client.window.widgets import Label, TextField, TextView, Widget
from stavrolexo.client.window.widgets.scrolling import BAR_WIDTH, Passage
from stavrolexo.core.board import SIZE
from stavrolexo.core.definitions import define
from stavrolexo.core.tiles import TileSet


def describe_word(word: str, language: str, texts: Texts, theme: Theme) -> list[Passage]:
    if not (definition := define(word, language)):
        return [(texts("game.meaning.none"), BODY, theme.muted)]
    passages: list[Passage] = []
    if not all(map(str.isascii, definition.spellings)):
        passages.append((", ".join(definition.spellings), STRONG, theme.accent))
    passages += [(f"{each.headword}: {each.gloss}", BODY, None) for each in definition.senses]
    if not definition.senses:
        passages.append((texts("game.meaning.none"), BODY, theme.muted))
    return passages


def show_meaning(app: App, words: Sequence[str], language: str) -> None:
    app.push(MeaningDialog(app, words, language))


class MeaningDialog(Dialog):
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


class WordChecker(Dialog):
    width = 760
    body_height = 330

    def __init__(self, app: App, tile_set: TileSet, words: Container[str]) -> None:
        super().__init__(app, app.texts("game.checker.title"))
        self.tile_set, self.words = tile_set, words
        self.field = TextField(
            "", self.texts("game.checker.placeholder"), SIZE, on_change=self._check
        )
        self.verdict = TextView(self.texts("game.checker.free"))
        self.pairs = TextView()
        pairs = [
            pair for pair in map("".join, product(tile_set.letters, repeat=2)) if pair in words
        ]
        self.pairs.passages = [("   ".join(pairs), BODY, None)]

    def _check(self, typed: str) -> None:
        passages: list[Passage] = []
        if word := letters_for(typed, self.tile_set):
            if word in self.words:
                passages.append(
                    (self.texts("game.checker.valid", word=word), STRONG, self.theme.good)
                )
                passages += describe_word(word, self.tile_set.language, self.texts, self.theme)
            else:
                passages.append(
                    (self.texts("game.checker.invalid", word=word), STRONG, self.theme.bad)
                )
        self.verdict.passages = passages

    def body(self, area: FRect) -> Iterable[Widget]:
        left = cut_left(area, 290, 28)
        yield self.field.at(cut_top(left, CONTROL_HEIGHT), focus=True)
        yield self.verdict.at(left)
        yield Label(self.texts("game.checker.pairs"), CAPTION, self.theme.muted).at(
            cut_top(area, 20, 6)
        )
        yield self.pairs.at(area)
