"""Picking among the best-looking moves by playing them out, and dropping the weak ones early."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple

import numpy as np

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.structs import Array, new, new_array
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.rollouts import CHANCE, POINTS, RolloutWorkspace, play_out

_TRIALS_A_ROUND = 16  # For each thread.
_TRIALS_MIN = 32  # Fewer than this say less than the static order does.
_BEHIND_ERRORS = 3.0  # A candidate this many standard errors behind the leader is dropped.
_CHANCE_A_POINT = 1e-4


class Comparison(NamedTuple):
    """The candidates that lasted, best first, and their `outcomes[trial, place]`."""

    order: Array
    outcomes: Array


def simulate(data: EngineData, position: Position, candidates: Array, budget: Budget) -> int:
    """Return the index of the candidate most likely to win. They come best first, by equity."""
    comparison = compare(data, position, candidates, budget)
    return int(comparison.order[0]) if comparison else 0


def compare(
    data: EngineData,
    position: Position,
    candidates: Array,
    budget: Budget,
    wanted: int = 1,
    pinned: Collection[int] = (),
) -> Comparison | None:
    """Race the candidates, keeping the `wanted` best and the `pinned` ones to the end.

    Returns None if the budget gave too few trials to tell.
    """
    alive = np.arange(len(candidates))
    outcomes = np.zeros((0, len(candidates), 2))
    with ThreadPoolExecutor(budget.threads) as pool:
        runner = _TrialRunner(data, position, budget, pool)
        while runner.spent < 1 and not budget.time_is_up():
            if len(alive) == 1 and len(outcomes) >= _TRIALS_MIN:
                break
            outcomes = np.vstack([outcomes, *runner.play_round(candidates[alive])])
            if len(outcomes) >= _TRIALS_MIN:
                most = _field_size(len(candidates), runner.spent)
                staying = _contenders(merit(outcomes), wanted, most) | np.isin(alive, list(pinned))
                alive, outcomes = alive[staying], outcomes[:, staying]
    if len(outcomes) < _TRIALS_MIN:
        return None
    order = np.argsort(-merit(outcomes).mean(axis=0), kind="stable")
    return Comparison(alive[order], outcomes[:, order])


def merit(outcomes: Array) -> Array:
    """What is compared: the chance of winning, and points for when the game is won or lost."""
    return outcomes[..., CHANCE] + _CHANCE_A_POINT * outcomes[..., POINTS]


class _TrialRunner:
    """The threads that play the trials."""

    def __init__(
        self, data: EngineData, position: Position, budget: Budget, pool: ThreadPoolExecutor
    ) -> None:
        self._data, self._position, self._budget, self._pool = data, position, budget, pool
        self._chance = Random(int(position.luck))
        self._workspaces = [new(RolloutWorkspace) for _ in range(budget.threads)]
        for workspace in self._workspaces:
            workspace.rival = RIVAL

    @property
    def spent(self) -> float:
        """The share of the budget that is gone."""
        return self._budget.spent(sum(workspace.searches for workspace in self._workspaces))

    def play_round(self, candidates: Array) -> list[Array]:
        """Return each thread's outcomes, or none at all if time ran out on the way."""
        jobs = [
            self._pool.submit(self._play, workspace, candidates, self._seeds())
            for workspace in self._workspaces
        ]
        if self._budget.outlasts(jobs):
            return [job.result() for job in jobs]
        for workspace in self._workspaces:
            workspace.called_off = True
        return []

    def _seeds(self) -> Array:
        return np.array([self._chance.getrandbits(63) for _ in range(_TRIALS_A_ROUND)], np.int64)

    def _play(self, workspace: RolloutWorkspace, candidates: Array, seeds: Array) -> Array:
        outcomes = np.zeros((len(seeds), len(candidates), 2))
        play_out(
            self._data, self._position, candidates, seeds, workspace, new_array(Move, 1), outcomes
        )
        return outcomes


def _field_size(starters: int, spent: float) -> int:
    """The field shrinks by a steady ratio, to two as the budget runs out."""
    return max(2, round(starters * (2 / starters) ** spent))


def _contenders(merits: Array, least: int, most: int) -> Array:
    """Which columns may yet be best. Trials are paired, so most of the luck cancels."""
    means = merits.mean(axis=0)
    order = np.argsort(-means, kind="stable")
    errors = (merits - merits[:, order[:1]]).std(axis=0) / np.sqrt(len(merits))
    close = means[order[0]] - means < _BEHIND_ERRORS * errors
    staying = np.zeros(len(means), bool)
    staying[order[close[order]][:most]] = staying[order[:least]] = True
    return staying
