"""The placements of a rack in each line of the board, kept for as long as the line looks the same.

A move changes only a few lines, so most of an endgame's move generation is looking them up.
"""

from typing import NamedTuple

import numpy as np

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.data.squares import LINE, LINES
from stavrolexo.core.engine.jit.bits import lowest_bit, scramble
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import (
    Array,
    Short,
    Struct,
    Whole,
    array,
    copy_record,
    new,
    new_array,
)
from stavrolexo.core.engine.movegen.generator import find_placements
from stavrolexo.core.engine.movegen.grid import Grid
from stavrolexo.core.engine.movegen.policies import CENSUS
from stavrolexo.core.engine.movegen.shortlist import Move, clear_shortlist
from stavrolexo.core.engine.movegen.subsets import list_subsets, subset_of, take_rack
from stavrolexo.core.engine.movegen.workspace import NO_TARGET, Search

OUT_BONUS = 1 << 14  # Puts a move that goes out above any that does not.
_LINES_KEPT = 1 << 18
_OPTIONS_KEPT = 1 << 20
_LINE_OPTIONS_MAX = 1 << 14


class Option(Struct):
    """A move, in a third of the room."""

    tiles: int
    square: Short
    score: Short
    used: Short  # The subset of the rack.
    promise: Short  # How good it looks. The cache holds its score and twice the points it sheds.


class CachedLine(Struct):
    key: int
    first: Whole
    count: Whole


class KeyedGrid(Struct):
    grid: Grid
    line_keys: Array = array(np.int64, LINES)


class CacheState(Struct):
    searches: Array = array(Search, 2)  # One for each seat, since taking a rack is work too.
    options_used: int
    era: int  # Part of every key, so that the cache is emptied by counting it up.
    work: int
    overflowed: int  # Set once a list was too long to hold.


class LineCache(NamedTuple):
    state: CacheState
    lines: Array
    options: Array
    found: Array


def new_line_cache() -> LineCache:
    state = new(CacheState)
    for search in state.searches:
        search.policy, search.target_score = CENSUS, NO_TARGET
    lines, options = new_array(CachedLine, _LINES_KEPT), new_array(Option, _OPTIONS_KEPT)
    return LineCache(state, lines, options, new_array(Move, _LINE_OPTIONS_MAX))


@kernel
def renew_keys(board: KeyedGrid) -> None:
    grid = board.grid
    while grid.changed_lines:
        line = lowest_bit(grid.changed_lines)
        grid.changed_lines &= grid.changed_lines - 1
        key = line + 1
        for square in range(line * LINE + 1, (line + 1) * LINE):
            # No tile can use the points of a cross word that no letter completes.
            letters = grid.cross_letters[square]
            points = grid.tiles[square] or (grid.cross_points[square] << 8 if letters else 0)
            key = (key ^ letters ^ points * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
            key ^= key >> 29
        board.line_keys[line] = key


@kernel
def line_options(
    data: EngineData, cache: LineCache, board: KeyedGrid, line: int, seat: int, rack: int
) -> CachedLine:
    """Where the rack's placements in a line lie in `options`, with the most promising first.

    They stay there until the next call.
    """
    key = scramble(board.line_keys[line] + rack * 0x2545F4914F6CDD1D) + cache.state.era
    cached: CachedLine = cache.lines[key & (len(cache.lines) - 1)]
    if cached.key != key:
        _generate(data, cache, board.grid, line, cache.state.searches[seat], rack, cached)
        cached.key = key
    return cached


@kernel
def _generate(
    data: EngineData,
    cache: LineCache,
    grid: Grid,
    line: int,
    search: Search,
    rack: int,
    cached: CachedLine,
) -> None:
    state, subsets = cache.state, search.subsets
    if subsets.rack != rack:
        take_rack(data.tables, subsets, rack)
        list_subsets(data, subsets)
    clear_shortlist(search.shortlist)
    find_placements(data, grid, search, cache.found, 1 << line)
    count = search.shortlist.length
    state.work += 1 + count // 4
    state.overflowed |= count == len(cache.found)
    if state.options_used + count + 1 > len(cache.options):
        state.options_used = 0
        state.era += 1
    cached.first, cached.count = state.options_used, count
    state.options_used += count
    best = cache.options[cached.first]
    for index in range(count):
        move, option = cache.found[index], cache.options[cached.first + index]
        used = subset_of(subsets, move.tiles)
        promise = move.score + 2 * subsets.points[used] + (0 if move.kept else OUT_BONUS)
        if index and promise > best.promise:
            copy_record(option, best)
            option = best
        option.tiles, option.square, option.score = move.tiles, move.square, move.score
        option.used, option.promise = used, promise
