"""Building a word list in another process.

A thread would not do: sorting millions of words holds the interpreter, and so the window, for
seconds, and a thread cannot be cancelled.
"""

import multiprocessing
import signal
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.words.lexicon import Progress

T = TypeVar("T")


class JobTrouble(Reason):
    STOPPED = "wordlists.job_stopped"


class WordJob(Generic[T]):
    """Runs `work(progress)`, which must be picklable, and never waits for it."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.done_share = 0.0
        context = multiprocessing.get_context("spawn")
        self._news, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(work, theirs), daemon=True)
        try:
            self._process.start()
        except OSError:
            raise Problem(JobTrouble.STOPPED) from None
        finally:
            theirs.close()  # Or the pipe would stay open after the process has died.

    def poll(self) -> T | None:
        """Return the result if it has come, or raise the job's Problem."""
        try:
            while self._news.poll():
                news: float | Problem | T = self._news.recv()
                if isinstance(news, Problem):
                    raise news
                if not isinstance(news, float):
                    return news
                self.done_share = news
        except (EOFError, OSError):
            raise Problem(JobTrouble.STOPPED) from None
        return None

    def close(self) -> None:
        """Stop the job if it still runs. Lists are stored whole or not at all, so that is safe."""
        self._process.terminate()
        self._news.close()


def _run(work: Callable[[Progress], object], news: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to act on.
    try:
        news.send(work(lambda done: news.send(float(done))))
    except Problem as problem:
        news.send(problem)
    except (MemoryError, BrokenPipeError):
        pass  # The window, if it is still there, sees the pipe close.
