"""Slots: the stretches of a line that a word could fill, each with a bound on its equity.

Every legal placement fills exactly one slot. The slots go into buckets by their bounds, so that
the search can start with the most promising ones and never look at most of the rest.
"""

import numpy as np

from stavrolexo.core.engine.data.anagrams import letter_key
from stavrolexo.core.engine.data.engine_data import POINT, LookupTables
from stavrolexo.core.engine.data.racks import LETTER
from stavrolexo.core.engine.data.squares import DOWN, LINE
from stavrolexo.core.engine.jit.bits import EVERYTHING, lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid
from stavrolexo.core.engine.movegen.subsets import ANY, WORDS, Subsets, top_value_among
from stavrolexo.core.rules.board import SIZE
from stavrolexo.core.rules.placement import BONUS
from stavrolexo.core.rules.tiles import RACK_SIZE

BUCKETS = 256
NO_SLOT = -1
_BUCKET_BITS = 7  # A bucket spans 1.28 points.
_ZERO_BUCKET = 48


class Slot(Struct):
    start: int
    end: int  # Just past the last letter.
    tile_count: int
    board_key: int  # The anagram key of the letters already there.
    word_premium: int
    fixed_points: int  # What does not depend on the tiles: those already down, and the bonus.
    # Letter premiums and cross words count a tile again. How many such counts there are, and the
    # most that they could add with the best tile that fits each square.
    extra_counts: int
    extra_points: int
    bound: int
    next_in_bucket: int


class Slots(Struct):
    slots: Array = array(Slot, 2 * SIZE * SIZE * RACK_SIZE)
    slot_count: int
    buckets: Array = array(np.int16, BUCKETS)  # The first slot on each.
    top_values: Array = array(np.int64, LINE + 1)  # For the line being read; see top_value_among.


@kernel
def bucket_of(equity: int) -> int:
    return min(max((equity >> _BUCKET_BITS) + _ZERO_BUCKET, 0), BUCKETS - 1)


@kernel
def find_slots(
    tables: LookupTables, grid: Grid, subsets: Subsets, found: Slots, lines: int
) -> None:
    """Collect the slots that the rack might fill in the first `lines` lines."""
    found.slot_count = 0
    for bucket in range(BUCKETS):
        found.buckets[bucket] = NO_SLOT
    for line in range(lines):
        anchors = np.int64(grid.anchors[line])
        if not anchors:
            continue
        for column in range(LINE + 1):
            letters = grid.cross_letters[line * LINE + column]
            if letters == EVERYTHING:
                found.top_values[column] = subsets.top_value[subsets.whole]
            else:
                found.top_values[column] = top_value_among(subsets, letters)
        for column in range(1, SIZE):
            start = line * LINE + column
            distance = lowest_bit(int(anchors >> column))
            if distance <= subsets.tile_count and not grid.tiles[start - 1]:
                _add_slots_from(tables, grid, subsets, found, start, start + distance)


@kernel
def _add_slots_from(
    tables: LookupTables, grid: Grid, subsets: Subsets, found: Slots, start: int, anchor: int
) -> None:
    """Add the slots that begin at `start` and reach `anchor`."""
    tile_count = board_key = board_points = 0
    word_premium = 1
    letter_counts = letter_points = 0  # Extra, in the main word, before its premium.
    cross_counts = cross_points = cross_fixed = 0
    square = start
    while True:
        tile = grid.tiles[square]
        if tile:
            board_key += letter_key(tile & LETTER)
            board_points += tables.values[tile]
        else:
            top_value = found.top_values[square - (start & ~15)]
            if top_value < 0 or tile_count == subsets.tile_count:
                return
            tile_count += 1
            letter_times, word_times = tables.letter_premiums[square], tables.word_premiums[square]
            word_premium *= word_times
            letter_counts += letter_times - 1
            letter_points += (letter_times - 1) * top_value
            if grid.cross_points[square] != NO_CROSS_WORD:
                cross_fixed += grid.cross_points[square] * word_times
                cross_counts += letter_times * word_times
                cross_points += letter_times * word_times * top_value
        square += 1
        if square <= anchor or grid.tiles[square] or square - start == 1:
            continue
        if tile_count == 1 and cross_counts and start >= DOWN:
            continue  # One tile that forms two words is counted across.
        kind = ANY if square - start > tile_count else WORDS
        if not subsets.listed_count[kind, tile_count]:
            continue

        slot = found.slots[found.slot_count]
        slot.start, slot.end, slot.tile_count = start, square, tile_count
        slot.board_key, slot.word_premium = board_key, word_premium
        bonus = BONUS if tile_count == RACK_SIZE else 0
        slot.fixed_points = board_points * word_premium + cross_fixed + bonus
        slot.extra_counts = letter_counts * word_premium + cross_counts
        slot.extra_points = letter_points * word_premium + cross_points
        _put_in_bucket(subsets, found, slot, kind)


@kernel
def _put_in_bucket(subsets: Subsets, found: Slots, slot: Slot, kind: int) -> None:
    again = (slot.word_premium - 1) * subsets.best_points[kind, slot.tile_count]
    points = slot.fixed_points + slot.extra_points + again
    slot.bound = points * POINT + subsets.best_worth[kind, slot.tile_count]
    bucket = bucket_of(slot.bound)
    slot.next_in_bucket = found.buckets[bucket]
    found.buckets[bucket] = found.slot_count
    found.slot_count += 1
