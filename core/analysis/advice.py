"""What the engine reports about a position. Reading these needs no compiled code."""

from dataclasses import dataclass

from stavrolexo.core.rules.view import Action


@dataclass(frozen=True)
class RankedMove:
    action: Action
    score: int
    equity: float  # The score plus the worth of the tiles kept, in points.
    leave: str


@dataclass(frozen=True)
class Ranking:
    """`best` is never empty: when nothing can be laid it holds a pass."""

    best: tuple[RankedMove, ...]
    played: RankedMove | None
    bingo: RankedMove | None  # The highest-scoring play of all seven tiles.


@dataclass(frozen=True)
class Survey:
    """Every legal placement in a position, counted, and the highest-scoring few."""

    placements: int
    score_sum: int
    top: tuple[RankedMove, ...]

    @property
    def best_score(self) -> int:
        return self.top[0].score if self.top else 0


@dataclass(frozen=True)
class Solution:
    """The best move found with the bag empty, and what it adds to the mover's lead by the end."""

    action: Action
    gain: int
    exact: bool  # False when time ran out before every line was followed to its end.
