"""How long the master may think."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any

_SEARCHES_A_SECOND = 20_000  # About what one core does.
_CLOCK_CHECK_SECONDS = 0.02


@dataclass(frozen=True)
class Budget:
    """Work is counted in searches for moves, so a budget without a deadline is reproducible."""

    searches: int
    time_is_up: Callable[[], bool] = lambda: False
    threads: int = 1

    def outlasts(self, jobs: Collection[Future[Any]]) -> bool:
        """Wait for the jobs. Return False as soon as time is up, with some still running."""
        while wait(jobs, _CLOCK_CHECK_SECONDS).not_done:
            if self.time_is_up():
                return False
        return True


def searches_in(seconds: float) -> int:
    return max(1, round(seconds * _SEARCHES_A_SECOND))
