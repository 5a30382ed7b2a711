"""Every placement of a rack in one line, found by walking the GADDAG.

The generator in `movegen` prepares a rack and its slots so as to skip all but the best moves. An
endgame needs every move, mostly of a few tiles in a crowded line, and there a walk is much quicker.
"""

import numpy as np

from stavrolexo.core.engine.data.engine_data import LookupTables
from stavrolexo.core.engine.data.gaddag import COMPLETE, TURN, follow, letters_after, root
from stavrolexo.core.engine.data.racks import BLANK, LETTER, count_tiles, letters_of, tile_at
from stavrolexo.core.engine.data.squares import DOWN, LINE, transposed
from stavrolexo.core.engine.jit.bits import lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Short, Struct, array
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid
from stavrolexo.core.engine.movegen.subsets import SUBSETS
from stavrolexo.core.rules.placement import BONUS
from stavrolexo.core.rules.tiles import RACK_SIZE

LINE_OPTIONS_MAX = 1 << 14
_LEFT, _RIGHT = -1, 1


class Option(Struct):
    """A move, in a third of the room."""

    tiles: int
    square: Short
    score: Short
    used: Short  # The subset of the rack.
    promise: Short  # How good it looks.


class PartWord(Struct):
    """What some tiles that have been laid amount to."""

    tiles: int
    square: int  # Of the first.
    used: int
    points: int  # Of the main word, before its premium.
    premium: int
    cross_points: int


class Walk(Struct):
    rack: int
    places: Array = array(np.int64, BLANK + 1)  # The subset that holds each kind of tile.
    letters: Array = array(np.int64, SUBSETS)  # Those left to lay once a subset is used.
    parts: Array = array(PartWord, RACK_SIZE + 1)  # By the number of tiles laid.
    left_limit: int  # The words that cover this square have been found already.
    right: int  # The first empty square after the one that the walk starts from.
    found: Array = array(Option, LINE_OPTIONS_MAX)
    count: int


@kernel
def find_options(
    graph: Array, tables: LookupTables, grid: Grid, line: int, rack: int, walk: Walk
) -> None:
    """Fill `walk.found`. Each word is walked from the first of its tiles that touches the board."""
    start = walk.parts[0]
    if walk.rack != rack:
        _take_rack(walk, rack)
    walk.count, walk.left_limit = 0, line * LINE
    for square in range(line * LINE + 1, (line + 1) * LINE):
        joins = grid.tiles[square - 1] | grid.tiles[square + 1]
        if grid.tiles[square] or not (joins or grid.anchors[line] >> (square & 15) & 1):
            continue
        if rack >> 8:
            fitting = grid.joining[square] if joins else -1
        else:  # One tile must complete a word by itself.
            fitting = grid.cross_letters[transposed(square)] if joins else 0
        if walk.letters[0] & grid.cross_letters[square] & fitting:
            arc, start.points, walk.right = root(graph), 0, square + 1
            while grid.tiles[walk.right]:
                walk.right += 1
            for passed in range(walk.right - 1, square, -1):
                arc = follow(graph, arc, grid.tiles[passed] & LETTER)
                start.points += tables.values[grid.tiles[passed]]
            _lay(graph, tables, grid, walk, square, _LEFT, arc, 0)
        walk.left_limit = square


@kernel
def _take_rack(walk: Walk, rack: int) -> None:
    for place in range(RACK_SIZE):
        walk.places[tile_at(walk.rack, place)] = 0
    walk.rack, walk.parts[0].premium = rack, 1
    whole = (1 << count_tiles(rack)) - 1
    walk.letters[whole] = 0
    for place in range(count_tiles(rack)):
        tile = tile_at(rack, place)
        walk.places[tile] |= 1 << place
        letters = letters_of(tile) & ~(1 << TURN)
        for rest in range(1 << place):
            walk.letters[whole ^ rest ^ 1 << place] = walk.letters[whole ^ rest] | letters


@kernel
def _lay(
    graph: Array,
    tables: LookupTables,
    grid: Grid,
    walk: Walk,
    square: int,
    step: int,
    arc: int,
    laid: int,
) -> None:
    """Try each tile on an empty square, and walk on: leftwards first, and then to the right."""
    before, part = walk.parts[laid], walk.parts[laid + 1]
    letters = letters_after(graph, arc) & grid.cross_letters[square] & walk.letters[before.used]
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        onward, end, points = follow(graph, arc, letter), square + step, before.points
        while grid.tiles[end] and onward:
            onward = follow(graph, onward, grid.tiles[end] & LETTER)
            points += tables.values[grid.tiles[end]]
            end += step
        if not onward:
            continue
        for tile in (letter, letter | BLANK):
            free = walk.places[min(tile, BLANK)] & ~before.used
            if not free:
                continue
            part.used = before.used | free & -free
            if step == _LEFT:
                part.square, part.tiles = square, before.tiles << 8 | tile
            else:
                part.square, part.tiles = before.square, before.tiles | tile << 8 * laid
            value, premium = tables.values[tile], tables.word_premiums[square]
            value *= tables.letter_premiums[square]
            part.points, part.premium = points + value, before.premium * premium
            crosses = grid.cross_points[square] != NO_CROSS_WORD
            part.cross_points = before.cross_points
            part.cross_points += crosses * (grid.cross_points[square] + value) * premium
            # One tile is no word by itself, and if it forms two words it is counted across.
            if onward & COMPLETE and (
                laid or (walk.right - end > 2 and not (crosses and square >= DOWN))
            ):
                _add(walk, part, BONUS * (laid + 1 == RACK_SIZE))
            if not walk.letters[part.used]:
                continue
            if step == _RIGHT or end > walk.left_limit:
                _lay(graph, tables, grid, walk, end, step, onward, laid + 1)
            if step == _LEFT and grid.cross_letters[walk.right] & walk.letters[part.used]:
                turned = follow(graph, onward, TURN)
                _lay(graph, tables, grid, walk, walk.right, -step, turned, laid + 1)


@kernel
def _add(walk: Walk, part: PartWord, bonus: int) -> None:
    if walk.count < LINE_OPTIONS_MAX:
        option = walk.found[walk.count]
        option.tiles, option.square, option.used = part.tiles, part.square, part.used
        option.score = part.points * part.premium + part.cross_points + bonus
        walk.count += 1
