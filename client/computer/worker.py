"""The far end of `Computer`: a process that holds a `Player` and answers one question at a time."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from stavrolexo.client.storage.log_file import unexpected
from stavrolexo.client.workers import Pipe
from stavrolexo.core.analysis.advice import Ranking
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import Action, View
from stavrolexo.core.words.lexicon import Lexicon


@dataclass(frozen=True)
class Setup:
    tile_set: TileSet
    lexicon: Lexicon
    level: Level
    cache: Path
    threads: int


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


class _Engine:
    def __init__(self, setup: Setup) -> None:
        from stavrolexo.core.engine.player import Player  # Only the worker pays for numba.

        self._player = Player(setup.tile_set, setup.lexicon, setup.cache, threads=setup.threads)
        self._player.prepare(setup.level)
        self._compiling: Thread | None = None
        self._has_master = setup.level is Level.MASTER

    def answer(self, question: Choose | Rank) -> Action | Ranking:
        if isinstance(question, Rank):
            return self._player.rank(question.view, question.count, question.played)
        level, deadline = question.level, time.monotonic() + question.seconds
        if level is Level.MASTER and not self._compile_master_within(question.seconds):
            level = Level.EXPERT  # A good move in time is better than a lost turn.
        seconds = max(deadline - time.monotonic(), 0)
        return self._player.choose(question.view, level, seconds, question.seed)

    def _compile_master_within(self, seconds: float) -> bool:
        if self._has_master:
            return True
        if self._compiling is None:
            self._compiling = Thread(target=self._player.prepare, args=(Level.MASTER,), daemon=True)
            self._compiling.start()
        self._compiling.join(seconds)
        return not self._compiling.is_alive()


def work(pipe: Pipe) -> None:
    """Answer a `Setup`, then questions, until the pipe closes."""
    engine: _Engine | None = None
    with suppress(EOFError, OSError):
        while True:
            question = pipe.recv()
            answer: object = None
            try:
                if engine is None:
                    engine = _Engine(question)
                else:
                    answer = engine.answer(question)
            except Problem as problem:
                answer = problem
            except Exception as error:
                answer = unexpected(error)
            pipe.send(answer)
