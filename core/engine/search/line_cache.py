"""The placements of a rack in each line of the board, kept for as long as the line looks the same.

A move changes only a few lines, so most of an endgame's move generation is looking them up.
"""

from typing import NamedTuple

import numpy as np

from stavrolexo.core.engine.data.engine_data import EngineData, LookupTables
from stavrolexo.core.engine.data.squares import LINE, LINES
from stavrolexo.core.engine.jit.bits import lowest_bit, scramble
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import (
    Array,
    Struct,
    Whole,
    array,
    copy_record,
    new,
    new_array,
)
from stavrolexo.core.engine.movegen.grid import Grid
from stavrolexo.core.engine.movegen.position import rack_points
from stavrolexo.core.engine.search.line_moves import LINE_OPTIONS_MAX, Option, Walk, find_options

OUT_BONUS = 1 << 14  # Puts a move that goes out above any that does not.
_LINES_KEPT = 1 << 18
_OPTIONS_KEPT = 1 << 20


class CachedLine(Struct):
    key: int
    first: Whole
    count: Whole


class KeyedGrid(Struct):
    grid: Grid
    line_keys: Array = array(np.int64, LINES)
    # For each seat, a bit for every line that it may have a placement in. Racks only shrink, so a
    # line that has none is not looked at again until it changes.
    live_lines: Array = array(np.int64, 2)


class CacheState(Struct):
    walks: Array = array(Walk, 2)  # One for each seat, since taking a rack is work too.
    options_used: int
    era: int  # Part of every key, so that the cache is emptied by counting it up.
    work: int
    overflowed: int  # Set once a list was too long to hold.


class LineCache(NamedTuple):
    state: CacheState
    lines: Array
    options: Array


def new_line_cache() -> LineCache:
    lines, options = new_array(CachedLine, _LINES_KEPT), new_array(Option, _OPTIONS_KEPT)
    return LineCache(new(CacheState), lines, options)


@kernel
def renew_keys(board: KeyedGrid) -> None:
    grid = board.grid
    while grid.changed_lines:
        line = lowest_bit(grid.changed_lines)
        grid.changed_lines &= grid.changed_lines - 1
        key = line + 1
        for square in range(line * LINE + 1, (line + 1) * LINE):
            # No tile can use the points of a cross word that no letter completes.
            letters, tile = grid.cross_letters[square], grid.tiles[square]
            points = tile | (grid.cross_points[square] << 8) * ((letters != 0) & (tile == 0))
            key = (key ^ letters ^ points * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
            key ^= key >> 29
        for seat in range(2):
            board.live_lines[seat] |= (key != board.line_keys[line]) << line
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
        find_options(data.graph, data.tables, board.grid, line, rack, cache.state.walks[seat])
        _keep(data.tables, cache.state, cache.options, cache.state.walks[seat], cached)
        cached.key = key
    board.live_lines[seat] &= ~((not cached.count) << line)
    return cached


@kernel
def _keep(
    tables: LookupTables, state: CacheState, options: Array, walk: Walk, cached: CachedLine
) -> None:
    """Copy what a walk found. Each promise is the score and twice the points that are shed."""
    state.work += 1 + walk.count // 4
    state.overflowed |= walk.count == LINE_OPTIONS_MAX
    if state.options_used + walk.count + 1 > len(options):
        state.options_used = 0
        state.era += 1
    cached.first, cached.count = state.options_used, walk.count
    state.options_used += walk.count
    best = options[cached.first]
    for index in range(walk.count):
        found, option = walk.found[index], options[cached.first + index]
        found.promise = found.score + 2 * rack_points(tables, found.tiles)
        found.promise += 0 if walk.letters[found.used] else OUT_BONUS
        if index and found.promise > best.promise:
            copy_record(option, best)
            option = best
        copy_record(option, found)
