"""Playing candidate moves on for a few turns against racks that the opponent might hold."""

import math

from stavrolexo.core.engine.data.engine_data import POINT, EngineData
from stavrolexo.core.engine.data.racks import BLANK, with_tile
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, copy_record
from stavrolexo.core.engine.movegen.chances import chance_after_turn
from stavrolexo.core.engine.movegen.openings import opening_worth
from stavrolexo.core.engine.movegen.position import Position, lead, make_move
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.subsets import subset_of
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import RACK_SIZE

PLIES = 2  # In the same time, four or six choose no better.
ENDGAME_SPREAD = 4.5  # In points: how far an endgame of static moves may mislead.

# What one playout gives: the chance of winning, and the points added to the lead.
CHANCE, POINTS = 0, 1


class RolloutWorkspace(Struct):
    """One thread's room to work in."""

    rival: MovePolicy
    endgame_rival: MovePolicy
    position: Position
    search: Search
    stops_at_endgame: int  # If set, a playout leaves `position` as the bag runs out.
    searches: int
    called_off: int  # Set by another thread when time is up.


@entry
def play_out(
    data: EngineData,
    start: Position,
    candidates: Array,
    deals: Array,
    workspace: RolloutWorkspace,
    reply: Array,
    outcomes: Array,
) -> None:
    """Fill `outcomes[deal, candidate]`. Every candidate meets the same racks and the same bag."""
    for trial in range(len(deals)):
        for index in range(len(candidates)):
            if workspace.called_off:
                return
            copy_record(workspace.position, start)
            _deal(workspace.position, deals[trial])
            _play_on(data, workspace, candidates[index], reply, outcomes[trial, index])


@kernel
def _deal(position: Position, tiles: Array) -> None:
    rack = 0
    for place in range(RACK_SIZE):
        rack = with_tile(rack, tiles[place])
    for place in range(position.bag_size):
        position.bag[place] = tiles[RACK_SIZE + place]
    position.racks[1 - position.on_turn] = rack
    position.luck ^= rack


@kernel
def _play_on(
    data: EngineData, workspace: RolloutWorkspace, candidate: Move, reply: Array, outcome: Array
) -> None:
    """Judge the candidate from one way that the game could go."""
    position, seat = workspace.position, workspace.position.on_turn
    lead_before = lead(position, seat)
    make_move(data, position, candidate)
    plies = to_come = 0
    workspace.searches += position.over
    # Leaves say little about the last few turns, so those are played to the end.
    while not position.over and (plies < PLIES or position.bag_size < RACK_SIZE):
        if workspace.stops_at_endgame and not position.bag_size:
            return
        policy = workspace.rival if position.bag_size else workspace.endgame_rival
        find_moves(data, position, policy, workspace.search, reply)
        worth = reply[0].equity - reply[0].score * POINT
        # What the other side's move opened has shown by now in the answer to it.
        to_come += worth if position.on_turn == seat else reply[0].opening - worth
        workspace.searches += 1 + (policy.reads_board and not position.bag_size)
        make_move(data, position, reply[0])
        plies += 1
    ahead = lead(position, seat) * POINT
    if not position.over:
        ahead += to_come + data.tables.usual_leave  # The table allows for that much already.
        outcome[CHANCE] = chance_after_turn(data.tables, ahead, position.bag_size)
    elif plies and position.idle_turns < IDLE_TURNS_MAX:
        outcome[CHANCE] = 0.5 + 0.5 * math.tanh(ahead / (2 * POINT * ENDGAME_SPREAD))
    else:
        outcome[CHANCE] = ((ahead > 0) + (ahead >= 0)) / 2
    outcome[POINTS] = ahead / POINT - lead_before


@entry
def find_regrets(
    data: EngineData,
    position: Position,
    move: Move,
    leaves: Array,
    policy: MovePolicy,
    search: Search,
    best: Array,
    regrets: Array,
) -> None:
    """For each leave that `move` might have kept, how much better the best move would have been."""
    worth = move.score * POINT
    worth += opening_worth(data, position.grid, move.square, move.tiles, search.openings)
    for index in range(len(leaves)):
        rack, tiles = leaves[index], move.tiles
        while tiles:
            rack = with_tile(rack, min(tiles & 0xFF, BLANK))
            tiles >>= 8
        position.racks[position.on_turn] = rack
        find_moves(data, position, policy, search, best)
        leave = search.subsets.leave[subset_of(search.subsets, leaves[index])]
        regrets[index] = best[0].equity - worth - leave
