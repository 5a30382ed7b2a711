"""Building a word list in another process.

A thread would not do: sorting millions of words holds the interpreter, and so the window, for
seconds, and a thread cannot be cancelled.
"""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from stavrolexo.client.storage.log_file import unexpected
from stavrolexo.client.workers import Pipe, Worker
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.words.lexicon import Progress

T = TypeVar("T")


class JobTrouble(Reason):
    STOPPED = "wordlists.job_stopped"


class WordJob(Generic[T]):
    """Runs `work(progress)`, which must be picklable, and never waits for it."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.done_share = 0.0
        try:
            self._worker = Worker(partial(_run, work))
        except OSError:
            raise Problem(JobTrouble.STOPPED) from None

    def poll(self) -> T | None:
        """Return the result if it has come, or raise the job's Problem."""
        try:
            while self._worker.pipe.poll():
                news: float | Problem | T = self._worker.pipe.recv()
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
        self._worker.stop()


def _run(work: Callable[[Progress], object], news: Pipe) -> None:
    try:
        news.send(work(lambda done: news.send(float(done))))
    except Problem as problem:
        news.send(problem)
    except (MemoryError, BrokenPipeError):
        pass  # The window, if it is still there, sees the pipe close.
    except Exception as error:
        news.send(unexpected(error))
