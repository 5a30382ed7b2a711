"""The computer player as the rest of the program sees it: a process that answers with futures.

Compiling and thinking happen in a worker, so they never hold up a frame or the connection, and
importing this module does not import numba. A worker that dies is replaced and asked again.
"""

import multiprocessing
import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, Self

from stavrolexo.client.computer.worker import Choose, Line, Rank, Setup, work
from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.analysis.advice import Ranking
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import Action, View
from stavrolexo.core.words.lexicon import Lexicon

THINKING_SECONDS = 3.0
_ATTEMPTS = 3
_THREADS_MAX = 8
SHARE_OF_CLOCK = 0.25


class ComputerTrouble(Reason):
    FAILED = "computer.failed"
    CLOSED = "computer.closed"


@dataclass(frozen=True)
class _Errand:
    question: Callable[[], Choose | Rank]  # Worded when it is sent, to tell the time that is left.
    answer: Future[Any]


class Computer:
    def __init__(self, tile_set: TileSet, lexicon: Lexicon, level: Level = Level.EXPERT) -> None:
        """Start a worker and have it prepare `level`. Other levels can still be asked for."""
        spare_cores = min(max((os.cpu_count() or 1) - 1, 1), _THREADS_MAX)
        self._setup = Setup(tile_set, lexicon, level, cache_folder(), spare_cores)
        self._errands: SimpleQueue[_Errand | None] = SimpleQueue()
        self._lock = Lock()  # Keeps `close` from missing a worker or an errand that is on its way.
        self._closed = False
        self._ready = False
        self._worker: BaseProcess | None = None
        self._line: Line | None = None
        self._keeper = Thread(target=self._run_errands, name="computer", daemon=True)
        self._keeper.start()

    @property
    def ready(self) -> bool:
        """False while a question would have to wait for a worker to start or compile."""
        return self._ready

    @property
    def worker_id(self) -> int | None:
        """The worker's process id, while there is one."""
        worker = self._worker
        return worker.pid if worker else None

    def choose(self, view: View, level: Level, seconds: float, seed: int) -> Future[Action]:
        """Ask for a move. The `seconds` that the master may think are counted from now."""
        deadline = time.monotonic() + seconds
        return self._ask(lambda: Choose(view, level, max(deadline - time.monotonic(), 0), seed))

    def rank(self, view: View, count: int, played: Action | None = None) -> Future[Ranking]:
        return self._ask(lambda: Rank(view, count, played))

    def close(self) -> None:
        """Stop the worker. Questions that are still open fail with `ComputerTrouble.CLOSED`."""
        with self._lock:
            self._closed = True
            self._errands.put(None)
            if self._worker:
                self._worker.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._keeper.join()

    def _ask(self, question: Callable[[], Choose | Rank]) -> Future[Any]:
        answer: Future[Any] = Future()
        with self._lock:
            if self._closed:
                answer.set_exception(Problem(ComputerTrouble.CLOSED))
            else:
                self._errands.put(_Errand(question, answer))
        return answer

    def _run_errands(self) -> None:
        with suppress(Problem):  # The first question will meet the same trouble, and report it.
            self._with_worker(lambda line: None)
        while errand := self._errands.get():
            if errand.answer.set_running_or_notify_cancel():
                self._run(errand)
        self._dismiss_worker()

    def _run(self, errand: _Errand) -> None:
        try:
            errand.answer.set_result(self._with_worker(lambda line: _call(line, errand.question())))
        except Problem as problem:
            errand.answer.set_exception(problem)

    def _with_worker(self, task: Callable[[Line], object]) -> object:
        cause = ""
        try:
            for _ in range(_ATTEMPTS):
                try:
                    return task(self._line or self._hire_worker())
                except (EOFError, OSError) as error:
                    exit_code = self._dismiss_worker()
                    cause = str(error) if exit_code is None else f"exit {exit_code}"
            if self._closed:
                raise Problem(ComputerTrouble.CLOSED)
            raise Problem(ComputerTrouble.FAILED, cause=cause)
        finally:
            self._ready = True  # Nothing more is being waited for, whatever the outcome.

    def _hire_worker(self) -> Line:
        self._ready = False
        context = multiprocessing.get_context("spawn")
        with self._lock:
            if self._closed:
                raise Problem(ComputerTrouble.CLOSED)
            line, far_end = context.Pipe()
            with far_end:
                worker = context.Process(target=work, args=(far_end,), daemon=True)
                worker.start()
            self._worker, self._line = worker, line
        try:
            _call(line, self._setup)
        except Problem:
            self._dismiss_worker()
            raise
        self._ready = True
        return line

    def _dismiss_worker(self) -> int | None:
        with self._lock:
            worker, line = self._worker, self._line
            self._worker = self._line = None
        if worker is None or line is None:
            return None
        worker.kill()
        worker.join()
        line.close()
        return worker.exitcode


def _call(line: Line, question: Setup | Choose | Rank) -> object:
    line.send(question)
    answer = line.recv()
    if isinstance(answer, Problem):
        raise answer
    if isinstance(answer, Exception):
        raise Problem(ComputerTrouble.FAILED, cause=str(answer))
    return answer


def think(computer: Computer, view: View, level: Level, left_ms: int | None) -> Future[Action]:
    """Ask for a move, in time for a clock that has `left_ms` to run."""
    seconds = THINKING_SECONDS
    if left_ms is not None:
        seconds = min(seconds, max(0, left_ms) / 1000 * SHARE_OF_CLOCK)
    return computer.choose(view, level, seconds, secrets.randbits(31))
