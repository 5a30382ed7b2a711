"""Tiles as small numbers, and up to seven of them packed into one integer, a byte each.

Letters are numbered from 1. A blank on a rack is `BLANK`; on the board it is `BLANK | letter`.
A rack is packed in rising order, and a move's tiles in board order, from the lowest byte up.
"""

from stavrolexo.core.engine.jit.compiling import kernel

LETTER = 63  # The bits of a tile that hold its letter.
BLANK = 64
TILE_KINDS = 128


@kernel
def tile_at(tiles: int, place: int) -> int:
    return (tiles >> (8 * place)) & 0xFF


@kernel
def count_tiles(tiles: int) -> int:
    count = 0
    while tiles:
        tiles >>= 8
        count += 1
    return count


@kernel
def with_tile(rack: int, tile: int) -> int:
    """Return the rack with one more tile, still in order."""
    shift = 0
    while 0 < (rack >> shift) & 0xFF < tile:
        shift += 8
    lower = rack & ~(-1 << shift)
    return lower | (tile << shift) | ((rack ^ lower) << 8)


@kernel
def select_tiles(rack: int, subset: int) -> int:
    """Return the tiles at the places whose bits are set in `subset`."""
    chosen = 0
    shift = 0
    while subset:
        if subset & 1:
            chosen |= (rack & 0xFF) << shift
            shift += 8
        subset >>= 1
        rack >>= 8
    return chosen


@kernel
def letters_of(rack: int) -> int:
    """The letters that the rack can lay, as a bit each."""
    letters = 0
    while rack:
        letters |= -1 if rack & BLANK else 1 << (rack & LETTER)
        rack >>= 8
    return letters
