"""The board with its cross-checks, which a move updates only at the ends of the words it forms."""

import numpy as np

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.data.gaddag import COMPLETE, TURN, follow, letters_after, root
from stavrolexo.core.engine.data.racks import LETTER
from stavrolexo.core.engine.data.squares import CENTRE, DOWN, LINE, LINES, SQUARES, transposed
from stavrolexo.core.engine.jit.bits import EVERYTHING, lowest_bit, scramble
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array

NO_CROSS_WORD = -1


class Grid(Struct):
    tiles: Array = array(np.uint8, SQUARES)
    # For an empty square: the letters that complete its cross word, and that word's points so far.
    # A square with a tile takes that tile's letter alone.
    cross_letters: Array = array(np.int64, SQUARES)
    cross_points: Array = array(np.int16, SQUARES)
    # For an empty square before some tiles, the letters that come before them in any word. For one
    # that is only after some, the letters that come next in a word that starts with them.
    joining: Array = array(np.int64, SQUARES)
    # For each line, a bit for every square that would connect a word to the board.
    anchors: Array = array(np.int32, LINES)
    letters_in_play: int  # Cross-checks leave out any other. An endgame search narrows it.
    changed_lines: int  # A bit for each, until someone clears it.
    tile_count: int
    key: int  # A hash of the tiles and their squares.


@kernel
def clear_grid(grid: Grid) -> None:
    for square in range(SQUARES):
        on_board = square < 2 * DOWN and square % LINE != 0 and square % DOWN >= LINE
        grid.tiles[square] = 0
        grid.cross_letters[square] = EVERYTHING if on_board else 0
        grid.cross_points[square] = NO_CROSS_WORD
    for line in range(LINES):
        grid.anchors[line] = 0
    _mark_anchor(grid, CENTRE)
    _mark_anchor(grid, transposed(CENTRE))
    grid.tile_count = grid.key = 0
    grid.letters_in_play = EVERYTHING ^ (1 << TURN)


@kernel
def lay_tiles(data: EngineData, grid: Grid, square: int, tiles: int) -> int:
    """Lay packed tiles on the empty squares from `square` on. Return their columns, a bit each."""
    if not grid.tile_count:
        grid.anchors[CENTRE // LINE] = 0
        grid.anchors[transposed(CENTRE) // LINE] = 0
    first, columns = square, 0
    while tiles:
        if not grid.tiles[square]:
            mirror = transposed(square)
            grid.tiles[square] = grid.tiles[mirror] = tiles & 0xFF
            grid.cross_letters[square] = grid.cross_letters[mirror] = 1 << (tiles & LETTER)
            grid.tile_count += 1
            columns |= 1 << (square & 15)
            grid.key ^= _tile_key(square, tiles & 0xFF)
            tiles >>= 8
            _mark_anchor(grid, square)
            _mark_anchor(grid, mirror)
            _check_both_ends(data, grid, mirror)
        square += 1
    _check_both_ends(data, grid, first)
    return columns


@kernel
def key_after(grid: Grid, square: int, tiles: int) -> int:
    """The key that the grid would have with the tiles laid."""
    key = grid.key
    while tiles:
        if not grid.tiles[square]:
            key ^= _tile_key(square, tiles & 0xFF)
            tiles >>= 8
        square += 1
    return key


@kernel
def _tile_key(square: int, tile: int) -> int:
    return scramble((min(square, transposed(square)) << 8) | tile)


@kernel
def _mark_anchor(grid: Grid, square: int) -> None:
    grid.anchors[square >> 4] |= 1 << (square & 15)
    grid.changed_lines |= 1 << (square >> 4)


@kernel
def _check_both_ends(data: EngineData, grid: Grid, square: int) -> None:
    """Renew the cross-checks at the ends of the run of tiles through `square`."""
    for step in (-1, 1):
        end = square
        while grid.tiles[end]:
            end += step
        if end & 15:
            _check_gap(data, grid, end)


@kernel
def _check_gap(data: EngineData, grid: Grid, gap: int) -> None:
    """Work out what a word that crosses this line at the empty square `gap` may put there."""
    graph = data.graph
    points = 0
    first = last = gap
    while grid.tiles[first - 1]:
        first -= 1
        points += data.tables.values[grid.tiles[first]]
    while grid.tiles[last + 1]:
        last += 1
        points += data.tables.values[grid.tiles[last]]

    # Spell the known letters on one side first, so that few letters are left to try in the gap.
    if last > gap:
        arc = _spell_backwards(graph, grid, root(graph), last, gap + 1)
        rest = first
    else:
        arc = follow(graph, _spell_backwards(graph, grid, root(graph), gap - 1, first), TURN)
        rest = gap
    fitting = 0
    untried = grid.joining[gap] = letters_after(graph, arc) & grid.letters_in_play
    while untried:
        letter = lowest_bit(untried)
        untried ^= 1 << letter
        if _spell_backwards(graph, grid, follow(graph, arc, letter), gap - 1, rest) & COMPLETE:
            fitting |= 1 << letter

    crossing = transposed(gap)
    grid.cross_letters[crossing] = fitting
    grid.cross_points[crossing] = points
    _mark_anchor(grid, crossing)


@kernel
def _spell_backwards(graph: Array, grid: Grid, arc: int, last: int, first: int) -> int:
    while last >= first and arc:
        arc = follow(graph, arc, grid.tiles[last] & LETTER)
        last -= 1
    return arc
