"""Choosing a move without a search: by its score, the tiles that it keeps and what it opens."""

from stavrolexo.core.engine.data.engine_data import POINT, EngineData, LookupTables
from stavrolexo.core.engine.data.racks import count_tiles, select_tiles
from stavrolexo.core.engine.data.squares import ACROSS_LINES, ALL_LINES
from stavrolexo.core.engine.jit.bits import count_bits
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, copy_record
from stavrolexo.core.engine.movegen.chances import chance_after_turn, chance_by_ending
from stavrolexo.core.engine.movegen.generator import find_placements
from stavrolexo.core.engine.movegen.grades import EVERYDAY, RARE
from stavrolexo.core.engine.movegen.last_leaves import (
    UNPLAYABLE,
    plan_for_rival,
    read_scores,
    value_last_leaves,
)
from stavrolexo.core.engine.movegen.position import Position, lead, rack_points, roll
from stavrolexo.core.engine.movegen.shortlist import (
    OFF_BOARD,
    admit,
    clear_shortlist,
    sort_best_first,
)
from stavrolexo.core.engine.movegen.subsets import (
    Subsets,
    is_first_choice,
    list_subsets,
    take_rack,
    value_leaves,
)
from stavrolexo.core.engine.movegen.workspace import NO_TARGET, MovePolicy, Search
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import RACK_SIZE

# With the bag empty, not going out costs about this much beside the tiles that are left.
_TEMPO_POINTS = 10


@entry
def find_moves(
    data: EngineData, position: Position, policy: MovePolicy, search: Search, moves: Array
) -> int:
    """Fill `moves` with the best moves for the seat on turn, best first, and return how many.

    There is always one: with no placement to be had, it is a pass.
    """
    subsets, tables = search.subsets, data.tables
    copy_record(search.policy, policy)
    search.values_openings = False
    search.opening_max = 0
    if policy.reads_board and not position.bag_size:
        _plan_endgame(data, position, search, moves)
    else:
        take_rack(tables, subsets, position.racks[position.on_turn])
        if policy.values_leaves and position.bag_size:
            value_leaves(tables, subsets)
        elif policy.values_leaves:
            _value_last_leaves(subsets, rack_points(tables, position.racks[1 - position.on_turn]))
        if policy.reads_board:
            search.values_openings, search.opening_max = True, tables.opening_max
    list_subsets(data, subsets)
    search.target_score = _pick_target(tables, position, policy)
    search.census.placements = search.census.score_sum = 0
    clear_shortlist(search.shortlist)

    idle_turns_left = IDLE_TURNS_MAX - position.idle_turns
    ending = chance_by_ending(tables, position, search) if idle_turns_left <= 2 else 1.0
    # The last idle turn replaces nothing, and the one before it lets the other end the game.
    if policy.values_leaves and idle_turns_left > 1 and ending > 0.5:
        _offer_replacements(search, moves, position.bag_size)
    lines = ALL_LINES if position.grid.tile_count or policy.takes_census else ACROSS_LINES
    would_throw_lead = idle_turns_left == 1 and ending < 1 and lead(position, position.on_turn) >= 0
    while True:
        find_placements(data, position.grid, search, moves, lines)
        if search.shortlist.length or not _try_harder(search.policy, would_throw_lead):
            break
    if not search.shortlist.length:
        replaced = min(subsets.tile_count, position.bag_size) if idle_turns_left > 1 else 0
        _offer_pass(search, moves, (1 << replaced) - 1)
    sort_best_first(search.shortlist, moves)
    if idle_turns_left == 1 and policy.tiles_min == 1 and not policy.takes_census:
        _end_game_if_better(tables, position, search, moves, ending)
    return search.shortlist.length


@kernel
def _pick_target(tables: LookupTables, position: Position, policy: MovePolicy) -> int:
    """A score to aim at this turn. As with people, most are modest and a few are far higher."""
    if not policy.usual_score:
        return NO_TARGET
    first, second = 400 + roll(position, 1201), 400 + roll(position, 1201)
    return policy.usual_score * tables.score_percent * first * second // 100_000_000


@kernel
def _try_harder(policy: MovePolicy, any_word: bool) -> bool:
    """An easy level that finds no move thinks of more words. Return whether there are more."""
    if not policy.usual_score or policy.grade_max >= (RARE if any_word else EVERYDAY):
        return False
    if policy.tiles_max == RACK_SIZE:
        policy.grade_max = policy.grade_max + 1 if policy.grade_max < EVERYDAY else RARE
    policy.tiles_max = RACK_SIZE
    return True


@kernel
def _value_last_leaves(subsets: Subsets, other_points: int) -> None:
    """Whoever goes out gains what the other holds, and the other loses it too."""
    subsets.leave[0] = 2 * other_points * POINT
    for kept in range(1, subsets.whole + 1):
        subsets.leave[kept] = -(2 * subsets.points[kept] + _TEMPO_POINTS) * POINT


@kernel
def _plan_endgame(data: EngineData, position: Position, search: Search, moves: Array) -> None:
    """Take the rack, and value its leaves by what both sides could play next."""
    subsets = search.subsets
    search.recording, search.target_score, search.shortlist.floor = True, NO_TARGET, 0
    for seat in (1 - position.on_turn, position.on_turn):
        take_rack(data.tables, subsets, position.racks[seat])
        for kept in range(subsets.whole + 1):
            subsets.leave[kept] = -UNPLAYABLE * POINT
        list_subsets(data, subsets)
        find_placements(data, position.grid, search, moves, ALL_LINES)
        read_scores(subsets, search.scores[0])
        if seat != position.on_turn:
            plan_for_rival(subsets, search.scores[0], search.rival)
    value_last_leaves(subsets, search.scores[0], search.rival, search.scores[1])
    search.recording = False


@kernel
def _end_game_if_better(
    tables: LookupTables, position: Position, search: Search, moves: Array, ending: float
) -> None:
    """Put the last idle turn first if it is likelier to win than the best move."""
    best, ahead = moves[0], lead(position, position.on_turn)
    if best.square == OFF_BOARD:
        return
    if best.kept or position.bag_size:
        bag_size = max(position.bag_size - count_tiles(best.tiles), 0)
        worth = best.equity if search.policy.reads_board else best.score * POINT
        playing_on = chance_after_turn(tables, ahead * POINT + worth, bag_size)
    else:
        ahead += best.score + 2 * rack_points(tables, position.racks[1 - position.on_turn])
        playing_on = ((ahead > 0) + (ahead >= 0)) / 2
    if ending > playing_on:
        search.shortlist.length = min(search.shortlist.length + 1, len(moves))
        for place in range(search.shortlist.length - 1, 0, -1):
            copy_record(moves[place], moves[place - 1])
        best.square = OFF_BOARD
        best.tiles = best.score = best.opening = 0
        best.kept = search.subsets.rack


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
    move.square, move.score, move.opening, move.equity = OFF_BOARD, 0, 0, subsets.leave[kept]
    move.tiles, move.kept = select_tiles(subsets.rack, replaced), select_tiles(subsets.rack, kept)
    admit(search.shortlist, moves)
