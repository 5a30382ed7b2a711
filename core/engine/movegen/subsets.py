"""What is known about each subset of the rack, worked out once a turn.

A subset is a bit for each place on the rack. Of equal tiles the first ones are always the ones
laid, so that each choice of tiles has one subset.
"""

import numpy as np

from stavrolexo.core.engine.data.anagrams import letter_key, may_spell
from stavrolexo.core.engine.data.engine_data import POINT, EngineData, LookupTables
from stavrolexo.core.engine.data.gaddag import TURN
from stavrolexo.core.engine.data.racks import BLANK, count_tiles, tile_at
from stavrolexo.core.engine.jit.bits import EVERYTHING, count_bits, lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.rules.tiles import RACK_SIZE

SUBSETS = 1 << RACK_SIZE
HOPELESS = -(1 << 40)  # Lower than any equity.

# Subsets are listed twice: all of them, and those that may spell a word without the board's help.
ANY, WORDS = 0, 1
_LISTED_MAX = 35


class Subsets(Struct):
    rack: int
    tile_count: int
    whole: int  # The subset of all tiles.
    repeats: int  # The places whose tile is the same as the one before.
    places: Array = array(np.int64, BLANK + 1)  # The subset that holds each kind of tile.
    letters: Array = array(np.int64, SUBSETS)  # The letters that a subset can lay.
    points: Array = array(np.int64, SUBSETS)
    top_value: Array = array(np.int64, SUBSETS)
    keys: Array = array(np.int64, SUBSETS)  # For the anagram filter.
    shapes: Array = array(np.int64, SUBSETS)
    leave: Array = array(np.int32, SUBSETS)  # The equity of keeping the subset.
    # By list and size: the subsets, how many there are, the most points that one holds, and the
    # most that one is worth with its points counted once and the rest of the rack kept.
    listed: Array = array(np.uint8, 2, RACK_SIZE + 1, _LISTED_MAX)
    listed_count: Array = array(np.int64, 2, RACK_SIZE + 1)
    best_points: Array = array(np.int64, 2, RACK_SIZE + 1)
    best_worth: Array = array(np.int64, 2, RACK_SIZE + 1)


@kernel
def take_rack(tables: LookupTables, subsets: Subsets, rack: int) -> None:
    """Describe the subsets of a rack, with every leave worth nothing."""
    for place in range(RACK_SIZE):
        subsets.places[tile_at(subsets.rack, place)] = 0
    subsets.rack = rack
    subsets.tile_count = count_tiles(rack)
    subsets.whole = (1 << subsets.tile_count) - 1
    subsets.repeats = 0
    subsets.leave[0] = 0
    for place in range(subsets.tile_count):
        tile = tile_at(rack, place)
        bit = 1 << place
        if subsets.places[tile]:
            subsets.repeats |= bit
        subsets.places[tile] |= bit
        letters = EVERYTHING ^ (1 << TURN) if tile == BLANK else 1 << tile
        value, key, step = tables.values[tile], letter_key(tile), tables.shape_steps[tile]
        for rest in range(bit):
            subset = bit + rest
            subsets.letters[subset] = subsets.letters[rest] | letters
            subsets.points[subset] = subsets.points[rest] + value
            subsets.top_value[subset] = max(subsets.top_value[rest], value)
            subsets.keys[subset] = subsets.keys[rest] + key
            subsets.shapes[subset] = subsets.shapes[rest] + step
            subsets.leave[subset] = 0


@kernel
def value_leaves(tables: LookupTables, subsets: Subsets) -> None:
    """Value each leave as the sum of the terms for its tiles, pairs and triples, and its shape."""
    rack, leave, terms = subsets.rack, subsets.leave, tables.leave_terms
    for high in range(subsets.tile_count):
        third = tile_at(rack, high)
        leave[1 << high] = terms[0, 0, third]
        for middle in range(high):
            second = tile_at(rack, middle)
            pair = (1 << high) | (1 << middle)
            leave[pair] = terms[0, second, third]
            for low in range(middle):
                leave[pair | (1 << low)] = terms[tile_at(rack, low), second, third]
    # Add each subset's own subsets into it, one place at a time.
    for place in range(subsets.tile_count):
        bit = 1 << place
        subset = bit
        while subset <= subsets.whole:
            leave[subset] += leave[subset ^ bit]
            subset = (subset + 1) | bit
    for subset in range(subsets.whole + 1):
        leave[subset] += tables.leave_shapes[subsets.shapes[subset]]


@kernel
def is_first_choice(subsets: Subsets, subset: int) -> bool:
    """Whether the subset takes the first of any equal tiles."""
    return not subset & subsets.repeats & ~(subset << 1)


@kernel
def may_form_word(data: EngineData, subsets: Subsets, subset: int, board_key: int) -> bool:
    """Whether the subset and some letters on the board may be an anagram of a word."""
    if count_bits(subset & subsets.places[BLANK]) > data.tables.filter_blanks:
        return True
    return may_spell(data.anagrams, subsets.keys[subset] + board_key)


@kernel
def list_subsets(data: EngineData, subsets: Subsets) -> None:
    """Sort the subsets into their lists, once the leaves are valued."""
    for kind in range(2):
        for size in range(RACK_SIZE + 1):
            subsets.listed_count[kind, size] = 0
            subsets.best_points[kind, size] = 0
            subsets.best_worth[kind, size] = HOPELESS
    for subset in range(1, subsets.whole + 1):
        if not is_first_choice(subsets, subset):
            continue
        size = count_bits(subset)
        points = subsets.points[subset]
        worth = points * POINT + subsets.leave[subsets.whole ^ subset]
        for kind in range(WORDS + 1 if may_form_word(data, subsets, subset, 0) else ANY + 1):
            subsets.listed[kind, size, subsets.listed_count[kind, size]] = subset
            subsets.listed_count[kind, size] += 1
            subsets.best_points[kind, size] = max(subsets.best_points[kind, size], points)
            subsets.best_worth[kind, size] = max(subsets.best_worth[kind, size], worth)


@kernel
def top_value_among(subsets: Subsets, letters: int) -> int:
    """The most that a tile which can be one of `letters` is worth, or -1 if none can."""
    fitting = subsets.places[BLANK] if letters else 0
    letters &= subsets.letters[subsets.whole ^ subsets.places[BLANK]]
    while letters:
        letter = lowest_bit(letters)
        letters ^= 1 << letter
        fitting |= subsets.places[letter]
    return int(subsets.top_value[fitting]) if fitting else -1
