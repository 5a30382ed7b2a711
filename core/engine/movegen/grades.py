"""How obscure a word is, so that a level can keep to the words it knows.

The table is open-addressed and holds, for each graded word, a hash of its letters with the grade in
the low bits. Grades below `RARE` are frequency bands, and a word that is not listed is `RARE`.
"""

import numpy as np

from stavrolexo.core.engine.data.racks import LETTER
from stavrolexo.core.engine.data.squares import transposed
from stavrolexo.core.engine.jit.bits import scramble
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid

EVERYDAY = 6  # The last frequency band.
RARE = 14
OFFENSIVE = 15
_GRADE_BITS = 4
_GRADE = (1 << _GRADE_BITS) - 1


def build_grades(spellings_by_grade: dict[int, Array]) -> Array:
    table = np.zeros(2 << sum(map(len, spellings_by_grade.values())).bit_length(), np.int64)
    for grade, spellings in spellings_by_grade.items():
        _enter_grades(table, spellings, grade)
    return table


@entry
def _enter_grades(table: Array, spellings: Array, grade: int) -> None:
    for row in range(len(spellings)):
        key = 0
        place = 0
        while spellings[row, place]:
            key = scramble(key ^ spellings[row, place])
            place += 1
        table[_find(table, key)] = (key & ~_GRADE) | grade


@kernel
def _find(table: Array, key: int) -> int:
    """Return the index of the key's entry, or of the empty one where it belongs."""
    index = (key >> _GRADE_BITS) & (len(table) - 1)
    while table[index] and table[index] ^ key > _GRADE:
        index = (index + 1) & (len(table) - 1)
    return index


@kernel
def forms_known_words(table: Array, grid: Grid, square: int, tiles: int, grade_max: int) -> bool:
    """Whether no word that the tiles form, cross words included, is graded above `grade_max`."""
    if _grade_of_word(table, grid, square, tiles) > grade_max:
        return False
    while tiles:
        if not grid.tiles[square]:
            if (
                grid.cross_points[square] != NO_CROSS_WORD
                and _grade_of_word(table, grid, transposed(square), tiles & 0xFF) > grade_max
            ):
                return False
            tiles >>= 8
        square += 1
    return True


@kernel
def _grade_of_word(table: Array, grid: Grid, square: int, tiles: int) -> int:
    while grid.tiles[square - 1]:
        square -= 1
    key = 0
    while tiles or grid.tiles[square]:
        letter = grid.tiles[square] & LETTER
        if not letter:
            letter = tiles & LETTER
            tiles >>= 8
        key = scramble(key ^ letter)
        square += 1
    found = int(table[_find(table, key)])
    return found & _GRADE if found else RARE
