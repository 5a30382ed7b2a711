"""The best moves in one position, beside any that the player lays."""

from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module

import pygame
from pygame import FRect

from stavrolexo.client.computer.positions import likely_words
from stavrolexo.client.text.narration import name_line, name_option, remarks
from stavrolexo.client.window.screens.review.analyst import BackgroundAnalysis
from stavrolexo.client.window.screens.review.move_table import (
    HEADINGS_HEIGHT,
    ROW_HEIGHT,
    MoveTable,
    cost_colour,
    draw_unseen_card,
)
from stavrolexo.client.window.screens.review.trial import TrialScene
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_bottom,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.fonts import SMALL
from stavrolexo.client.window.toolkit.widgets import Button, Card, Drawing, TextView, Widget
from stavrolexo.client.window.toolkit.widgets.scrolling import Passage
from stavrolexo.core.analysis.position import Position
from stavrolexo.core.analysis.turns import Option, TurnAnalysis
from stavrolexo.core.words.lexicon import Lexicon

POSITION_SECONDS = 3.0
UNSEEN_HEIGHT = 156
TEXT_LINES = 4


def play_on_from(app: App, position: Position, lexicon: Lexicon | None) -> None:
    # The game's screen opens Review, so it cannot be imported from here in the usual way.
    screen = import_module("stavrolexo.client.window.screens.game.play_on")
    screen.play_on(app, position.view, position.other_rack, lexicon)


class PositionScene(TrialScene):
    def __init__(self, app: App, position: Position, lexicon: Lexicon | None = None) -> None:
        """With no `lexicon`, the player's usual one for the tiles."""
        analysis = BackgroundAnalysis(app, [position.question()], POSITION_SECONDS)
        super().__init__(app, analysis, position.question())
        self.position = position
        self.table, self.text = MoveTable(app, self._choose, self._lay_chosen), TextView()
        self.chosen: Option | None = None
        self.attempt: TurnAnalysis | None = None
        self._words = {
            word for square, _ in self.view.board for word in self.view.board.words_through(square)
        }
        find = partial(likely_words, app.settings, self.view.tile_set)
        analysis.start(lambda: (find() if lexicon is None else lexicon, False))

    @property
    def turn(self) -> TurnAnalysis | None:
        return self.attempt or self.analyst.turns.get(0)

    def on_close(self) -> None:
        self.analyst.close()

    def key(self, key: Key) -> None:
        """The board would take it for a plain Enter."""
        if key == Key(pygame.K_RETURN, command=True):
            self._play_on()
        else:
            super().key(key)

    def title(self) -> str:
        return self.texts("position.scores", own=self.view.own_score, other=self.view.other_score)

    def side(self, room: FRect) -> Iterable[Widget]:
        texts = self.texts
        check, play_on = columns(cut_bottom(room, CONTROL_HEIGHT, 8), 2, 8)
        unseen = cut_bottom(room, UNSEEN_HEIGHT - 18 * self.app.is_tight, 8)
        yield Card().at(room)
        yield from self._moves(inset(room, 8, 10))
        yield Card().at(unseen)
        title = texts("review.unseen_title")
        yield Drawing(partial(draw_unseen_card, view=self.view, title=title, texts=texts)).at(
            inset(unseen, 14, 8)
        )
        yield self.check_button().at(check)
        yield Button(texts("review.play_on_here"), self._play_on, icon="play").at(play_on)

    def _moves(self, area: FRect) -> Iterator[Widget]:
        turn, is_laid = self.turn, bool(self.board_input.draft.laid)
        shown = self._shown(turn) if turn else None
        self.board_input.preview = shown.move.tiles if shown and shown.move and not is_laid else ()
        self.text.passages = list(self._passages(turn, shown))
        most = area.h - HEADINGS_HEIGHT - 3 * ROW_HEIGHT
        place = cut_top(area, min(TEXT_LINES * (SMALL.line_height + 2), most), 4)
        if turn:
            yield from self.table.widgets(area, turn, shown)
        yield self.text.at(FRect(place.x + 8, place.y, place.w - 8, place.h))

    def _shown(self, turn: TurnAnalysis) -> Option:
        """The player's choice, with its latest figures, or else the best move."""
        moves = (*turn.best, turn.played)
        return next((each for each in moves if each and each == self.chosen), turn.best[0])

    def _passages(self, turn: TurnAnalysis | None, shown: Option | None) -> Iterator[Passage]:
        texts, theme, analyst = self.texts, self.theme, self.analyst
        if analyst.problem:
            yield texts.explain(analyst.problem), SMALL, theme.bad
        elif refusal := self.board_input.refusal:
            yield texts.explain(refusal), SMALL, theme.bad
        elif turn is None:
            yield texts("analysis.starting"), SMALL, theme.muted
        elif self.is_checking or (analyst.is_working and not self.attempt):
            yield texts("hint.refining"), SMALL, theme.muted
        elif turn.played:
            verdict = f"{name_option(turn.played, texts)}: {remarks(turn, texts)[0]}"
            yield verdict, SMALL, cost_colour(turn, theme)
        else:
            yield texts("position.try"), SMALL, theme.muted
        if turn and shown and (line := name_line(turn, shown, texts)):
            yield line, SMALL, None
        lexicon = analyst.lexicon
        if lexicon is not None and (unknown := sorted(w for w in self._words if w not in lexicon)):
            yield texts("position.not_words", words=unknown), SMALL, theme.warning

    def on_judged(self, attempt: TurnAnalysis) -> None:
        self.attempt, self.chosen = attempt, attempt.played

    def _choose(self, option: Option) -> None:
        self.chosen = option
        self.board_input.recall()

    def _lay_chosen(self) -> None:
        if self.chosen and self.chosen.move:
            self.board_input.change(self.board_input.draft.with_move(self.chosen.move.tiles))

    def _play_on(self) -> None:
        play_on_from(self.app, self.position, self.analyst.lexicon)
