"""The move generator: fill slots from the rack, best bound first, until no bound is good enough."""

from stavrolexo.core.engine.data.engine_data import POINT, EngineData, LookupTables
from stavrolexo.core.engine.data.gaddag import COMPLETE, TURN, follow, letters_after, root
from stavrolexo.core.engine.data.racks import BLANK, LETTER, select_tiles
from stavrolexo.core.engine.data.squares import LINE, LINES
from stavrolexo.core.engine.jit.bits import lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.grades import OFFENSIVE, forms_known_words
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid
from stavrolexo.core.engine.movegen.shortlist import admit
from stavrolexo.core.engine.movegen.slots import BUCKETS, NO_SLOT, Slot, bucket_of, find_slots
from stavrolexo.core.engine.movegen.subsets import (
    ANY,
    HOPELESS,
    WORDS,
    Subsets,
    list_subsets,
    may_form_word,
)
from stavrolexo.core.engine.movegen.workspace import Branch, Search, SpellingPath

OPEN = -1


@kernel
def find_placements(data: EngineData, grid: Grid, search: Search, moves: Array) -> None:
    """Put the best placements on the shortlist. The rack is taken and its leaves are valued."""
    policy, found = search.policy, search.found
    list_subsets(data, search.subsets)
    lines = LINES if grid.tile_count or policy.takes_census else LINE
    find_slots(data.tables, grid, search.subsets, found, lines)
    bucket = BUCKETS - 1
    while bucket >= bucket_of(_floor(search)):
        index = found.buckets[bucket]
        while index != NO_SLOT:
            slot = found.slots[index]
            index = slot.next_in_bucket
            if policy.tiles_min <= slot.tile_count <= policy.tiles_max:
                usable = _promising_tiles(data, search.subsets, slot, _floor(search))
                if usable:
                    _plan_path(data.tables, grid, slot, search.path)
                    _fill_slot(data, grid, search, moves, usable, slot.fixed_points)
        bucket -= 1


@kernel
def _floor(search: Search) -> int:
    return HOPELESS if search.policy.takes_census else search.shortlist.floor


@kernel
def _promising_tiles(data: EngineData, subsets: Subsets, slot: Slot, floor: int) -> int:
    """Return the tiles of every subset that may both spell a word here and beat the floor."""
    kind = ANY if slot.end - slot.start > slot.tile_count else WORDS
    usable = 0
    for index in range(subsets.listed_count[kind, slot.tile_count]):
        subset = subsets.listed[kind, slot.tile_count, index]
        extra = min(slot.extra_points, slot.extra_counts * subsets.top_value[subset])
        points = slot.fixed_points + slot.word_premium * subsets.points[subset] + extra
        bound = points * POINT + subsets.leave[subsets.whole ^ subset]
        if bound > floor and may_form_word(data, subsets, subset, slot.board_key):
            usable |= subset
    return usable


@kernel
def _plan_path(tables: LookupTables, grid: Grid, slot: Slot, path: SpellingPath) -> None:
    pivot = _tightest_square(grid, slot)
    turn = pivot - slot.start + 1
    path.given[turn] = TURN
    path.length = turn if pivot + 1 == slot.end else slot.end - slot.start + 1
    shift = 0
    for square in range(slot.start, slot.end):
        step = pivot - square if square <= pivot else square - slot.start + 1
        if grid.tiles[square]:
            path.given[step] = grid.tiles[square] & LETTER
            continue
        if not shift:
            path.first_empty = square
        times = slot.word_premium
        if grid.cross_points[square] != NO_CROSS_WORD:
            times += tables.word_premiums[square]
        path.given[step] = OPEN
        path.fitting[step] = grid.cross_letters[square]
        path.weights[step] = times * tables.letter_premiums[square]
        path.shifts[step] = shift
        shift += 8


@kernel
def _tightest_square(grid: Grid, slot: Slot) -> int:
    """Where to begin spelling: the end of the first letters already down, or else a cross word."""
    tightest = slot.start
    for square in range(slot.start, slot.end):
        if grid.tiles[square] and not grid.tiles[square + 1]:
            return square
        if grid.cross_points[square] != NO_CROSS_WORD:
            tightest = square
    return tightest


@kernel
def _fill_slot(
    data: EngineData, grid: Grid, search: Search, moves: Array, usable: int, fixed: int
) -> None:
    """Offer every word that the `usable` tiles spell along the path."""
    graph, path, subsets, branches = data.graph, search.path, search.subsets, search.branches
    _set_branch(branches[0], 0, root(graph), usable, 0, fixed)
    waiting = 1
    while waiting:
        waiting -= 1
        branch = branches[waiting]
        step, arc, unused = branch.step, branch.arc, branch.unused
        tiles, score = branch.tiles, branch.score
        while step < path.length and path.given[step] != OPEN:
            arc = follow(graph, arc, path.given[step])
            step += 1
        if step == path.length:
            if arc & COMPLETE:
                _offer(data, grid, search, moves, usable ^ unused, tiles, score)
            continue
        untried = letters_after(graph, arc) & path.fitting[step] & subsets.letters[unused]
        while untried:
            letter = lowest_bit(untried)
            untried ^= 1 << letter
            onward = follow(graph, arc, letter)
            for tile in (letter, BLANK):
                places = subsets.places[tile] & unused
                if places:
                    laid = tiles | ((tile | letter) << path.shifts[step])
                    gained = score + data.tables.values[tile] * path.weights[step]
                    rest = unused ^ (places & -places)
                    _set_branch(branches[waiting], step + 1, onward, rest, laid, gained)
                    waiting += 1


@kernel
def _set_branch(branch: Branch, step: int, arc: int, unused: int, tiles: int, score: int) -> None:
    branch.step, branch.arc, branch.unused = step, arc, unused
    branch.tiles, branch.score = tiles, score


@kernel
def _offer(
    data: EngineData, grid: Grid, search: Search, moves: Array, used: int, tiles: int, score: int
) -> None:
    policy, subsets, square = search.policy, search.subsets, search.path.first_empty
    search.census.placements += 1
    search.census.score_sum += score
    kept = subsets.whole ^ used
    equity = min(score, 2 * search.target_score - score) * POINT + subsets.leave[kept]
    if equity <= search.shortlist.floor:
        return
    if policy.grade_max < OFFENSIVE and not forms_known_words(
        data.grades, grid, square, tiles, policy.grade_max
    ):
        return
    move = search.shortlist.newcomer
    move.square, move.tiles, move.kept = square, tiles, select_tiles(subsets.rack, kept)
    move.score, move.equity = score, equity
    admit(search.shortlist, moves)
