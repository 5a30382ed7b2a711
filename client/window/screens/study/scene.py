"""Study: today's puzzle, the decks of cards, and the tools for looking things up."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from fsrs import Rating
from pygame import FRect

from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.study.progress import Card, Progress, today
from stavrolexo.client.study.schedule import DeckState, deck_state
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.client.window.screens.review.setup import SetupScene
from stavrolexo.client.window.screens.study.card_round import CardRound
from stavrolexo.client.window.screens.study.daily import DailyScene
from stavrolexo.client.window.screens.study.deck_button import DeckButton
from stavrolexo.client.window.screens.study.mistake import MistakeScene
from stavrolexo.client.window.screens.study.week import WEEK_HEIGHT, name_day, week_buttons
from stavrolexo.client.window.screens.study.word_card import WordCardScene
from stavrolexo.client.window.shared.game_checker import GameChecker
from stavrolexo.client.window.shared.terms import tile_set_options
from stavrolexo.client.window.shared.word_finder import FinderScene
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Choice, Label, Widget
from stavrolexo.client.window.toolkit.widgets import Card as Panel
from stavrolexo.client.words.wordlists import choose_words, find_words
from stavrolexo.core.analysis.position import Position
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import TileSet, bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.rules.view import View
from stavrolexo.core.study.daily import difficulty
from stavrolexo.core.study.decks import Deck, card_answers, deck_prompts
from stavrolexo.core.words.lexicon import Lexicon, bundled_languages


class Material(NamedTuple):
    """What is studied in one language."""

    tile_set: TileSet
    lexicon: Lexicon
    prompts: dict[Deck, tuple[str, ...]]


def load_material(tile_set: TileSet, settings: Settings) -> Material:
    lexicon = choose_words(settings.words_for(tile_set), tile_set)
    return Material(tile_set, lexicon, {x: deck_prompts(x, tile_set, lexicon) for x in Deck})


class StudyScene(Page):
    height_min = 0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.store = ProgressStore(app.complain)
        self.checker = GameChecker(app, self.store.refresh)
        self.tile_set = self._usual = choose_tile_set(app.settings.tiles_or_default)
        self.material: Material | None = None
        self._counted: tuple[Progress, date, list[DeckState]] | None = None
        self._choose_language(self.tile_set.language)

    def title(self) -> str:
        return self.texts("study.title")

    def on_show(self) -> None:
        self.store.refresh()
        self.checker.start()

    def on_close(self) -> None:
        self.checker.stop()

    @property
    def decks(self) -> list[DeckState]:
        """Counted again only when something has changed, since there may be thousands of cards."""
        progress, material, day = self.store.progress, self.material, today()
        if not material:
            return []
        if not self._counted or self._counted[0] is not progress or self._counted[1] != day:
            language = material.tile_set.language
            states = [deck_state(progress, x, language, material.prompts[x], day) for x in Deck]
            self._counted = progress, day, states
        return self._counted[2]

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        names = tile_set_options(self.texts, self._usual.language)
        offered = {*bundled_languages()} & {*bundled_tile_set_names()} | {self._usual.language}
        options = {code: names[code] for code in sorted(offered)}
        for code in options.keys() - {self.tile_set.language}:
            if waiting := self.store.progress.waiting(today(), code):
                options[code] += f" ({waiting})"
        choice = Choice(options, self.tile_set.language, self._choose_language)
        yield choice.at(cut_right(bar, 130 * min(len(options), 3)))

    def body(self, area: FRect) -> Iterable[Widget]:
        texts, muted, spare = self.texts, self.theme.muted, min(area.h - 506, 120)
        gap = max(8, 14 + spare * 0.1)
        yield from self._puzzle(cut_top(area, 124 + spare * 0.2, gap))
        heading = cut_top(area, CAPTION.line_height + 2, 6)
        yield Label(texts("study.cards"), CAPTION, muted).at(heading)
        yield Label(self.checker.status, SMALL, muted, "right").at(heading)
        places = columns(cut_top(area, min(area.h - gap - CONTROL_HEIGHT, 296), gap), len(Deck))
        if not (decks := self.decks):
            yield from (Panel().at(place) for place in places)
        for state, place in zip(decks, places, strict=False):
            yield DeckButton(state, texts, partial(self._start, state.deck)).at(place)
        finder, position = columns(cut_top(area, CONTROL_HEIGHT), 2)
        is_ready = self.material is not None
        yield Button(texts("finder.title"), self._find, icon="search", enabled=is_ready).at(finder)
        yield Button(texts("position.title"), self._set_up, icon="computer").at(position)

    def _puzzle(self, area: FRect) -> Iterator[Widget]:
        texts, theme, progress, day = self.texts, self.theme, self.store.progress, today()
        go, room = progress.puzzle(day, self.tile_set), inset(area, 22, 8)
        is_over, streak = bool(go and go.attempt.is_over), progress.streak(day)
        yield Panel().at(area)
        label = texts("puzzle.see" if is_over else "puzzle.carry_on" if go else "puzzle.play")
        play = Button(label, partial(self._open_puzzle, day), "plain" if is_over else "primary")
        place, week = cut_right(room, area.w * 0.174, 18), cut_right(room, area.w * 0.35, 14)
        yield play.at(centred(place, place.w, 52), focus=True)
        week = centred(week, week.w, WEEK_HEIGHT)
        yield from week_buttons(week, progress, self.tile_set, day, texts, self._open_puzzle)
        room = centred(room, room.w, HEADING.line_height + 2 * BODY.line_height + 10)
        level = texts(f"puzzle.difficulty.{difficulty(day).name}")
        yield Label(texts("puzzle.title"), HEADING).at(cut_top(room, HEADING.line_height, 2))
        when = Label(f"{name_day(day, texts)} · {level}", BODY, theme.muted)
        yield when.at(cut_top(room, BODY.line_height, 8))
        run = texts("puzzle.streak", count=streak) if streak else texts("puzzle.no_streak")
        yield Label(run, STRONG, theme.good if streak else theme.muted).at(room)

    def _choose_language(self, language: str) -> None:
        is_usual = language == self._usual.language
        self.tile_set, self.material = self._usual if is_usual else bundled_tile_set(language), None
        self.app.in_background(partial(load_material, self.tile_set, self.app.settings), self._keep)

    def _keep(self, material: Material) -> None:
        if material.tile_set == self.tile_set:
            self.material, self._counted = material, None

    def _open_puzzle(self, day: date) -> None:
        self.app.push(DailyScene(self.app, self.tile_set, day, self.store))

    def _find(self) -> None:
        assert self.material is not None
        self.app.push(FinderScene(self.app, self.tile_set, self.material.lexicon))

    def _set_up(self) -> None:
        self.checker.stop()  # One engine at a time.
        self.app.push(SetupScene(self.app, Position(View(self.tile_set, Board(), ""))))

    def _state(self, deck: Deck) -> DeckState:
        return next(state for state in self.decks if state.deck is deck)

    def _start(self, deck: Deck) -> None:
        cards, on_end = self._state(deck).next_round, partial(self._sum_up, deck)
        CardRound(self.app, self.store, cards, self._scene_for, on_end).show_card()

    def _scene_for(self, cards: CardRound, card: Card) -> Scene | None:
        assert self.material is not None
        tile_set, lexicon, _ = self.material
        if mistake := card.mistake:
            try:
                return MistakeScene(cards, card, mistake, find_words(mistake.words) or lexicon)
            except Problem:
                return None
        answers = card_answers(card.prompt, tile_set, lexicon)
        return WordCardScene(cards, card, answers, tile_set, lexicon) if answers else None

    def _sum_up(self, deck: Deck, ratings: Sequence[Rating]) -> None:
        texts, state = self.texts, self._state(deck)
        known = sum(rating is not Rating.Again for rating in ratings)
        lines = [texts("cards.summary", count=known, total=len(ratings))]
        answers = [Answer(texts("cards.done"), kind="plain" if state.due else "primary")]
        if state.due:
            lines.append(texts("cards.more_due", count=len(state.due)))
        elif state.next_due:
            lines.append(texts("cards.next_due", count=(state.next_due - today()).days))
        if state.next_round:
            label = texts("cards.more" if state.due else "cards.more_new")
            answers.append(
                Answer(label, partial(self._start, deck), "primary" if state.due else "plain")
            )
        self.app.push(Dialog(self.app, texts("cards.summary_title"), " ".join(lines), answers))
