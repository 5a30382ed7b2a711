"""Choosing a move without looking ahead: by its score, and by the tiles that it keeps."""

from stavrolexo.core.engine.data.engine_data import POINT, EngineData, LookupTables
from stavrolexo.core.engine.data.racks import select_tiles
from stavrolexo.core.engine.jit.bits import count_bits
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, copy_record
from stavrolexo.core.engine.movegen.generator import find_placements
from stavrolexo.core.engine.movegen.position import Position, lead, rack_points, roll
from stavrolexo.core.engine.movegen.shortlist import (
    OFF_BOARD,
    admit,
    clear_shortlist,
    sort_best_first,
)
from stavrolexo.core.engine.movegen.subsets import Subsets, is_first_choice, take_rack, value_leaves
from stavrolexo.core.engine.movegen.workspace import NO_TARGET, MovePolicy, Search
from stavrolexo.core.rules.game import IDLE_TURNS_MAX

# With the bag empty, not going out costs about this much beside the tiles that are left.
_TEMPO_POINTS = 10


@entry
def find_moves(
    data: EngineData, position: Position, policy: MovePolicy, search: Search, moves: Array
) -> int:
    """Fill `moves` with the best moves for the seat on turn, best first, and return how many.

    There is always one: with no placement to be had, it is a pass.
    """
    subsets = search.subsets
    copy_record(search.policy, policy)
    search.target_score = _pick_target(data.tables, position, policy)
    search.census.placements = search.census.score_sum = 0
    clear_shortlist(search.shortlist)
    take_rack(data.tables, subsets, position.racks[position.on_turn])
    if policy.values_leaves and position.bag_size:
        value_leaves(data.tables, subsets)
        if position.idle_turns + 1 < IDLE_TURNS_MAX or lead(position, position.on_turn) > 0:
            _offer_replacements(search, moves, position.bag_size)
    elif policy.values_leaves:
        _value_last_leaves(subsets, rack_points(data.tables, position.racks[1 - position.on_turn]))
    find_placements(data, position.grid, search, moves)
    if not search.shortlist.length:
        _offer_pass(search, moves, (1 << min(subsets.tile_count, position.bag_size)) - 1)
    sort_best_first(search.shortlist, moves)
    return search.shortlist.length


@kernel
def _pick_target(tables: LookupTables, position: Position, policy: MovePolicy) -> int:
    """A score to aim at this turn. As with people, most are modest and a few are far higher."""
    if not policy.usual_score:
        return NO_TARGET
    first, second = 400 + roll(position, 1201), 400 + roll(position, 1201)
    return policy.usual_score * tables.score_percent * first * second // 100_000_000


@kernel
def _value_last_leaves(subsets: Subsets, other_points: int) -> None:
    """Whoever goes out gains what the other holds, and the other loses it too."""
    subsets.leave[0] = 2 * other_points * POINT
    for kept in range(1, subsets.whole + 1):
        subsets.leave[kept] = -(2 * subsets.points[kept] + _TEMPO_POINTS) * POINT


@kernel
def _offer_replacements(search: Search, moves: Array, bag_size: int) -> None:
    subsets = search.subsets
    for replaced in range(1, subsets.whole + 1):
        if (
            subsets.leave[subsets.whole ^ replaced] > search.shortlist.floor
            and count_bits(replaced) <= bag_size
            and is_first_choice(subsets, replaced)
        ):
            _offer_pass(search, moves, replaced)


@kernel
def _offer_pass(search: Search, moves: Array, replaced: int) -> None:
    subsets, move = search.subsets, search.shortlist.newcomer
    kept = subsets.whole ^ replaced
    move.square, move.score, move.equity = OFF_BOARD, 0, subsets.leave[kept]
    move.tiles, move.kept = select_tiles(subsets.rack, replaced), select_tiles(subsets.rack, kept)
    admit(search.shortlist, moves)
