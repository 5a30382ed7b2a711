"""The move generator: fill slots from the rack, best bound first, until no bound is good enough."""

from stavrolexo.core.engine.data.engine_data import POINT, Kit, Tables
from stavrolexo.core.engine.data.gaddag import COMPLETE, TURN, follow, letters_after, root
from stavrolexo.core.engine.data.racks import BLANK, LETTER, select_tiles
from stavrolexo.core.engine.data.squares import LINE, LINES
from stavrolexo.core.engine.jit.bits import lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.grades import OFFENSIVE, forms_known_words
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid
from stavrolexo.core.engine.movegen.shortlist import admit
from stavrolexo.core.engine.movegen.slots import NO_SLOT, SHELVES, Slot, find_slots, shelf_of
from stavrolexo.core.engine.movegen.subsets import (
    ANY,
    HOPELESS,
    WORDS,
    Subsets,
    list_subsets,
    may_form_word,
)
from stavrolexo.core.engine.movegen.workspace import Branch, Route, Search

OPEN = -1


@kernel
def find_placements(kit: Kit, grid: Grid, search: Search, moves: Array) -> None:
    """Put the best placements on the shortlist. The rack is taken and its leaves are valued."""
    style, found = search.style, search.found
    list_subsets(kit, search.subsets)
    lines = LINES if grid.tile_count or style.takes_census else LINE
    find_slots(kit.tables, grid, search.subsets, found, lines)
    shelf = SHELVES - 1
    while shelf >= shelf_of(_floor(search)):
        index = found.shelves[shelf]
        while index != NO_SLOT:
            slot = found.slots[index]
            index = slot.next_on_shelf
            if style.tiles_min <= slot.tile_count <= style.tiles_max:
                usable = _promising_tiles(kit, search.subsets, slot, _floor(search))
                if usable:
                    _plan_route(kit.tables, grid, slot, search.route)
                    _fill_slot(kit, grid, search, moves, usable, slot.fixed_points)
        shelf -= 1


@kernel
def _floor(search: Search) -> int:
    return HOPELESS if search.style.takes_census else search.shortlist.floor


@kernel
def _promising_tiles(kit: Kit, subsets: Subsets, slot: Slot, floor: int) -> int:
    """Return the tiles of every subset that may both spell a word here and beat the floor."""
    kind = ANY if slot.end - slot.start > slot.tile_count else WORDS
    usable = 0
    for index in range(subsets.listed_count[kind, slot.tile_count]):
        subset = subsets.listed[kind, slot.tile_count, index]
        extra = min(slot.extra_points, slot.extra_counts * subsets.top_value[subset])
        points = slot.fixed_points + slot.word_premium * subsets.points[subset] + extra
        bound = points * POINT + subsets.leave[subsets.whole ^ subset]
        if bound > floor and may_form_word(kit, subsets, subset, slot.board_key):
            usable |= subset
    return usable


@kernel
def _plan_route(tables: Tables, grid: Grid, slot: Slot, route: Route) -> None:
    pivot = _tightest_square(grid, slot)
    turn = pivot - slot.start + 1
    route.given[turn] = TURN
    route.length = turn if pivot + 1 == slot.end else slot.end - slot.start + 1
    shift = 0
    for square in range(slot.start, slot.end):
        step = pivot - square if square <= pivot else square - slot.start + 1
        if grid.tiles[square]:
            route.given[step] = grid.tiles[square] & LETTER
            continue
        if not shift:
            route.first_empty = square
        times = slot.word_premium
        if grid.cross_points[square] != NO_CROSS_WORD:
            times += tables.word_premiums[square]
        route.given[step] = OPEN
        route.fitting[step] = grid.cross_letters[square]
        route.weights[step] = times * tables.letter_premiums[square]
        route.shifts[step] = shift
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
def _fill_slot(kit: Kit, grid: Grid, search: Search, moves: Array, usable: int, fixed: int) -> None:
    """Offer every word that the `usable` tiles spell along the route."""
    graph, route, subsets, branches = kit.graph, search.route, search.subsets, search.branches
    _set_branch(branches[0], 0, root(graph), usable, 0, fixed)
    waiting = 1
    while waiting:
        waiting -= 1
        branch = branches[waiting]
        step, arc, unused = branch.step, branch.arc, branch.unused
        tiles, score = branch.tiles, branch.score
        while step < route.length and route.given[step] != OPEN:
            arc = follow(graph, arc, route.given[step])
            step += 1
        if step == route.length:
            if arc & COMPLETE:
                _offer(kit, grid, search, moves, usable ^ unused, tiles, score)
            continue
        untried = letters_after(graph, arc) & route.fitting[step] & subsets.letters[unused]
        while untried:
            letter = lowest_bit(untried)
            untried ^= 1 << letter
            onward = follow(graph, arc, letter)
            for tile in (letter, BLANK):
                places = subsets.places[tile] & unused
                if places:
                    laid = tiles | ((tile | letter) << route.shifts[step])
                    gained = score + kit.tables.values[tile] * route.weights[step]
                    rest = unused ^ (places & -places)
                    _set_branch(branches[waiting], step + 1, onward, rest, laid, gained)
                    waiting += 1


@kernel
def _set_branch(branch: Branch, step: int, arc: int, unused: int, tiles: int, score: int) -> None:
    branch.step, branch.arc, branch.unused = step, arc, unused
    branch.tiles, branch.score = tiles, score


@kernel
def _offer(
    kit: Kit, grid: Grid, search: Search, moves: Array, used: int, tiles: int, score: int
) -> None:
    style, subsets, square = search.style, search.subsets, search.route.first_empty
    search.census.placements += 1
    search.census.score_sum += score
    kept = subsets.whole ^ used
    equity = min(score, 2 * search.target_score - score) * POINT + subsets.leave[kept]
    if equity <= search.shortlist.floor:
        return
    if style.grade_max < OFFENSIVE and not forms_known_words(
        kit.grades, grid, square, tiles, style.grade_max
    ):
        return
    move = search.shortlist.newcomer
    move.square, move.tiles, move.kept = square, tiles, select_tiles(subsets.rack, kept)
    move.score, move.equity = score, equity
    admit(search.shortlist, moves)
