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


class LookupTables(Struct):
    values: Array = array(np.int64, TILE_KINDS)
    letter_premiums: Array = array(np.int8, SQUARES)
    word_premiums: Array = array(np.int8, SQUARES)
    score_percent: int  # Scales the scores that the easier levels aim at.
    filter_blanks: int  # The most blanks that the anagram filter knows about.
    # What one, two or three tiles add to a leave. Indices rise, and 0 stands for no tile.
    leave_terms: Array = array(np.int32, BLANK + 1, BLANK + 1, BLANK + 1)
    leave_shapes: Array = array(np.int32, SHAPES)
    shape_steps: Array = array(np.int64, BLANK + 1)


class EngineData(NamedTuple):
    graph: Array
    anagrams: Array
    grades: Array
    tables: LookupTables
