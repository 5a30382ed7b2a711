"""The master's choice: simulation while tiles are hidden, and a search once they are not."""

from typing import cast

import numpy as np

from stavrolexo.core.engine.codebook import pack
from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.data.squares import CENTRE
from stavrolexo.core.engine.jit.memory import release_memory
from stavrolexo.core.engine.jit.structs import copy_of, new, new_array
from stavrolexo.core.engine.movegen.chances import chance_by_ending
from stavrolexo.core.engine.movegen.openings import opening_worth
from stavrolexo.core.engine.movegen.policies import POLICIES, RIVAL
from stavrolexo.core.engine.movegen.position import Position, make_move
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import Search
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.endgame import solve
from stavrolexo.core.engine.search.rollouts import find_regrets
from stavrolexo.core.engine.search.simulation import simulate
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import RACK_SIZE

_CANDIDATES = 24
# Near the end equity is a poor guide, since blocking and timing decide.
_CANDIDATES_NEAR_THE_END = 48


def master_move(data: EngineData, position: Position, budget: Budget) -> Move:
    """Choose for the seat on turn. `position` comes from a view, so it gives no secret away."""
    policy = POLICIES[Level.MASTER]
    if not position.bag_size:
        return solve(data, position, policy, budget).move
    moves = new_array(Move, candidate_count(position))
    candidates = moves[: find_moves(data, position, policy, new(Search), moves)]
    chosen = simulate(data, position, candidates, budget) if len(candidates) > 1 else 0
    return cast(Move, candidates[chosen])


def candidate_count(position: Position) -> int:
    return _CANDIDATES_NEAR_THE_END if position.bag_size < 2 * RACK_SIZE else _CANDIDATES


def compile_master(data: EngineData, position: Position) -> None:
    """Reach every entry that the master or a judgement calls. The board must be empty."""
    position, moves = copy_of(position), new_array(Move, 1)
    position.bag[0], position.bag_size = 1, 1
    position.racks[:] = pack([1]), pack([1] * RACK_SIZE)
    find_moves(data, position, RIVAL, new(Search), moves)
    simulate(data, position, moves, Budget(searches=2))
    release_memory()
    nothing = np.zeros(0, np.int64)
    find_regrets(data, position, moves[0], nothing, RIVAL, new(Search), moves, nothing)
    chance_by_ending(data.tables, position, new(Search))
    opening_worth(data, position.grid, CENTRE, 1, new(Search).openings)
    position.bag_size = 0
    make_move(data, position, master_move(data, position, Budget(searches=1)))
    release_memory()
