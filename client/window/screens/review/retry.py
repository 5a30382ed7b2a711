"""One turn of a reviewed game, played again in search of the better move."""

from collections.abc import Iterable
from dataclasses import replace

import pygame
from pygame import FRect

from stavrolexo.client.text.narration import name_option
from stavrolexo.client.window.board.board_display import ASPECT
from stavrolexo.client.window.board.board_input import BoardInput
from stavrolexo.client.window.board.draw_tiles import LEGEND_HEIGHT, draw_legend
from stavrolexo.client.window.screens.review.analyst import Analyst
from stavrolexo.client.window.screens.review.state import Review
from stavrolexo.client.window.shared.meaning import show_meaning
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.fonts import BODY, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Card, Drawing, Label, TextView, Widget
from stavrolexo.client.window.toolkit.widgets.scrolling import Passage
from stavrolexo.core.analysis.turns import AS_GOOD, TurnAnalysis
from stavrolexo.core.rules.placement import IllegalMove, check_words, score_placement
from stavrolexo.core.rules.view import Play

SIDE = 420


class RetryScene(Scene):
    def __init__(self, app: App, review: Review, analyst: Analyst) -> None:
        super().__init__(app)
        assert review.turn is not None
        self.review, self.analyst, self.turn = review, analyst, review.turn
        self.view = self.turn.question.view
        language = self.view.tile_set.language
        self.board_input = BoardInput(
            app, self.view.tile_set, self._check, lambda words: show_meaning(app, words, language)
        )
        self.talk = TextView(follows_end=True)
        self.talk.passages = [
            (self._task(), STRONG, None),
            (self.texts("retry.how"), SMALL, self.theme.muted),
        ]
        self.hints_left = 2 if self.turn.best[0].move else 1

    def layout(self, area: FRect) -> Iterable[Widget]:
        texts, room = self.texts, inset(area, 14)
        height = min(room.h, (room.w - SIDE - 20) * ASPECT)
        room = centred(room, height / ASPECT + 20 + SIDE, height)
        self.board_input.show(self.view.board, self.view.rack)
        yield self.board_input.at(cut_left(room, height / ASPECT, 20), focus=True)
        header = cut_top(room, 38)
        back = Button(texts("window.back"), self.close, icon="left").at(cut_left(header, 96))
        yield Label(texts("review.retry"), HEADING).at(header)
        last, first = (columns(cut_bottom(room, CONTROL_HEIGHT, 8), 2, 8) for _ in range(2))
        legend = cut_bottom(room, LEGEND_HEIGHT + 24, 8)
        yield Card().at(room)
        yield Card().at(legend)
        yield Drawing(lambda canvas, rect: draw_legend(canvas, rect, self.view.tile_set, texts)).at(
            inset(legend, 14, 12)
        )
        is_laid = bool(self.board_input.draft.placement)
        yield Button(texts("retry.check"), self._check, "primary", enabled=is_laid).at(first[0])
        yield Button(
            texts("retry.recall"), self.board_input.recall, icon="recall", enabled=is_laid
        ).at(first[1])
        yield Button(texts("retry.hint"), self._hint, icon="hint", enabled=self.hints_left > 0).at(
            last[0]
        )
        yield Button(texts("retry.answer"), self._give_up).at(last[1])
        yield self.talk.at(inset(room, 14, 12))
        yield back

    def on_key(self, key: Key) -> bool:
        is_hint = key == Key(pygame.K_h, command=True)
        if is_hint and self.hints_left:
            self._hint()
        return is_hint

    def _task(self) -> str:
        played = self.turn.played
        if played is None:
            return self.texts("analysis.move_unknown")
        key = "retry.task" if self.turn.cost >= AS_GOOD else "retry.task_best"
        return self.texts(key, move=name_option(played, self.texts), points=played.score)

    def _say(self, *passages: Passage) -> None:
        self.talk.passages = [*self.talk.passages, *passages]
        self.talk.scroll_to(self.talk.overflow)

    def _check(self) -> None:
        tiles = self.board_input.draft.placement
        assert self.analyst.lexicon is not None
        try:
            check_words(
                score_placement(self.view.board, tiles, self.view.tile_set), self.analyst.lexicon
            )
        except IllegalMove as refusal:
            self.board_input.refuse(refusal)
            self._say((self.texts.explain(refusal), BODY, self.theme.bad))
        else:
            self.analyst.ask(replace(self.turn.question, played=Play(tiles)), self._judge)

    def _judge(self, attempt: TurnAnalysis) -> None:
        texts, theme, tried = self.texts, self.theme, attempt.played
        assert tried is not None
        if attempt.cost < AS_GOOD:
            key, colour = "retry.found", theme.good
            self.review.revealed.add(attempt.question.index)
        elif attempt.cost <= self.turn.cost - AS_GOOD:
            key, colour = "retry.better", theme.accent
        else:
            key, colour = "retry.worse", theme.warning
        name = texts("retry.attempt", move=name_option(tried, texts), points=tried.score)
        self._say((name, STRONG, None), (texts(key, count=round(attempt.cost)), BODY, colour))

    def _hint(self) -> None:
        move, texts = self.turn.best[0].move, self.texts
        self.hints_left -= 1
        if move is None:
            hint = texts("retry.hint_no_tiles")
        elif self.hints_left:
            hint = texts("retry.hint_score", points=move.score, count=len(move.tiles))
        else:
            hint = texts("retry.hint_start")
            self.board_input.marked = [square for square, _ in move.tiles]
        self._say((hint, BODY, None))

    def _give_up(self) -> None:
        self.review.reveal()
        self.review.consider(self.turn.best[0])
        self.close()
