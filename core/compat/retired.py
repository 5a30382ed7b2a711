"""Parts of the first release that today's has no use for, most of them its move generator's."""

import numpy as np

from stavrolexo.core.engine.data.squares import LINE
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.subsets import Subsets, tiles_among

OPEN = -1
ROW_HEIGHT, TABLE_HEIGHT = 56, 134  # Of the table that ended a game.


class Route(Struct):
    length: int
    given: Array = array(np.int64, LINE + 1)
    fitting: Array = array(np.int64, LINE + 1)
    shifts: Array = array(np.int64, LINE + 1)
    weights: Array = array(np.int64, LINE + 1)
    first_empty: int


class Branch(Struct):
    step: int
    arc: int
    unused: int
    tiles: int
    score: int


@kernel
def top_value_among(subsets: Subsets, letters: int) -> int:
    """The most that a tile which can be one of `letters` is worth, or -1 if none can."""
    fitting = tiles_among(subsets, letters)
    return int(subsets.top_value[fitting]) if fitting else -1
