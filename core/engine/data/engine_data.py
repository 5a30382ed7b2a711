"""Everything that stays the same through a game, as compiled code sees it."""

from typing import NamedTuple

import numpy as np

from stavrolexo.core.engine.data.racks import BLANK, TILE_KINDS
from stavrolexo.core.engine.data.squares import SQUARES
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.rules.tiles import RACK_SIZE

POINT = 100  # Equity is counted in hundredths of a point, so that it is exact on every machine.

# A leave's shape is its number of vowels, consonants and blanks, as three octal digits.
VOWEL_STEP, CONSONANT_STEP, BLANK_STEP = 1, RACK_SIZE + 1, (RACK_SIZE + 1) ** 2
SHAPES = (RACK_SIZE + 1) ** 3

LEAVES_MAX = 1 << 22  # Room for every leave of up to 34 kinds of tile.
CORRECTION_UNIT = POINT // 4

# The features of what a move opens: see movegen/openings.py.
MARKS, REACH, PREMIUMS = BLANK + 6, RACK_SIZE, 6
OPENING_FEATURES = MARKS * (2 * REACH + 1) * PREMIUMS

# The table of winning chances has a row for each size of bag, and a column for each lead.
BAG_MAX, LEAD_MAX = 100, 500


class LookupTables(Struct):
    values: Array = array(np.int64, TILE_KINDS)
    letter_premiums: Array = array(np.int8, SQUARES)
    word_premiums: Array = array(np.int8, SQUARES)
    premium_kinds: Array = array(np.int8, SQUARES)  # Plain, 2C, 3C, 2L and 3L, from 0 to 4.
    letter_count: int
    value_max: int
    tile_percents: Array = array(np.int64, BLANK + 1)  # Each letter's share of the set.
    score_percent: int  # Scales the scores that the easier levels aim at.
    # What one, two or three tiles add to a leave. Indices rise, and 0 stands for no tile.
    leave_terms: Array = array(np.int32, BLANK + 1, BLANK + 1, BLANK + 1)
    leave_shapes: Array = array(np.int32, SHAPES)
    shape_steps: Array = array(np.int64, BLANK + 1)
    # A leave's rank is the sum of a step for each tile, by the tile and its place in the leave.
    rank_steps: Array = array(np.int64, BLANK + 1, RACK_SIZE)
    usual_leave: int  # The mean worth of the tiles that a move keeps.
    opening_max: int
    opening_weights: Array = array(np.int16, OPENING_FEATURES)
    chances: Array = array(np.float32, BAG_MAX + 1, 2 * LEAD_MAX + 1)
    leave_corrections: Array = array(np.int8, LEAVES_MAX)  # By rank: what the terms miss.


class EngineData(NamedTuple):
    graph: Array
    anagrams: Array
    grades: Array
    tables: LookupTables
    word_map: Array
