"""Analyses a game in the background, and hands each answer to the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games.game_file import BadGameFile, GameFile, words_for
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.analysis.advice import Ranking
from stavrolexo.core.analysis.turns import Question, TurnAnalysis, judge, questions
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon

BEST_MOVES = 12


class Analyst:
    def __init__(self, app: App, game: GameFile, words: str | None) -> None:
        self.questions = {each.index: each for each in questions(game.transcript)}
        self.turns: dict[int, TurnAnalysis] = {}
        self.lexicon: Lexicon | None = None
        self.has_other_words = False
        self.problem: Problem | None = None
        self._app, self._tile_set = app, game.transcript.tile_set
        self._computer: Computer | None = None
        self._is_closed = False
        if not game.may_analyse:
            self.problem = Problem(BadGameFile.STILL_IN_PLAY)
        elif self.questions:
            app.in_background(partial(words_for, game, words), self._start, self._fail)

    @property
    def is_working(self) -> bool:
        return not self.problem and len(self.turns) < len(self.questions)

    def ask(self, question: Question, done: Callable[[TurnAnalysis], object]) -> None:
        assert self._computer is not None
        answer = self._computer.rank(question.view, BEST_MOVES, question.played)
        deliver = partial(self._deliver, question, answer, done)
        answer.add_done_callback(lambda _: self._app.call_soon(deliver))

    def close(self) -> None:
        self._is_closed = True
        if self._computer:
            self._computer.close()

    def _start(self, words: tuple[Lexicon, bool]) -> None:
        if not self._is_closed:
            self.lexicon, self.has_other_words = words
            self._computer = Computer(self._tile_set, self.lexicon)
            for question in self.questions.values():
                self.ask(question, self._keep)

    def _deliver(
        self, question: Question, answer: Future[Ranking], done: Callable[[TurnAnalysis], object]
    ) -> None:
        try:
            done(judge(question, answer.result()))
        except Problem as problem:
            self._fail(problem)

    def _keep(self, turn: TurnAnalysis) -> None:
        self.turns[turn.question.index] = turn

    def _fail(self, problem: Problem) -> None:
        self.problem = problem
        self.close()
