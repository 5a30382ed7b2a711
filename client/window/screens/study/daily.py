"""The puzzle of the day."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.study.attempt import Attempt
from stavrolexo.client.study.daily import open_daily, shared_result
from stavrolexo.client.study.progress import DailyGo, today
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.client.window.screens.study.solving import GAP, SolvingScene
from stavrolexo.client.window.screens.study.week import WEEK_HEIGHT, name_day, week_buttons
from stavrolexo.client.window.shared.terms import tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.clipboard import copy_text
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_bottom,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, TITLE
from stavrolexo.client.window.toolkit.widgets import Button, Card, Label, Widget
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.placement import Scored
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.study.daily import difficulty
from stavrolexo.core.words.lexicon import bundled_lexicon


class DailyScene(SolvingScene):
    """With no `tile_set` or `day`, it is today's puzzle for the player's usual tiles."""

    shows_marks = True

    def __init__(
        self,
        app: App,
        tile_set: TileSet | None = None,
        day: date | None = None,
        store: ProgressStore | None = None,
    ) -> None:
        super().__init__(app, tile_set or choose_tile_set(app.settings.tiles_or_default))
        self.day = day or today()
        self.store = store or ProgressStore(app.complain)
        self.store.refresh()
        self._is_on_time = self.day >= today()  # Midnight does not spoil a puzzle that is open.
        self._go: DailyGo | None = None
        work = partial(open_daily, self.store.progress, self.tile_set, self.day)
        app.in_background(work, self._begin, self._fail)

    def titles(self) -> tuple[str, str]:
        texts = self.texts
        level = texts(f"puzzle.difficulty.{difficulty(self.day).name}")
        title = texts("puzzle.title" if self.day == today() else "puzzle.title_other")
        return title, f"{name_day(self.day, texts)} · {level}"

    def task(self) -> str:
        return self.texts("puzzle.task")

    def remark_on(self, move: Scored) -> str:
        assert self.exercise is not None
        best = self.exercise.answers[0]
        if move.words[0].text == best.words[0].text:
            return self.texts("puzzle.right_word")
        is_there = 2 * len(dict(move.tiles).keys() & dict(best.tiles)) >= len(best.tiles)
        return self.texts("puzzle.right_place" if is_there else "puzzle.elsewhere")

    def take_step(self, step: Callable[[Attempt], Attempt]) -> Attempt:
        assert self._go is not None
        go = replace(self._go, is_on_time=self._is_on_time)
        self.store.change(lambda progress: progress.with_step(go, step))
        return self.store.progress.puzzles[go.key].attempt

    def give_up(self) -> None:
        texts, progress, day = self.texts, self.store.progress, self.day
        is_at_stake = day == today() and progress.streak(day) and not progress.is_solved(day)
        detail = texts("puzzle.give_up_streak" if is_at_stake else "puzzle.give_up_detail")
        answers = [
            Answer(texts("puzzle.keep_trying"), kind="primary"),
            Answer(texts("puzzle.give_up"), super().give_up),
        ]
        self.app.push(Dialog(self.app, texts("puzzle.give_up_title"), detail, answers))

    def ending(self, room: FRect) -> Iterable[Widget]:
        texts, progress, muted = self.texts, self.store.progress, self.theme.muted
        copy = Button(texts("puzzle.copy"), self._copy, "primary", icon="copy")
        yield copy.at(cut_bottom(room, CONTROL_HEIGHT, GAP), focus=True)
        figures = 0 if self.app.is_tight else TITLE.line_height + SMALL.line_height + 12
        card = cut_bottom(room, figures + WEEK_HEIGHT + SMALL.line_height + 32, GAP)
        yield Card().at(card)
        card = inset(card, 14, 12)
        if figures:
            yield from self._figures(cut_top(card, figures - 12))
        week = cut_top(card, WEEK_HEIGHT, 8)
        yield from week_buttons(week, progress, self.tile_set, self.day, texts, self._open)
        yield Label(self._outlook(), SMALL, muted, "centre").at(card)

    def _figures(self, row: FRect) -> Iterable[Widget]:
        texts, progress, muted = self.texts, self.store.progress, self.theme.muted
        figures = {
            "streak": progress.streak(today()),
            "best": progress.best_streak,
            "solved": progress.solved,
        }
        places = columns(row, len(figures))
        for (name, figure), place in zip(figures.items(), places, strict=True):
            yield Label(str(figure), TITLE, align="centre").at(cut_top(place, TITLE.line_height, 0))
            yield Label(texts(f"puzzle.figure.{name}", count=figure), SMALL, muted, "centre").at(
                place
            )

    def _outlook(self) -> str:
        go = self.store.progress.puzzle(today(), self.tile_set)
        if not (go and go.attempt.is_over):
            return self.texts("puzzle.today_waits")
        return self.texts(f"puzzle.tomorrow.{difficulty(today() + timedelta(1)).name}")

    def _begin(self, go: DailyGo) -> None:
        self._go = go
        self.begin(go.exercise, bundled_lexicon(self.tile_set.language), go.attempt)

    def _fail(self, problem: Problem) -> None:
        self.close()
        self.app.complain(problem)

    def _open(self, day: date) -> None:
        if day != self.day:
            self.app.remove(self, DailyScene(self.app, self.tile_set, day, self.store))

    def _copy(self) -> None:
        assert self._go is not None
        texts, name = self.texts, self.tile_set.name
        go = replace(self._go, attempt=self.attempt)
        streak = self.store.progress.streak(self.day) if self.day == today() else 0
        copy_text(shared_result(go, tile_set_options(texts, name)[name], streak, texts))
        self.app.toast(texts("puzzle.copied"))
