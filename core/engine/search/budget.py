"""How long a search may take."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from typing import Any

_SEARCHES_A_SECOND = 20_000  # About what one core does.
_CLOCK_CHECK_SECONDS = 0.02
_FASTEST_CORE = 4  # Beside that one. It ends a search whose clock has stopped.


@dataclass(frozen=True)
class Budget:
    """Work is counted in searches for moves, so a budget without a deadline is reproducible."""

    searches: int
    time_is_up: Callable[[], bool] = lambda: False
    threads: int = 1
    time_spent: Callable[[], float] = lambda: 0.0  # As a share, when `time_is_up` last looked.
    headroom: int = 1  # How many times more `searches` are allowed than the time usually gives.

    @property
    def usual_searches(self) -> int:
        return self.searches // self.headroom

    def after(self, searches: int) -> "Budget":
        """What is left after so many searches."""
        return replace(self, searches=max(self.searches - searches, 1))

    def outlasts(self, jobs: Collection[Future[Any]]) -> bool:
        """Wait for the jobs. Return False as soon as time is up, with some still running."""
        while wait(jobs, _CLOCK_CHECK_SECONDS).not_done:
            if self.time_is_up():
                return False
        return True

    def spent(self, searches: int) -> float:
        """The share of the budget that is gone after so many searches."""
        return max(searches / self.searches, self.time_spent())


def searches_in(seconds: float) -> int:
    return max(1, round(seconds * _SEARCHES_A_SECOND))


def never() -> bool:
    return False


def timed_budget(
    seconds: float, threads: int, clock: Callable[[], float], stop: Callable[[], bool] = never
) -> Budget:
    """As much work as the machine does in `seconds`, or until `stop` says so."""
    started, elapsed = clock(), 0.0

    def time_is_up() -> bool:
        nonlocal elapsed
        elapsed = clock() - started
        return elapsed >= seconds or stop()

    def time_spent() -> float:
        return elapsed / seconds if seconds > 0 else 0.0

    searches = searches_in(seconds * threads) * _FASTEST_CORE
    return Budget(searches, time_is_up, threads, time_spent, _FASTEST_CORE)
