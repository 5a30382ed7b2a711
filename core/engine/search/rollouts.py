"""Playing candidate moves on for a few turns against racks that the opponent might hold."""

import math

from stavrolexo.core.engine.data.engine_data import POINT, EngineData
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, copy_record
from stavrolexo.core.engine.movegen.chances import chance_after_turn
from stavrolexo.core.engine.movegen.position import Position, deal_again, lead, make_move
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.rules.tiles import RACK_SIZE

PLIES = 2

_ENDGAME_SPREAD = 5.5  # Playouts misjudge endgames by a few points.
_USUAL_LEAVE = 0

# What one playout gives: the chance of winning, and the points added to the lead.
CHANCE, POINTS = 0, 1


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
            _play_on(data, workspace, candidates[index], reply, outcomes[trial, index])


@kernel
def _play_on(
    data: EngineData, workspace: RolloutWorkspace, candidate: Move, reply: Array, outcome: Array
) -> None:
    """Judge the candidate from one way that the game could go."""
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
    ahead = lead(position, seat) * POINT
    if not position.over:
        ahead += leaves
        outcome[CHANCE] = chance_after_turn(data.tables, ahead + _USUAL_LEAVE, position.bag_size)
    elif plies:
        outcome[CHANCE] = 0.5 + 0.5 * math.tanh(ahead / (2 * POINT * _ENDGAME_SPREAD))
    else:
        outcome[CHANCE] = ((ahead > 0) + (ahead >= 0)) / 2
    outcome[POINTS] = ahead / POINT - lead(workspace.dealt, seat)
