"""Playing candidate moves on for a few turns against racks that the opponent might hold."""

import math

from stavrolexo.core.engine.data.engine_data import POINT, EngineData
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, copy_record
from stavrolexo.core.engine.movegen.position import Position, deal_again, lead, make_move
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.rules.tiles import RACK_SIZE

PLIES = 2

# The chance of winning is a logistic curve of the lead, which flattens with the tiles to come.
# The first two numbers fit the expert's games against itself in `el` and `en`.
_MOVE_ADVANTAGE = 20.0
_VARIANCE_A_TILE = 34.0
_VARIANCE_AT_THE_END = 30.0  # Playouts misjudge endgames by a few points.
_CHANCE_A_POINT = 1e-4  # So that points still matter when the game is won or lost.


class RolloutWorkspace(Struct):
    """One thread's room to work in."""

    rival: MovePolicy
    dealt: Position
    position: Position
    search: Search
    searches: int
    called_off: int  # Set by another thread when time is up.


@entry
def play_out(
    data: EngineData,
    start: Position,
    candidates: Array,
    seeds: Array,
    workspace: RolloutWorkspace,
    reply: Array,
    outcomes: Array,
) -> None:
    """Fill `outcomes[seed, candidate]`. Every candidate meets the same racks and the same bag."""
    for trial in range(len(seeds)):
        copy_record(workspace.dealt, start)
        deal_again(workspace.dealt, 1 - start.on_turn, seeds[trial])
        for index in range(len(candidates)):
            if workspace.called_off:
                return
            outcomes[trial, index] = _play_on(data, workspace, candidates[index], reply)


@kernel
def _play_on(data: EngineData, workspace: RolloutWorkspace, candidate: Move, reply: Array) -> float:
    """Return the chance that the candidate wins, judged from one way that the game could go."""
    position, seat = workspace.position, workspace.dealt.on_turn
    copy_record(position, workspace.dealt)
    make_move(data, position, candidate)
    plies = leaves = 0
    # Leaves say little about the last few turns, so those are played to the end.
    while not position.over and (plies < PLIES or position.bag_size < RACK_SIZE):
        find_moves(data, position, workspace.rival, workspace.search, reply)
        leave = reply[0].equity - reply[0].score * POINT
        leaves += leave if position.on_turn == seat else -leave
        make_move(data, position, reply[0])
        plies += 1
    workspace.searches += max(plies, 1)
    if position.over:
        return _chance(float(lead(position, seat)), _VARIANCE_AT_THE_END)
    ahead = lead(position, seat) + leaves / POINT - _MOVE_ADVANTAGE
    return _chance(ahead, _VARIANCE_A_TILE * (position.bag_size + 2 * RACK_SIZE))


@kernel
def _chance(ahead: float, variance: float) -> float:
    return 0.5 + 0.5 * math.tanh(ahead / (2 * math.sqrt(variance))) + ahead * _CHANCE_A_POINT
