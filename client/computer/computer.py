"""The computer player as the rest of the program sees it: a process that answers with futures.

Compiling and thinking happen in a worker, so they never hold up a frame or the connection, and
importing this module does not import numba. A worker that dies is replaced and asked again.
"""

import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, Self

from stavrolexo.client.computer.worker import (
    STOP_CHECK_SECONDS,
    Choose,
    Judge,
    Rank,
    Setup,
    Stop,
    work,
)
from stavrolexo.client.storage.home import cache_folder
from stavrolexo.client.storage.log_file import Mishap, unexpected
from stavrolexo.client.workers import Pipe, Worker
from stavrolexo.core.analysis.advice import Ranking
from stavrolexo.core.analysis.judgement import Judgement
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
    STOPPED = "analysis.stopped"


_Question = Choose | Rank | Judge


def never() -> bool:
    return False


@dataclass(frozen=True)
class _Request:
    question: Callable[[], _Question]  # Worded when it is sent, to tell the time that is left.
    answer: Future[Any]
    stop: Callable[[], bool] | None


class Computer:
    def __init__(
        self,
        tile_set: TileSet,
        lexicon: Lexicon,
        level: Level = Level.EXPERT,
        *,
        lazy: bool = False,
        patient: bool = False,
    ) -> None:
        """Start a worker and have it prepare `level`. Other levels can still be asked for.

        A `lazy` one waits for the first question, which may never come. A `patient` one waits for
        code to be compiled, where another gives its first answers slowly without it.
        """
        self.tile_set, self.lexicon = tile_set, lexicon
        self._lazy = lazy
        self._move: Future[Action] | None = None  # The latest that was asked for.
        spare_cores = min(max((os.cpu_count() or 1) - 1, 1), _THREADS_MAX)
        self._setup = Setup(tile_set, lexicon, level, cache_folder(), spare_cores, patient)
        self._requests: SimpleQueue[_Request | None] = SimpleQueue()
        self._lock = Lock()  # Keeps `close` from missing a worker or a request that is on its way.
        self._closed = False
        self._ready = False
        self._worker: Worker | None = None
        self._thread = Thread(target=self._serve_requests, name="computer", daemon=True)
        self._thread.start()

    @property
    def ready(self) -> bool:
        """False while a question would have to wait for a worker to start."""
        return self._ready

    @property
    def worker_id(self) -> int | None:
        """The worker's process id, while there is one."""
        worker = self._worker
        return worker.process_id if worker else None

    def choose(self, view: View, level: Level, seconds: float, seed: int) -> Future[Action]:
        """Ask for a move. The `seconds` that the master may think are counted from now."""
        deadline = time.monotonic() + seconds
        move = self._ask(lambda: Choose(view, level, max(deadline - time.monotonic(), 0), seed))
        self._move = move
        return move

    def rank(self, view: View, count: int, played: Action | None = None) -> Future[Ranking]:
        return self._ask(lambda: Rank(view, count, played))

    def judge(
        self,
        view: View,
        count: int,
        played: Action | None = None,
        seconds: float = 0,
        stop: Callable[[], bool] = never,
        *,
        by_clock: bool = False,
    ) -> Future[Judgement]:
        """With `seconds`, the endgame is searched or the moves simulated, for at most that long.

        Unless `by_clock`, they stand for the work that a usual core does in that time, so that a
        slow or busy computer gives the same answer.
        It fails with `ComputerTrouble.STOPPED` once `stop()` is true, or a move is asked for.
        """

        def gives_way() -> bool:
            return stop() or bool(self._move and not self._move.done())

        return self._ask(
            lambda: Judge(view, count, played, seconds, by_clock), gives_way if seconds else None
        )

    def close(self) -> None:
        """Stop the worker. Questions that are still open fail with `ComputerTrouble.CLOSED`."""
        with self._lock:
            self._closed = True
            self._requests.put(None)
            if self._worker:
                self._worker.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._thread.join()

    def _ask(
        self, question: Callable[[], _Question], stop: Callable[[], bool] | None = None
    ) -> Future[Any]:
        answer: Future[Any] = Future()
        with self._lock:
            if self._closed:
                answer.set_exception(Problem(ComputerTrouble.CLOSED))
            else:
                self._requests.put(_Request(question, answer, stop))
        return answer

    def _serve_requests(self) -> None:
        if not self._lazy:
            with suppress(Problem):  # The first question will meet the same trouble, and report it.
                self._with_worker(lambda pipe: None)
        while request := self._requests.get():
            if request.answer.set_running_or_notify_cancel():
                self._run(request)
        self._stop_worker()

    def _run(self, request: _Request) -> None:
        try:
            request.answer.set_result(
                self._with_worker(lambda pipe: _call(pipe, request.question(), request.stop))
            )
        except Problem as problem:
            request.answer.set_exception(problem)

    def _with_worker(self, task: Callable[[Pipe], object]) -> object:
        cause = ""
        try:
            for _ in range(_ATTEMPTS):
                try:
                    return task(self._worker.pipe if self._worker else self._start_worker())
                except (EOFError, OSError) as error:
                    exit_code = self._stop_worker()
                    cause = str(error) if exit_code is None else f"exit {exit_code}"
            if self._closed:
                raise Problem(ComputerTrouble.CLOSED)
            raise Problem(ComputerTrouble.FAILED, cause=cause)
        except Problem:
            raise
        except Exception as error:  # Our own bug, but whoever asked must not wait for ever.
            raise Problem(ComputerTrouble.FAILED, cause=unexpected(error)) from None
        finally:
            self._ready = True  # Nothing more is being waited for, whatever the outcome.

    def _start_worker(self) -> Pipe:
        self._ready = False
        with self._lock:
            if self._closed:
                raise Problem(ComputerTrouble.CLOSED)
            self._worker = Worker(work)
            pipe = self._worker.pipe
        try:
            _call(pipe, self._setup)
        except Problem:
            self._stop_worker()
            raise
        self._ready = True
        return pipe

    def _stop_worker(self) -> int | None:
        with self._lock:
            worker, self._worker = self._worker, None
        return worker.stop() if worker else None


def _call(
    pipe: Pipe, question: Setup | _Question, stop: Callable[[], bool] | None = None
) -> object:
    pipe.send(question)
    while stop and not pipe.poll():
        if stop():
            pipe.send(Stop())
            break
        time.sleep(STOP_CHECK_SECONDS)
    answer = pipe.recv()
    if stop and answer is None:
        raise Problem(ComputerTrouble.STOPPED)
    if isinstance(answer, Problem):
        is_our_fault = answer.reason is Mishap.UNEXPECTED
        raise Problem(ComputerTrouble.FAILED, cause=answer) if is_our_fault else answer
    return answer


def think(computer: Computer, view: View, level: Level, left_ms: int | None) -> Future[Action]:
    """Ask for a move, in time for a clock that has `left_ms` to run."""
    seconds = THINKING_SECONDS
    if left_ms is not None:
        seconds = min(seconds, max(0, left_ms) / 1000 * SHARE_OF_CLOCK)
    return computer.choose(view, level, seconds, secrets.randbits(31))
