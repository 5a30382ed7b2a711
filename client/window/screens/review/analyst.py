"""Analyses turns in the background, and hands each answer to the window's thread."""

from collections.abc import Callable, Iterable
from functools import partial
from queue import SimpleQueue

from stavrolexo.client.computer.coach import Coach
from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games.game_file import BadGameFile, GameFile, words_for
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.analysis.turns import Question, TurnAnalysis, questions
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon

Listener = Callable[[TurnAnalysis], object]


class BackgroundAnalysis:
    """What is kept comes first, then a quick answer for the rest, then each of those refined."""

    def __init__(self, app: App, asked: Iterable[Question], seconds: float | None = None) -> None:
        self.questions = {each.index: each for each in asked}
        self.turns: dict[int, TurnAnalysis] = {}
        self.finished: set[int] = set()  # The turns whose answer will not change.
        self.shown = 0  # The turn on the screen, which goes ahead of the others.
        self.lexicon: Lexicon | None = None
        self.has_other_words = False
        self.problem: Problem | None = None
        self._app, self._seconds = app, seconds
        self._attempts: SimpleQueue[tuple[Question, Listener] | None] = SimpleQueue()
        self._computer: Computer | None = None
        self._is_closed = False

    @property
    def is_working(self) -> bool:
        return not self.problem and len(self.finished) < len(self.questions)

    def start(self, find_words: Callable[[], tuple[Lexicon, bool]]) -> None:
        """`find_words` gives the word list, and whether it only stands in for the right one."""
        self._app.in_background(find_words, self._start, self._fail)

    def ask(self, question: Question, done: Listener) -> None:
        """Judge one more move, ahead of everything else."""
        self._attempts.put((question, done))

    def close(self) -> None:
        self._is_closed = True
        self._attempts.put(None)
        if self._computer:
            self._computer.close()

    def _start(self, words: tuple[Lexicon, bool]) -> None:
        self.lexicon, self.has_other_words = words
        if self.questions and not self._is_closed:
            tile_set = next(iter(self.questions.values())).view.tile_set
            self._computer = Computer(tile_set, self.lexicon, lazy=True)
            coach = Coach(self._computer, seconds=self._seconds)
            self._app.in_background(partial(self._work, coach), lambda _: None, self._fail)

    def _work(self, coach: Coach) -> None:
        waiting = self._first_look(coach)
        while True:
            if waiting and self._attempts.empty():
                self._refine_one(coach, waiting)
            elif attempt := self._attempts.get():
                question, done = attempt
                self._app.call_soon(partial(done, coach.refined(question)))
            else:
                return

    def _first_look(self, coach: Coach) -> list[int]:
        """Return the turns that are left to refine, the likeliest mistakes first."""
        new, costs = [], {}
        for question in self.questions.values():
            if turn := coach.kept(question):
                self._publish(turn, is_final=True)
            else:
                new.append(question)
        for question in new:
            turn, can_refine = coach.quick(question), coach.seconds_for(question) > 0
            self._publish(turn, is_final=not can_refine)
            if can_refine:
                costs[question.index] = turn.cost
        return sorted(costs, key=lambda index: -costs[index])

    def _refine_one(self, coach: Coach, waiting: list[int]) -> None:
        shown = self.shown
        index = shown if shown in waiting else waiting[0]

        def gives_way() -> bool:
            now = self.shown
            return not self._attempts.empty() or (now != index and now in waiting)

        if turn := coach.refined_unless(self.questions[index], gives_way):
            self._publish(turn, is_final=True)
            waiting.remove(index)

    def _publish(self, turn: TurnAnalysis, *, is_final: bool) -> None:
        def keep() -> None:
            self.turns[turn.question.index] = turn
            if is_final:
                self.finished.add(turn.question.index)

        self._app.call_soon(keep)

    def _fail(self, problem: Problem) -> None:
        self.problem = problem
        self.close()


class Analyst(BackgroundAnalysis):
    """Of a whole game."""

    def __init__(self, app: App, game: GameFile, words: str | None) -> None:
        super().__init__(app, questions(game.transcript))
        if not game.may_analyse:
            self.problem = Problem(BadGameFile.STILL_IN_PLAY)
        else:
            self.start(partial(words_for, game, words))
