"""One turn of a reviewed game, played again in search of the better move."""

import sys
from collections.abc import Iterable

import pygame
from pygame import FRect

from stavrolexo.client.text.narration import name_chance, name_option
from stavrolexo.client.window.screens.review.analyst import Analyst
from stavrolexo.client.window.screens.review.state import Review
from stavrolexo.client.window.screens.review.trial import TrialScene
from stavrolexo.client.window.shared.guides import legend_card
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, columns, cut_bottom, inset
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.fonts import BODY, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import Button, Card, TextView, Widget
from stavrolexo.client.window.toolkit.widgets.scrolling import Passage
from stavrolexo.core.analysis.turns import AS_GOOD, AS_LIKELY, TurnAnalysis


class RetryScene(TrialScene):
    def __init__(self, app: App, review: Review, analyst: Analyst) -> None:
        assert review.turn is not None
        super().__init__(app, analyst, review.turn.question)
        self.review = review
        self.talk = TextView(follows_end=True)
        self.hints_given = 0
        self._said: list[Passage] = []

    @property
    def turn(self) -> TurnAnalysis:
        return self.review.turns[self.question.index]

    @property
    def hints_left(self) -> int:
        """None until the best move is settled, or a hint might lead to another."""
        if self.question.index not in self.analyst.finished:
            return 0
        return (2 if self.turn.best[0].move else 1) - self.hints_given

    def title(self) -> str:
        return self.texts("review.retry_short")

    def side(self, room: FRect) -> Iterable[Widget]:
        texts, muted = self.texts, self.theme.muted
        last, first = (columns(cut_bottom(room, CONTROL_HEIGHT, 8), 2, 8) for _ in range(2))
        yield from legend_card(self.app, room, self.view.tile_set)
        yield Card().at(room)
        yield self.check_button().at(first[0])
        yield from self.rack_tools(first[1])
        yield Button(texts("retry.hint"), self._hint, icon="hint", enabled=self.hints_left > 0).at(
            last[0]
        )
        yield Button(texts("retry.answer"), self._give_up).at(last[1])
        passages = [(self._task(), STRONG, None), (texts("retry.how"), SMALL, muted), *self._said]
        if refusal := self.board_input.refusal:
            passages.append((texts.explain(refusal), BODY, self.theme.bad))
        elif problem := self.analyst.problem:
            passages.append((texts.explain(problem), SMALL, self.theme.bad))
        elif self.is_checking or self.question.index not in self.analyst.finished:
            passages.append((texts("hint.refining"), SMALL, muted))
        self.talk.passages = passages
        yield self.talk.at(inset(room, 14, 12))

    def on_key(self, key: Key) -> bool:
        # Ctrl+I is the hint in a game. H also serves, except on a Mac, where it hides the window.
        codes = (pygame.K_i,) if sys.platform == "darwin" else (pygame.K_i, pygame.K_h)
        is_hint = key.command and key.code in codes
        if is_hint and self.hints_left:
            self._hint()
        return is_hint or super().on_key(key)

    def _task(self) -> str:
        played = self.turn.played
        if played is None:
            return self.texts("analysis.move_unknown")
        key = "retry.task_best" if self.turn.is_best else "retry.task"
        return self.texts(key, move=name_option(played, self.texts), points=played.score)

    def _say(self, *passages: Passage) -> None:
        self._said += passages
        self.talk.scroll_to(self.talk.overflow)

    def on_judged(self, attempt: TurnAnalysis) -> None:
        texts, theme, tried, before = self.texts, self.theme, attempt.played, self.turn.loss
        assert tried is not None
        if attempt.is_best:
            key, colour = "retry.found", theme.good
            self.review.revealed.add(attempt.question.index)
        elif attempt.cost < AS_GOOD:
            key, colour = "retry.riskier", theme.warning
        elif attempt.cost <= before.points - AS_GOOD and attempt.win_cost < before.win + AS_LIKELY:
            key, colour = "retry.better", theme.accent
        else:
            key, colour = "retry.worse", theme.warning
        name = texts("retry.attempt", move=name_option(tried, texts), points=tried.score)
        chances = {"tried": name_chance(tried.win), "best": name_chance(attempt.best[0].win)}
        verdict = texts(key, count=round(attempt.cost), **chances)
        self._say((name, STRONG, None), (verdict, BODY, colour))

    def _hint(self) -> None:
        move, texts = self.turn.best[0].move, self.texts
        self.hints_given += 1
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
