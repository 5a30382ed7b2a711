"""Picking among the best-looking moves by playing them out, and dropping the weak ones early."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from stavrolexo.core.engine.budget import Budget
from stavrolexo.core.engine.kit import Kit
from stavrolexo.core.engine.playouts import Playroom, play_out
from stavrolexo.core.engine.shortlist import Move
from stavrolexo.core.engine.structs import Array, new, new_array
from stavrolexo.core.engine.styles import RIVAL
from stavrolexo.core.engine.table import Table

_TRIALS_A_ROUND = 16  # For each thread.
_TRIALS_MIN = 32  # Fewer than this say less than the static order does.
_BEHIND_ERRORS = 2.5  # A candidate this many standard errors behind the leader is dropped.


def simulate(kit: Kit, table: Table, candidates: Array, budget: Budget) -> int:
    """Return the index of the candidate most likely to win. They come best first, by equity."""
    chance = Random(int(table.luck))
    rooms = [new(Playroom) for _ in range(budget.threads)]
    alive = np.arange(len(candidates))
    outcomes = np.zeros((0, len(candidates)))

    def run(room: Playroom, seeds: Array) -> Array:
        room.rival = RIVAL
        found = np.zeros((len(seeds), len(alive)))
        play_out(kit, table, candidates[alive], seeds, room, new_array(Move, 1), found)
        return found

    spent = 0.0
    with ThreadPoolExecutor(budget.threads) as pool:
        while len(alive) > 1 and spent < 1 and not budget.time_is_up():
            seeds = np.array([chance.getrandbits(63) for _ in range(_TRIALS_A_ROUND * len(rooms))])
            outcomes = np.vstack([outcomes, *pool.map(run, rooms, np.split(seeds, len(rooms)))])
            spent = sum(room.searches for room in rooms) / budget.searches
            if len(outcomes) >= _TRIALS_MIN:
                staying = _contenders(outcomes, _field_size(len(candidates), spent))
                alive, outcomes = alive[staying], outcomes[:, staying]
    return int(alive[outcomes.mean(axis=0).argmax()]) if len(outcomes) >= _TRIALS_MIN else 0


def _field_size(starters: int, spent: float) -> int:
    """The field shrinks by a steady ratio, to two as the budget runs out."""
    return max(2, round(starters * (2 / starters) ** spent))


def _contenders(outcomes: Array, most: int) -> Array:
    """The columns that may yet be best. Trials are paired, so most of the luck cancels."""
    means = outcomes.mean(axis=0)
    leader = means.argmax()
    errors = (outcomes - outcomes[:, [leader]]).std(axis=0) / np.sqrt(len(outcomes))
    close = means[leader] - means < _BEHIND_ERRORS * errors
    close[leader] = True
    order = np.argsort(-means, kind="stable")
    return np.sort(order[close[order]][:most])
