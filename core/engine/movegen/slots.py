"""Slots: the stretches of a line that a word could fill, each with a bound on its equity.

Every legal placement fills exactly one slot. The slots go into buckets by their bounds, so that
the search can start with the most promising ones and never look at most of the rest.
"""

import numpy as np

from stavrolexo.core.engine.data.anagrams import letter_key
from stavrolexo.core.engine.data.engine_data import POINT, LookupTables
from stavrolexo.core.engine.data.racks import LETTER
from stavrolexo.core.engine.data.squares import DOWN, LINE
from stavrolexo.core.engine.jit.bits import lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid
from stavrolexo.core.engine.movegen.subsets import ANY, WORDS, Subsets, tiles_among
from stavrolexo.core.rules.board import SIZE
from stavrolexo.core.rules.placement import BONUS
from stavrolexo.core.rules.tiles import RACK_SIZE

BUCKETS = 256
NO_SLOT = -1
ANY_TILES = 0x7F7F7F7F7F7F7F  # The `needs` of a slot whose squares take anything.
_BUCKET_BITS = 7  # A bucket spans 1.28 points.
_ZERO_BUCKET = 48


class Slot(Struct):
    start: int
    end: int  # Just past the last letter.
    tile_count: int
    needs: int  # A byte for each empty square: the subset of the rack that fits there.
    board_key: int  # The anagram key of the letters already there.
    word_premium: int
    fixed_points: int  # What does not depend on the tiles: those already down, and the bonus.
    # Letter premiums and cross words count a tile again. How many such counts there are, and the
    # most that they could add with the best tile that fits each square.
    extra_counts: int
    extra_points: int
    next_in_bucket: int


class Slots(Struct):
    slots: Array = array(Slot, 2 * SIZE * SIZE * RACK_SIZE)
    slot_count: int
    buckets: Array = array(np.int16, BUCKETS)  # The first slot in each.
    top_bucket: int
    # For the line being read: the subset that fits each square, and the one that fits it as the
    # first tile of a move.
    fitting: Array = array(np.int64, LINE + 1)
    fitting_first: Array = array(np.int64, LINE + 1)


@kernel
def bucket_of(equity: int) -> int:
    return min(max((equity >> _BUCKET_BITS) + _ZERO_BUCKET, 0), BUCKETS - 1)


@kernel
def find_slots(
    tables: LookupTables, grid: Grid, subsets: Subsets, found: Slots, lines: int
) -> None:
    """Collect the slots that the rack might fill in some lines, given as a bit for each."""
    found.slot_count = found.top_bucket = 0
    for bucket in range(BUCKETS):
        found.buckets[bucket] = NO_SLOT
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        anchors = np.int64(grid.anchors[line])
        if not anchors:
            continue
        for column in range(1, LINE):
            square = line * LINE + column
            fitting = first = subsets.whole
            if not grid.tiles[square]:
                letters = grid.cross_letters[square]
                if grid.tiles[square + 1]:
                    fitting = first = tiles_among(subsets, letters & grid.joining[square])
                else:
                    fitting = first = tiles_among(subsets, letters)
                    if grid.tiles[square - 1]:
                        first = tiles_among(subsets, letters & grid.joining[square])
            found.fitting[column], found.fitting_first[column] = fitting, first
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
    word_premium, needs = 1, ANY_TILES
    letter_counts = letter_points = 0  # Extra, in the main word, before its premium.
    cross_counts = cross_points = cross_fixed = 0
    square = start
    while True:
        tile = grid.tiles[square]
        if tile:
            board_key += letter_key(tile & LETTER)
            board_points += tables.values[tile]
        else:
            fitting = found.fitting[square & 15] if tile_count else found.fitting_first[square & 15]
            if not fitting or tile_count == subsets.tile_count:
                return
            needs ^= (0x7F ^ fitting) << 8 * tile_count
            tile_count += 1
            top_value = subsets.top_value[fitting]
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
        slot.start, slot.end, slot.tile_count, slot.needs = start, square, tile_count, needs
        slot.board_key, slot.word_premium = board_key, word_premium
        bonus = BONUS if tile_count == RACK_SIZE else 0
        slot.fixed_points = board_points * word_premium + cross_fixed + bonus
        slot.extra_counts = letter_counts * word_premium + cross_counts
        slot.extra_points = letter_points * word_premium + cross_points

        again = (word_premium - 1) * subsets.best_points[kind, tile_count]
        points = slot.fixed_points + slot.extra_points + again
        bucket = bucket_of(points * POINT + subsets.best_worth[kind, tile_count])
        slot.next_in_bucket = found.buckets[bucket]
        found.buckets[bucket] = found.slot_count
        found.top_bucket = max(found.top_bucket, bucket)
        found.slot_count += 1
