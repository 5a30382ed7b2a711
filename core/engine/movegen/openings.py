"""What a move opens for the other player, and what it closes: a learned term of its equity.

From each tile laid, and from each end of the word that can take a hook, we look both ways along
the line that crosses there. Each square passed is a feature: who looks (a letter or another mark),
how far, and the square's premium. The term is the sum of the features' weights.
"""

import numpy as np

from stavrolexo.core.engine.data.engine_data import MARKS, PREMIUMS, REACH, EngineData, LookupTables
from stavrolexo.core.engine.data.gaddag import COMPLETE, TURN, follow, letters_after, root
from stavrolexo.core.engine.data.racks import BLANK, LETTER
from stavrolexo.core.engine.data.squares import LINE, transposed
from stavrolexo.core.engine.jit.bits import EVERYTHING, lowest_bit
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid

# The marks that are not letters.
ANY_LETTER = 0
CROSSED = BLANK  # A tile that lengthens a word already down.
SHARED = BLANK + 1  # Any mark, in a lane that something else on the board opens too.
HOOKS = BLANK + 2  # And the next three: an end of the word, by how many tiles hook it.
assert HOOKS + 4 == MARKS
OBSTACLE = PREMIUMS - 1  # In place of a premium: a square by another word, where a lane stops.
FEATURES_MAX = 9 * (2 * REACH + 1)


class Openings(Struct):
    count: int
    features: Array = array(np.int16, FEATURES_MAX)
    word: Array = array(np.int64, LINE)


@entry
def opening_worth(data: EngineData, grid: Grid, square: int, tiles: int, found: Openings) -> int:
    """The term for laying `tiles` from `square` on. Its features are left in `found`."""
    tables = data.tables
    found.count = length = 0
    while grid.tiles[square - 1]:
        square -= 1
    while tiles or grid.tiles[square + length]:
        at = square + length
        letter = grid.tiles[at] & LETTER
        if not letter:
            letter = tiles & LETTER
            tiles >>= 8
            mark = letter if grid.cross_points[at] == NO_CROSS_WORD else CROSSED
            _look_across(tables, grid, at, mark, found)
        found.word[length] = letter
        length += 1

    arc = root(data.graph)
    for place in range(length):
        arc = follow(data.graph, arc, found.word[length - 1 - place])
    for end in (square - 1, square + length):
        hooks = _hook_class(data, arc) if end & 15 else 0
        if hooks:
            _look_across(tables, grid, end, HOOKS + hooks, found)
        elif end & 15:
            _note(found, HOOKS, 0, tables.premium_kinds[end])
        arc = follow(data.graph, arc, TURN)

    worth = 0
    for index in range(found.count):
        worth += tables.opening_weights[found.features[index]]
    return min(worth, tables.opening_max)


@kernel
def _hook_class(data: EngineData, arc: int) -> int:
    """From 0 to 3: how much of the tile set makes a word with one more step from `arc`."""
    percent = 0
    untried = letters_after(data.graph, arc) & ~(1 << TURN)
    while untried:
        letter = lowest_bit(untried)
        untried ^= 1 << letter
        percent += data.tables.tile_percents[letter] * (follow(data.graph, arc, letter) & COMPLETE)
    return (percent > 0) + (percent > 7) + (percent > 17)


@kernel
def _look_across(tables: LookupTables, grid: Grid, square: int, mark: int, found: Openings) -> None:
    _note(found, mark, 0, tables.premium_kinds[square])
    for step in (-1, 1):
        first = transposed(square) + step
        while grid.tiles[first]:
            first += step
        free = 0
        while free < REACH and _is_free(grid, first + free * step):
            free += 1
        is_stopped = free < REACH and (first + free * step) & 15 != 0
        for distance in range(1, free + 1):
            premium = tables.premium_kinds[first + (distance - 1) * step]
            _note(found, SHARED if is_stopped and distance > 1 else mark, distance * step, premium)
        if is_stopped:
            who = ANY_LETTER if mark < CROSSED else min(mark, SHARED)
            _note(found, who, (free + 1) * step, OBSTACLE)


@kernel
def _is_free(grid: Grid, square: int) -> bool:
    return bool(grid.cross_letters[square] == EVERYTHING and not grid.tiles[square])


@kernel
def _note(found: Openings, mark: int, distance: int, premium: int) -> None:
    found.features[found.count] = (mark * (2 * REACH + 1) + REACH + distance) * PREMIUMS + premium
    found.count += 1
