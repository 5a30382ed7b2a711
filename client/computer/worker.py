"""The far end of `Computer`: a process that holds a `Player` and answers one question at a time."""

import multiprocessing
import os
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Any, Protocol

from stavrolexo.core.analysis.advice import Ranking
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import Action, View
from stavrolexo.core.words.lexicon import Lexicon


class Line(Protocol):
    """One end of a pipe, whose class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def close(self) -> None: ...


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


class _Mind:
    def __init__(self, setup: Setup) -> None:
        from stavrolexo.core.engine.player import Player  # Only the worker pays for numba.

        self._player = Player(setup.tile_set, setup.lexicon, setup.cache, threads=setup.threads)
        self._player.prepare(setup.level)
        self._studying: Thread | None = None
        self._knows_master = setup.level is Level.MASTER

    def answer(self, question: Choose | Rank) -> Action | Ranking:
        if isinstance(question, Rank):
            return self._player.rank(question.view, question.count, question.played)
        level, deadline = question.level, time.monotonic() + question.seconds
        if level is Level.MASTER and not self._learn_master_within(question.seconds):
            level = Level.EXPERT  # A good move in time is better than a lost turn.
        seconds = max(deadline - time.monotonic(), 0)
        return self._player.choose(question.view, level, seconds, question.seed)

    def _learn_master_within(self, seconds: float) -> bool:
        if self._knows_master:
            return True
        if self._studying is None:
            self._studying = Thread(target=self._player.prepare, args=(Level.MASTER,), daemon=True)
            self._studying.start()
        self._studying.join(seconds)
        return not self._studying.is_alive()


def work(line: Line) -> None:
    """Answer a `Setup`, then questions, until the line closes or the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    Thread(target=_leave_with_parent, daemon=True).start()
    mind: _Mind | None = None
    with suppress(EOFError, OSError):
        while True:
            question = line.recv()
            answer: object = None
            try:
                if mind is None:
                    mind = _Mind(question)
                else:
                    answer = mind.answer(question)
            except Problem as problem:
                answer = problem
            except Exception as error:  # Told to the player in one line, not as a traceback.
                answer = RuntimeError(f"{type(error).__name__}: {error}")
            line.send(answer)


def _leave_with_parent() -> None:
    """A parent that is killed cannot dismiss its worker, which may be deep in compiling."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
