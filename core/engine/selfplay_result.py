"""The outcome of a match between two levels, played in pairs of games on the same bag."""

import math
import statistics
from dataclasses import dataclass

Scores = tuple[int, int]


@dataclass(frozen=True)
class SelfPlayResult:
    games: tuple[Scores, ...]  # The first level's score comes first. Games 2n and 2n+1 are a pair.

    @property
    def wins(self) -> tuple[int, int]:
        return sum(a > b for a, b in self.games), sum(b > a for a, b in self.games)

    @property
    def draws(self) -> int:
        return len(self.games) - sum(self.wins)

    @property
    def mean_scores(self) -> tuple[float, float]:
        first, second = zip(*self.games, strict=True)
        return statistics.fmean(first), statistics.fmean(second)

    @property
    def share(self) -> float:
        """The first level's share of the games, with a draw as half."""
        return (self.wins[0] + self.draws / 2) / len(self.games)

    @property
    def margin(self) -> float:
        """Half the width of the share's 95% interval. A pair is one trial: its games share luck."""
        points = [(a > b) + (a == b) / 2 for a, b in self.games]
        pairs = [statistics.fmean(points[at : at + 2]) for at in range(0, len(points), 2)]
        # One pair won and one lost are added, so that a clean sweep does not claim certainty.
        return 1.96 * statistics.stdev([*pairs, 0, 1]) / math.sqrt(len(pairs))
