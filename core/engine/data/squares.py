"""Square numbers. The board is kept twice, as it is and transposed, so every word runs across.

Each copy is 16 by 16. Its first row and column are a border that no tile fits, and the border at
the start of one line also closes the line before.
"""

from stavrolexo.core.engine.jit.compiling import kernel

LINE = 16
DOWN = LINE * LINE  # The first square of the transposed copy.
LINES = 2 * LINE
SQUARES = 2 * DOWN + LINE
ACROSS_LINES, ALL_LINES = (1 << LINE) - 1, (1 << LINES) - 1  # As a bit for each line.
CENTRE = 8 * LINE + 8


@kernel
def transposed(square: int) -> int:
    """Return the same square in the other copy."""
    return (~square & DOWN) | ((square & 15) << 4) | ((square >> 4) & 15)
