"""How the candidates of a simulation stand, from their outcomes so far."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from stavrolexo.core.analysis.judgement import CHANCE_A_POINT
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.search.rollouts import CHANCE, ENDGAME_SPREAD, POINTS

_BEHIND_ERRORS = 3.0  # A candidate this many standard errors behind the leader is dropped.


@dataclass
class Standings:
    """Each candidate that is still running has a column."""

    indices: Array  # Of the candidates.
    outcomes: Array  # By deal, column, and CHANCE or POINTS.
    deals: Array
    weights: Array  # Of the deals.
    glances: Array  # The outcome that each candidate's equity foretells.
    glance_trials: int  # How many deals that is as good as.
    is_complete: bool = False  # Whether every possible deal is among them.

    def add(self, deals: Array, weights: Array, outcomes: Array) -> None:
        self.deals = np.concatenate([self.deals, deals])
        self.weights = np.concatenate([self.weights, weights])
        self.outcomes = np.concatenate([self.outcomes, outcomes])

    def means(self) -> Array:
        """While the deals are few, the gaps that equity foretells steady those that they show."""
        seen = np.average(self.outcomes, axis=0, weights=self.weights)
        trust = self.glance_trials / (self.glance_trials + len(self.deals))
        surprise = self.glances - seen
        means = seen + (0 if self.is_complete else trust) * (surprise - surprise.mean(axis=0))
        means[:, CHANCE] = means[:, CHANCE].clip(0, 1)
        return np.asarray(means)

    def errors(self, column: int) -> Array:
        """The standard errors of the gaps to one column. Deals are shared, so most luck cancels."""
        shares = (self.weights / self.weights.sum())[:, None, None]
        if self.is_complete:  # No luck is left, but each deal's endgame may have been misjudged.
            doubts = self.outcomes * (1 - self.outcomes)
            doubts[..., POINTS] = ENDGAME_SPREAD**2
            variances = shares**2 * (doubts + doubts[:, [column]])
            variances[:, column] = 0
        else:
            gaps = self.outcomes - self.outcomes[:, [column]]
            variances = (shares * (gaps - (shares * gaps).sum(axis=0))) ** 2
        return np.asarray(np.sqrt(variances.sum(axis=0)))

    def order(self) -> Array:
        """The columns, best first."""
        return np.argsort(-_merit(self.means()), kind="stable")

    def narrow(self, least: int, most: int, pinned: Collection[int]) -> None:
        """Keep the `least` best, the pinned, and of the `most` best those that may yet be first."""
        merits, order = _merit(self.means()), self.order()
        is_close = merits[order[0]] - merits < _BEHIND_ERRORS * _merit(self.errors(order[0]))
        staying = np.isin(self.indices, list(pinned))
        staying[order[:least]] = staying[order[is_close[order]][:most]] = True
        self.indices, self.glances = self.indices[staying], self.glances[staying]
        self.outcomes = self.outcomes[:, staying]


def _merit(outcomes: Array) -> Array:
    return outcomes[..., CHANCE] + CHANCE_A_POINT * outcomes[..., POINTS]
