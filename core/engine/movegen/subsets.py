"""What is known about each subset of the rack, worked out once a turn.

A subset is a bit for each place on the rack. Of equal tiles the first ones are always the ones
laid, so that each choice of tiles has one subset.
"""

import numpy as np

from stavrolexo.core.engine.data.anagrams import letter_key, may_spell
from stavrolexo.core.engine.data.engine_data import CORRECTION_UNIT, POINT, EngineData, LookupTables
from stavrolexo.core.engine.data.racks import BLANK, count_tiles, tile_at
from stavrolexo.core.engine.jit.bits import EVERYTHING, count_bits, lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.rules.tiles import RACK_SIZE

SUBSETS = 1 << RACK_SIZE
HOPELESS = -(1 << 40)  # Lower than any equity.

# Subsets are listed twice: all of them, and those that may spell a word without the board's help.
ANY, WORDS = 0, 1
_LISTED_MAX = 36  # The most subsets of one size, and room to write one more.


class Subsets(Struct):
    rack: int
    tile_count: int
    whole: int  # The subset of all tiles.
    letters: int  # Those on the tiles that are not blank, as a bit each.
    repeats: int  # The places whose tile is the same as the one before.
    places: Array = array(np.int64, BLANK + 1)  # The subset that holds each kind of tile.
    points: Array = array(np.int64, SUBSETS)
    top_value: Array = array(np.int64, SUBSETS)
    keys: Array = array(np.int64, SUBSETS)  # For the anagram filter.
    shapes: Array = array(np.int64, SUBSETS)
    ranks: Array = array(np.int64, SUBSETS)  # Where each is among all leaves.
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
    subsets.repeats = subsets.letters = 0
    subsets.leave[0] = 0
    for place in range(subsets.tile_count):
        tile = tile_at(rack, place)
        bit = 1 << place
        if subsets.places[tile]:
            subsets.repeats |= bit
        subsets.places[tile] |= bit
        subsets.letters |= 0 if tile == BLANK else 1 << tile
        value, key = tables.values[tile], letter_key(tile)
        for rest in range(bit):
            subset = bit + rest
            subsets.points[subset] = subsets.points[rest] + value
            subsets.top_value[subset] = max(subsets.top_value[rest], value)
            subsets.keys[subset] = subsets.keys[rest] + key
            subsets.leave[subset] = 0


@kernel
def value_leaves(tables: LookupTables, subsets: Subsets) -> None:
    """Value each leave by its terms and its shape, and by its own entry in the whole table."""
    rack, leave, terms = subsets.rack, subsets.leave, tables.leave_terms
    for high in range(subsets.tile_count):
        third = tile_at(rack, high)
        for rest in range(1 << high):
            subset = rest | 1 << high
            subsets.shapes[subset] = subsets.shapes[rest] + tables.shape_steps[third]
            subsets.ranks[subset] = subsets.ranks[rest] + tables.rank_steps[third, count_bits(rest)]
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
    for subset in range(min(subsets.whole + 1, SUBSETS - 1)):  # It has no leaves of seven tiles.
        leave[subset] += tables.leave_corrections[subsets.ranks[subset]] * CORRECTION_UNIT


@kernel
def subset_of(subsets: Subsets, tiles: int) -> int:
    """The subset that holds these packed tiles, which may be as they lie on the board."""
    subset = 0
    while tiles:
        free = subsets.places[min(tiles & 0xFF, BLANK)] & ~subset
        subset |= free & -free
        tiles >>= 8
    return subset


@kernel
def is_first_choice(subsets: Subsets, subset: int) -> bool:
    """Whether the subset takes the first of any equal tiles."""
    return not subset & subsets.repeats & ~(subset << 1)


@kernel
def share_among_twins(values: Array, whole: int, repeats: int) -> None:
    """Give each subset the value of the one with the same tiles that takes the first of them."""
    for subset in range(whole + 1):
        stray = subset & repeats & ~(subset << 1)
        stray &= -stray
        values[subset] = values[subset ^ stray ^ (stray >> 1)]


@kernel
def may_form_word(data: EngineData, subsets: Subsets, subset: int, board_key: int) -> bool:
    """Whether the subset and some letters on the board may be an anagram of a word."""
    return may_spell(data.anagrams, subsets.keys[subset] + board_key)


@kernel
def list_subsets(data: EngineData, subsets: Subsets) -> None:
    """Sort the subsets into their lists, once the leaves are valued."""
    for size in range(RACK_SIZE + 1):
        subsets.listed_count[ANY, size] = 0
    for subset in range(1, subsets.whole + 1):
        size = count_bits(subset)
        subsets.listed[ANY, size, subsets.listed_count[ANY, size]] = subset
        subsets.listed_count[ANY, size] += is_first_choice(subsets, subset)
    for size in range(1, subsets.tile_count + 1):
        words = 0
        for index in range(subsets.listed_count[ANY, size]):
            subsets.listed[WORDS, size, words] = subset = subsets.listed[ANY, size, index]
            words += may_form_word(data, subsets, subset, 0)
        subsets.listed_count[WORDS, size] = words
        for kind in range(2):
            most_points, most_worth = 0, HOPELESS
            for index in range(subsets.listed_count[kind, size]):
                subset = subsets.listed[kind, size, index]
                points, leave = subsets.points[subset], subsets.leave[subsets.whole ^ subset]
                most_points = max(most_points, points)
                most_worth = max(most_worth, points * POINT + leave)
            subsets.best_points[kind, size] = most_points
            subsets.best_worth[kind, size] = most_worth


@kernel
def tiles_among(subsets: Subsets, letters: int) -> int:
    """The subset of the tiles that can be one of `letters`."""
    if letters == EVERYTHING:
        return subsets.whole
    fitting = subsets.places[BLANK] if letters else 0
    letters &= subsets.letters
    while letters:
        fitting |= subsets.places[lowest_bit(letters)]
        letters &= letters - 1
    return int(fitting)
