"""The far end of `Computer`: a process that holds a `Player` and answers one question at a time."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stavrolexo.client.storage.log_file import unexpected
from stavrolexo.client.workers import Pipe
from stavrolexo.core.analysis.advice import Ranking
from stavrolexo.core.analysis.judgement import Judgement
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import Action, View
from stavrolexo.core.words.lexicon import Lexicon

STOP_CHECK_SECONDS = 0.02


@dataclass(frozen=True)
class Setup:
    tile_set: TileSet
    lexicon: Lexicon
    level: Level
    cache: Path
    threads: int
    is_patient: bool = False


@dataclass(frozen=True)
class Choose:
    view: View
    level: Level
    seconds: float
    seed: int


@dataclass(frozen=True)
class Rank:
    view: View
    count: int
    played: Action | None


@dataclass(frozen=True)
class Judge:
    view: View
    count: int
    played: Action | None
    seconds: float
    by_clock: bool


class Stop:
    """Sent while a `Judge` is being answered, to have None at once. It gets no answer itself."""


class _Engine:
    def __init__(self, setup: Setup) -> None:
        # Only the worker pays for numba.
        from stavrolexo.client.computer.preparation import Preparation
        from stavrolexo.core.engine.player import Player

        self._player = Player(setup.tile_set, setup.lexicon, setup.cache, threads=setup.threads)
        self._code = Preparation(self._player, setup.level, is_patient=setup.is_patient)

    def answer(
        self, question: Choose | Rank | Judge, stop: Callable[[], bool]
    ) -> Action | Ranking | Judgement | None:
        if isinstance(question, Judge):
            return self._judge(question, stop)
        if isinstance(question, Choose):
            return self._choose(question)
        with self._code.meanwhile():
            return self._player.rank(question.view, question.count, question.played)

    def _choose(self, question: Choose) -> Action:
        level, deadline = question.level, time.monotonic() + question.seconds
        if level is Level.MASTER and not self._code.is_ready_within(level, question.seconds):
            level = Level.EXPERT  # A good move in time is better than a lost turn.
        seconds = max(deadline - time.monotonic(), 0)
        with self._code.meanwhile():
            return self._player.choose(question.view, level, seconds, question.seed)

    def _judge(self, question: Judge, stop: Callable[[], bool]) -> Judgement | None:
        while question.seconds and not self._code.is_ready_within(Level.MASTER, STOP_CHECK_SECONDS):
            if stop():
                return None
        asked = question.view, question.count, question.played, question.seconds
        with self._code.meanwhile():
            judgement = self._player.judge(*asked, stop=stop, reproducible=not question.by_clock)
        return None if stop() else judgement


def work(pipe: Pipe) -> None:
    """Answer a `Setup`, then questions, until the pipe closes."""
    engine: _Engine | None = None
    with suppress(EOFError, OSError):
        while True:
            question = pipe.recv()
            if isinstance(question, Stop):
                continue
            answer: object = None
            try:
                if engine is None:
                    engine = _Engine(question)
                else:
                    answer = engine.answer(question, pipe.poll)
            except Problem as problem:
                answer = problem
            except Exception as error:
                answer = unexpected(error)
            pipe.send(answer)
