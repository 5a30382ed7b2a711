"""Ordering moves by how short their proofs look.

One move that is good enough settles a position, but then every answer to it must be refuted. Of
several such moves, one may leave a handful of answers and another a thousand. So the answers to the
most promising are counted first, without being played.
"""

import math

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.data.racks import count_tiles
from stavrolexo.core.engine.jit.bits import count_bits
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import copy_record
from stavrolexo.core.engine.search.line_cache import OUT_BONUS
from stavrolexo.core.engine.search.memos import memo_for
from stavrolexo.core.engine.search.options import (
    UNBOUNDED,
    Ply,
    list_options,
    take_next,
    weigh_options,
)
from stavrolexo.core.engine.search.tree import Tree, key_of, lay_board, step

# With fewer tiles, any proof is short.
_TILES_MIN, _RIVAL_TILES_MIN = 3, 2
_LOOKS_MAX = 32
_A_LOOK = 32  # What one costs, in the units of a proof's size.
_REFUTED = 1 << 40  # The size of a proof that does not exist.
# Added to a promise: so that the moves looked at come first, and for each doubling of the size.
_LOOKED_AT, _A_DOUBLING = 1000, -24


@kernel
def look_ahead(data: EngineData, tree: Tree, ply: int, wanted: int) -> None:
    """Change the best promises, until looking further would cost more than the shortest proof."""
    here, after = tree.plies[ply], tree.plies[ply + 1]
    if count_tiles(here.rack) < _TILES_MIN or count_tiles(here.rival_rack) < _RIVAL_TILES_MIN:
        return
    listed, shortest = here.count, _REFUTED
    for looks in range(min(listed, _LOOKS_MAX)):
        if looks * _A_LOOK >= shortest or tree.progress.called_off:
            break
        take_next(tree.moves, here, True)
        move, size = here.trying, 0
        if move.promise < OUT_BONUS:  # Otherwise it ends the game, and needs no proof.
            step(here, after)
            after.first = here.first + listed
            size = _proof_size(data, tree, here, after, move.score - wanted + 1)
            move.promise += _LOOKED_AT + int(_A_DOUBLING * math.log2(size + 1))
            move.promise = -UNBOUNDED if size == _REFUTED else move.promise
        shortest = min(shortest, size)
        copy_record(tree.moves[here.first + here.count], move)
    here.count = listed


@kernel
def _proof_size(data: EngineData, tree: Tree, here: Ply, after: Ply, answer_wanted: int) -> int:
    """Each answer that cannot be ruled out counts double for every tile that would be left."""
    key = key_of(after)
    memo = memo_for(tree.memos, key)
    if memo.key == key and memo.at_least >= answer_wanted:
        return _REFUTED
    if memo.key == key and memo.at_most < answer_wanted:
        return 0
    lay_board(data, here, after)
    list_options(data, tree.cache, after, tree.moves)
    weigh_options(data, tree.cache, after, tree.moves, tree.progress.outlook, answer_wanted)
    size, tiles = 0, count_tiles(after.rack) + count_tiles(after.rival_rack)
    for index in range(after.first, after.first + after.count):
        if tree.moves[index].promise >= OUT_BONUS:
            return _REFUTED
        size += 1 << tiles - count_bits(tree.moves[index].used)
    return size
