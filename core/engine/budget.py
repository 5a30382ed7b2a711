"""How long the master may think."""

from collections.abc import Callable
from dataclasses import dataclass

_SEARCHES_A_SECOND = 20_000  # About what one core does.


@dataclass(frozen=True)
class Budget:
    """Work is counted in searches for moves, so a budget without a deadline is reproducible."""

    searches: int
    time_is_up: Callable[[], bool] = lambda: False
    threads: int = 1


def searches_in(seconds: float) -> int:
    return max(1, round(seconds * _SEARCHES_A_SECOND))
