"""A word card: rearrange its letters, or finish its word, in every way that there is."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from random import Random

import pygame
from pygame import FRect

from stavrolexo.client.study.progress import Card
from stavrolexo.client.study.quiz import Quiz, Verdict
from stavrolexo.client.text.meanings import short_meaning
from stavrolexo.client.window.board.letters import letter_for
from stavrolexo.client.window.screens.study.card_parts import TileButton, draw_answer_places
from stavrolexo.client.window.screens.study.card_round import CardRound
from stavrolexo.client.window.shared.guides import shortcut_for
from stavrolexo.client.window.shared.meaning import show_meaning
from stavrolexo.client.window.shared.word_rows import ROW_HEIGHT, draw_word_row, tile_row
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Drawing,
    Label,
    ListView,
    ProgressBar,
    Widget,
)
from stavrolexo.client.window.toolkit.widgets import Card as Panel
from stavrolexo.core.rules.tiles import BLANK, TileSet
from stavrolexo.core.words.lexicon import Lexicon

_TILE_SIDE = 54
_LETTERS_A_ROW = 13


class WordCardScene(Page):
    width_max, height_min = 860, 0

    def __init__(
        self,
        cards: CardRound,
        card: Card,
        answers: Sequence[str],
        tile_set: TileSet,
        lexicon: Lexicon,
    ) -> None:
        super().__init__(cards.app)
        self.cards, self.card, self.tile_set, self.lexicon = cards, card, tile_set, lexicon
        self.quiz = Quiz(card, answers, lexicon)
        self.is_anagram = self.quiz.is_anagram
        self.stem = "" if self.is_anagram else card.prompt.removesuffix(BLANK)
        self.tiles = list(card.prompt if self.is_anagram else tile_set.letters)
        self.laid: list[int] = []  # Places in `tiles`.
        self.typed = ""  # As much of `stem` as has been typed.
        self.remark = ("", self.theme.muted)
        self.answers: ListView[str] = ListView(
            self._draw_answer, ROW_HEIGHT, on_open=self._look_up, opens_on_click=True
        )
        self.answers.items, self.answers.takes_focus = answers, False
        if self.is_anagram:
            self._shuffle()

    def title(self) -> str:
        return self.texts(f"study.deck.{self.card.deck}")

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        queue, room = self.cards.queue, inset(cut_right(bar, 170), 0, 4)
        done = queue.index + self.quiz.is_over
        yield ProgressBar(done / len(queue.cards)).at(cut_bottom(room, 6, 4))
        yield Label(self.cards.place, SMALL, self.theme.muted, "right").at(room)

    def body(self, area: FRect) -> Iterable[Widget]:
        buttons = cut_bottom(area, CONTROL_HEIGHT)
        yield Panel().at(area)
        room = inset(area, 20, 8 if self.app.is_tight else 16)
        yield from self._told(room, buttons) if self.quiz.is_over else self._asked(room, buttons)

    def on_text(self, text: str) -> None:
        for letter in filter(None, (letter_for(char, self.tile_set) for char in text)):
            free = (at for at, x in enumerate(self.tiles) if x == letter and at not in self.laid)
            if self.quiz.is_over:
                return
            if self.stem.startswith(self.typed + letter):  # The whole word is being typed.
                self.typed += letter
                self.remark = f"{self.typed}…", self.theme.text
            elif (place := next(free, None)) is not None:
                self._lay(place)
            else:
                self.remark = self.texts("cards.no_such_tile", letter=letter), self.theme.bad

    def on_key(self, key: Key) -> bool:
        action = {"shuffle": self._shuffle, "hint": self.quiz.hint}.get(shortcut_for(key))
        if action and self.is_anagram and not self.quiz.is_over:
            action()
            return True
        if key.code == pygame.K_BACKSPACE and self.typed:
            self.typed, self.remark = "", ("", self.theme.muted)
        if self.laid and key.code in (pygame.K_BACKSPACE, pygame.K_ESCAPE):
            self._lift(0 if key.code == pygame.K_ESCAPE else len(self.laid) - 1)
            return True
        return False

    def _asked(self, room: FRect, buttons: FRect) -> Iterator[Widget]:
        texts, quiz = self.texts, self.quiz
        key = "cards.rearrange" if self.is_anagram else "cards.finish_word"
        question = texts(
            key, count=len(quiz.answers), letters=self.stem, length=len(self.card.prompt)
        )
        yield Label(question, HEADING, align="centre").at(cut_top(room, HEADING.line_height, 14))
        yield from self._word_tiles(cut_top(room, self._tile_side, 8))
        remark, colour = self.remark
        line = cut_top(room, BODY.line_height + 8, 8)
        remark = remark[: self.app.ruler.count_fitting(remark, line.w, BODY, "…")]
        remark += "…" * (remark != self.remark[0])
        how = texts("cards.how" if self.is_anagram else "cards.how_finish")
        yield Label(remark or how, BODY, colour, "centre").at(line)
        yield from self._loose_tiles(room)
        yield Drawing(partial(draw_answer_places, quiz=quiz)).at(room)
        actions = [Button(texts("cards.reveal"), self._give_up)]
        if self.is_anagram:
            actions.insert(0, Button(texts("cards.hint"), quiz.hint, icon="hint"))
            actions.insert(0, Button(texts("cards.shuffle"), self._shuffle, icon="shuffle"))
        row = centred(buttons, 250 * len(actions), buttons.h)
        yield from map(Button.at, actions, columns(row, len(actions)))

    @property
    def _tile_side(self) -> float:
        return _TILE_SIDE * (0.75 if self.app.is_tight else 1)

    def _word_tiles(self, rect: FRect) -> Iterator[Widget]:
        word = self.stem + "".join(self.tiles[at] for at in self.laid)
        for at, place in enumerate(tile_row(rect, len(self.card.prompt))):
            lift = partial(self._lift, at)
            yield TileButton(word[at : at + 1], self.tile_set, lift, enabled=self.is_anagram).at(
                place
            )

    def _loose_tiles(self, room: FRect) -> Iterator[Widget]:
        count = 1 if self.is_anagram else ceil(len(self.tiles) / _LETTERS_A_ROW)
        across = ceil(len(self.tiles) / count)
        height = self._tile_side if self.is_anagram else min(44 * count, room.h / 2)
        lines = rows(cut_top(room, height, 8 if self.app.is_tight else 20), count, 4)
        places = (place for line in lines for place in tile_row(line, across))
        for at, (letter, place) in enumerate(zip(self.tiles, places, strict=False)):
            is_tried = self.stem + letter in (*self.quiz.found, *self.quiz.wrong)
            shown = "" if at in self.laid else letter
            button = TileButton(shown, self.tile_set, partial(self._lay, at), enabled=not is_tried)
            button.opacity = 0.25 if is_tried else 1
            yield button.at(place)

    def _told(self, room: FRect, buttons: FRect) -> Iterator[Widget]:
        texts, theme, quiz = self.texts, self.theme, self.quiz
        total = len(quiz.answers)
        verdict = texts("cards.all_found", count=total)
        if quiz.missing:
            verdict = texts("cards.some_found", count=len(quiz.found), total=total)
        heading = Label(verdict, HEADING, None if quiz.missing else theme.good, "centre")
        yield heading.at(cut_top(room, HEADING.line_height, 4))
        notes = [texts("cards.not_words", count=len(quiz.wrong), words=quiz.wrong)] * bool(
            quiz.wrong
        )
        note = Label(" ".join([*notes, self.cards.comes_back()]), BODY, theme.muted, "centre")
        yield note.at(cut_top(room, BODY.line_height, 14))
        label = texts("cards.finish" if self.cards.is_last else "cards.next")
        carry_on = Button(label, self.cards.next_card, "primary")
        yield carry_on.at(centred(buttons, 300, buttons.h), focus=True)
        if self.card.deck.is_from_games:
            remove = Button(texts("cards.remove"), self.cards.remove_card, "quiet", icon="delete")
            yield remove.at(cut_right(buttons, 220))
        key = Label(texts("cards.hooks"), SMALL, theme.muted, "centre")
        yield key.at(cut_bottom(room, SMALL.line_height, 6))
        yield self.answers.at(room)

    def _draw_answer(self, canvas: Canvas, rect: FRect, word: str) -> None:
        theme, is_found = canvas.theme, word in self.quiz.found
        ink = theme.good if is_found else theme.warning
        canvas.icon("check" if is_found else "plus", cut_left(rect, 18, 4).center, ink, 17)
        width = max(canvas.ruler.width(each, STRONG) for each in self.quiz.answers)
        language, reader = self.tile_set.language, self.texts.language
        draw_word_row(canvas, rect, word, self.lexicon, language, reader, width, ink)

    def _lay(self, place: int) -> None:
        self.laid.append(place)
        self.app.play_sound("tile")
        word = self.stem + "".join(self.tiles[at] for at in self.laid)
        if len(word) == len(self.card.prompt):
            self.laid, self.typed = [], ""
            self._guess(word)

    def _lift(self, index: int) -> None:
        del self.laid[index:]

    def _guess(self, word: str) -> None:
        verdict, theme = self.quiz.guess(word), self.theme
        if verdict is Verdict.FOUND:
            meaning = short_meaning(word, self.tile_set.language, self.texts.language)
            self.remark = f"{word} – {meaning}" if meaning else word, theme.good
            self.app.play_sound("bonus" if self.quiz.is_over else "move")
        elif verdict is Verdict.WRONG:
            self.remark = self.texts("cards.wrong", word=word), theme.bad
            self.app.play_sound("refused")
        else:
            self.remark = self.texts(f"cards.{verdict}", word=word), theme.muted
        if self.quiz.is_over:
            self._end()

    def _look_up(self, word: str) -> None:
        show_meaning(self.app, [word], self.tile_set.language)

    def _shuffle(self) -> None:
        self.laid, random = [], Random()
        for _ in range(20):  # Seven of one letter cannot help spelling their word.
            random.shuffle(self.tiles)
            if "".join(self.tiles) not in self.lexicon:
                break

    def _give_up(self) -> None:
        self.quiz.gave_up = True
        self._end()

    def _end(self) -> None:
        self.laid, self.focus = [], None
        self.cards.grade(self.quiz.rating)
