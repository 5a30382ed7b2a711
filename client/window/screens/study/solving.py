"""A board with one move to find: what the daily puzzle and a mistake's card have in common."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from pygame import FRect

from stavrolexo.client.study.attempt import HINTS, TRIES, Attempt, Exercise, Try, hints_for
from stavrolexo.client.study.daily import MARKS, marks
from stavrolexo.client.text.narration import name_move
from stavrolexo.client.window.board.board_display import ASPECT, Badge
from stavrolexo.client.window.board.board_input import BoardInput
from stavrolexo.client.window.screens.game.celebration import Celebration
from stavrolexo.client.window.shared.guides import legend_card
from stavrolexo.client.window.shared.laying import LayingScene
from stavrolexo.client.window.shared.meaning import describe_word, show_meaning
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import faded
from stavrolexo.client.window.toolkit.widgets import Button, Card, Drawing, Label, TextView, Widget
from stavrolexo.client.window.toolkit.widgets.scrolling import Passage
from stavrolexo.core.rules.placement import IllegalMove, Scored, check_words, score_placement
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon

SIDE = 440
GAP = 8
_TRY_HEIGHT = STRONG.line_height + 9


class SolvingScene(LayingScene):
    """It shows an empty board until `begin` is called."""

    shows_marks = False  # Whether a try is shown as a share of the best score.

    def __init__(self, app: App, tile_set: TileSet) -> None:
        super().__init__(app)
        self.tile_set = tile_set
        self.exercise: Exercise | None = None
        self.attempt = Attempt()
        look_up = partial(show_meaning, app, language=tile_set.language)
        self.board_input = BoardInput(app, tile_set, self._check, look_up)
        self.talk = TextView()
        self._lexicon: Lexicon | None = None
        self._remark: Passage | None = None
        self._meaning: list[Passage] = []
        self._celebration: Celebration | None = None

    def titles(self) -> tuple[str, str]:
        raise NotImplementedError

    def task(self) -> str:
        raise NotImplementedError

    def take_step(self, step: Callable[[Attempt], Attempt]) -> Attempt:
        """Apply `step`, keep whatever should be kept, and return how the attempt now stands."""
        raise NotImplementedError

    def remark_on(self, move: Scored) -> str:
        """For a try that was not the answer."""
        raise NotImplementedError

    def ending(self, room: FRect) -> Iterable[Widget]:
        """The widgets for when it is over, cut from the bottom of `room`."""
        raise NotImplementedError

    def begin(self, exercise: Exercise, lexicon: Lexicon, attempt: Attempt) -> None:
        self.board_input.show(exercise.view.board, exercise.view.rack)
        self.exercise, self._lexicon = exercise, lexicon
        self._show(attempt)

    def update(self) -> None:
        if self._celebration and self._celebration.is_over:
            self._celebration = None
        self.board_input.badge = None
        if self.exercise and self._lexicon:
            with suppress(IllegalMove):
                move = self._laid(self.exercise)
                is_valid = all(word.text in self._lexicon for word in move.words)
                self.board_input.badge = Badge(move.words[0].squares[0], move.score, is_valid)

    def layout(self, area: FRect) -> Iterable[Widget]:
        room, is_over = inset(area, 8 if self.app.is_tight else 14), self.attempt.is_over
        height = min(room.h, (room.w - SIDE - 20) * ASPECT)
        room = centred(room, height / ASPECT + 20 + SIDE, height)
        self.board_input.is_locked = is_over or not self.exercise
        yield self.board_input.at(cut_left(room, height / ASPECT, 20), focus=not is_over)
        header = cut_top(room, HEADING.line_height + SMALL.line_height, GAP)
        place = centred(cut_left(header, 104, 14), 104, CONTROL_HEIGHT)
        back = Button(self.texts("window.back"), self.back, icon="left").at(place)
        title, subtitle = self.titles()
        yield Label(title, HEADING).at(cut_top(header, HEADING.line_height, 0))
        yield Label(subtitle, SMALL, self.theme.muted).at(header)
        yield from self.ending(room) if is_over else self._controls(room)
        yield Card().at(room)
        room = inset(room, 14, 12)
        for index in range(len(self.attempt.tries) if is_over else TRIES):
            yield Drawing(partial(self._draw_try, index)).at(cut_top(room, _TRY_HEIGHT, 4))
        cut_top(room, 4, 0)
        self.talk.passages = list(self._passages())
        yield self.talk.at(room)
        yield back
        if self._celebration:
            squares = self._celebration.move.words[0].squares
            yield self._celebration.at(self.board_input.grid.span(squares))

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return super().shortcuts() | ({"hint": self._hint} if self._can_hint else {})

    @property
    def _can_hint(self) -> bool:
        return bool(self.exercise) and not self.attempt.is_over and self.attempt.hints < HINTS

    def _controls(self, room: FRect) -> Iterator[Widget]:
        texts, board, is_ready = self.texts, self.board_input, self.exercise is not None
        is_laid, hints_left = bool(board.draft.laid), HINTS - self.attempt.hints
        last, first = (cut_bottom(room, CONTROL_HEIGHT, GAP) for _ in range(2))
        hint, give_up = columns(last, 2, GAP)
        check, tools = columns(first, 2, GAP)
        yield Button(
            texts("puzzle.check"), self._check, "primary", icon="check", enabled=is_laid
        ).at(check)
        yield from self.rack_tools(tools)
        label = texts("puzzle.hint", count=hints_left)
        yield Button(label, self._hint, icon="hint", enabled=self._can_hint).at(hint)
        yield Button(texts("puzzle.give_up"), self.give_up, enabled=is_ready).at(give_up)
        yield from legend_card(self.app, room, self.tile_set)

    def _passages(self) -> Iterator[Passage]:
        texts, theme, attempt = self.texts, self.theme, self.attempt
        if not self.exercise:
            yield texts("puzzle.loading"), BODY, theme.muted
        elif attempt.is_solved:
            yield texts(f"puzzle.solved.{len(attempt.tries)}"), HEADING, theme.good
            yield from self._meaning
        elif attempt.is_over:
            best = self.exercise.answers[0]
            yield texts("puzzle.answer", move=name_move(best), points=best.score), STRONG, None
            yield from self._meaning
        else:
            if refusal := self.board_input.refusal:
                yield texts.explain(refusal), STRONG, theme.bad
            else:
                yield self._remark or (self.task(), STRONG, None)
            hints = hints_for(self.exercise.answers[0], texts)[: attempt.hints]
            yield from ((hint, BODY, theme.accent) for hint in hints)
            if not hints and not attempt.tries:
                yield texts("puzzle.how"), SMALL, theme.muted

    def _draw_try(self, index: int, canvas: Canvas, rect: FRect) -> None:
        theme, room = canvas.theme, inset(rect, 10, 0)
        if index >= len(self.attempt.tries) or not self.exercise:
            canvas.box(rect, theme.page, 7)
            canvas.text(self.texts(f"puzzle.try.{index + 1}"), room, SMALL, theme.muted)
            return
        tried = self.attempt.tries[index]
        colour = theme.good if tried.is_right else theme.tiles[2]
        canvas.box(rect, faded(colour, 0.14), 7)
        if self.shows_marks:
            earned = marks(tried, self.exercise.answers[0].score)
            for number, mark in enumerate(columns(cut_right(room, 19 * MARKS - 3), MARKS, 3)):
                canvas.box(centred(mark, 16, 16), colour if number < earned else theme.line, 4)
        else:
            canvas.icon(
                "check" if tried.is_right else "close", cut_right(room, 18).center, colour, 18
            )
        canvas.text(str(tried.score), cut_right(room, 50), STRONG, align="right")
        canvas.text(tried.move, room, STRONG)

    def _laid(self, exercise: Exercise) -> Scored:
        return score_placement(exercise.view.board, self.board_input.draft.placement, self.tile_set)

    def _check(self) -> None:
        """A move that the rules refuse, or one that was tried before, costs no try."""
        if not self.exercise or not self._lexicon:
            return
        try:
            move = self._laid(self.exercise)
            if move not in self.exercise.answers:  # Those hold even if the word list has changed.
                check_words(move, self._lexicon)
        except IllegalMove as refusal:
            self.board_input.refuse(refusal)
            return
        is_right = self.exercise.accepts(move)
        tried = Try(name_move(move), move.score, is_right)
        remark = self.texts("puzzle.tried") if tried in self.attempt.tries else self.remark_on(move)
        self._remark = remark, STRONG, None
        self._show(self.take_step(lambda attempt: attempt.tried(tried)), move if is_right else None)
        if is_right and self.attempt.is_solved:
            self._celebration = Celebration(self.app, move)
            self._celebration.name = self.texts("puzzle.cheer", count=move.score)
            self.app.play_sound("won")
        else:
            self.app.play_sound("over" if self.attempt.is_over else "move")

    def _hint(self) -> None:
        self._show(self.take_step(Attempt.hinted))

    def give_up(self) -> None:
        self._show(self.take_step(Attempt.given_up))

    def _show(self, attempt: Attempt, found: Scored | None = None) -> None:
        assert self.exercise is not None
        board, best, before = self.board_input, self.exercise.answers[0], self.attempt
        self.attempt = attempt
        board.marked = best.words[0].squares if attempt.hints > 1 and not attempt.is_over else ()
        if attempt.is_over:
            shown = found or best
            board.change(board.draft.with_move(shown.tiles))
            word = shown.words[0].text
            self._meaning = describe_word(word, self.tile_set.language, self.texts, self.theme)
            self.focus = None
        elif attempt.tries != before.tries:
            board.recall()
