"""What makes the easier levels play as a person would: real words, and not the same one twice."""

from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.data.racks import LETTER
from stavrolexo.core.engine.data.squares import DOWN
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.grid import Grid

_SHORTNESS_POINTS = (0, 0, 12, 4, 1, 0)  # By the word's length.
_REPEAT_POINTS = 25


@kernel
def dullness(grid: Grid, word: Array, length: int) -> int:
    """What a main word loses in equity for being short, or for being on the board already."""
    points = _SHORTNESS_POINTS[min(length, len(_SHORTNESS_POINTS) - 1)]
    for start in range(1, 2 * DOWN):
        same = 0
        while same < length and grid.tiles[start + same] & LETTER == word[same]:
            same += 1
        if same == length and not grid.tiles[start - 1] and not grid.tiles[start + length]:
            return (points + _REPEAT_POINTS) * POINT
    return points * POINT
