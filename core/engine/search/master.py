"""The master's choice: simulation while tiles are hidden, and a search once they are not."""

from typing import cast

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.structs import new, new_array
from stavrolexo.core.engine.movegen.policies import POLICIES
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import Search
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.endgame import solve
from stavrolexo.core.engine.search.simulation import simulate
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import RACK_SIZE

_CANDIDATES = 24
# Near the end equity is a poor guide, since blocking and timing decide.
_CANDIDATES_NEAR_THE_END = 60


def master_move(data: EngineData, position: Position, budget: Budget) -> Move:
    """Choose for the seat on turn. `position` comes from a view, so it gives no secret away."""
    policy = POLICIES[Level.MASTER]
    if not position.bag_size:
        return solve(data, position, policy, budget).move
    moves = new_array(Move, candidate_count(position))
    candidates = moves[: find_moves(data, position, policy, new(Search), moves)]
    return cast(Move, candidates[simulate(data, position, candidates, budget)])


def candidate_count(position: Position) -> int:
    return _CANDIDATES_NEAR_THE_END if position.bag_size < 2 * RACK_SIZE else _CANDIDATES
