"""What the other player's last move says about the tiles that they kept.

A leave is likely if, with it on the rack, no other move would have been much better.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from stavrolexo.core.engine.codebook import pack
from stavrolexo.core.engine.data.engine_data import POINT, EngineData
from stavrolexo.core.engine.data.squares import DOWN, LINE, transposed
from stavrolexo.core.engine.jit.compiling import uncompiled
from stavrolexo.core.engine.jit.structs import Array, copy_of, new, new_array
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Position, set_board
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.workspace import Search
from stavrolexo.core.engine.search.rollouts import find_regrets
from stavrolexo.core.rules.tiles import RACK_SIZE

_USUAL_REGRET = 3 * POINT  # A move that gives up this much more is e times less likely.
# Any leave stays this likely, so that a move which no leave explains says nothing.
_OVERSIGHT = 0.01
_LEAVES_MIN = 100  # A smaller sample would be noise.


class Inference(NamedTuple):
    leaves: Array  # Rows of indices into the unseen tiles.
    chances: Array
    searches: int  # What it cost.


def infer(
    data: EngineData, position: Position, unseen: Array, random: np.random.Generator, most: int
) -> Inference:
    """Weigh up to `most` leaves. With nothing to go on there is one, of no tiles."""
    laid = int(position.last_play.columns).bit_count()
    size, total = RACK_SIZE - laid, len(unseen)
    if not laid or not size or most < min(_LEAVES_MIN, math.comb(total, size)):
        return Inference(np.zeros((1, 0), np.int64), np.ones(1), 0)
    if math.comb(total, size) <= most:
        leaves = np.array(list(combinations(range(total), size)))
    else:
        leaves = np.sort(random.random((most, total)).argsort(axis=1)[:, :size], axis=1)
    kept = (unseen[leaves].astype(np.int64) << 8 * np.arange(size)).sum(axis=1)
    distinct, which = np.unique(kept, return_inverse=True)
    regrets = np.zeros(len(distinct), np.int64)
    before, move = _take_back(data, position)
    find_regrets(data, before, move, distinct, RIVAL, new(Search), new_array(Move, 1), regrets)
    likelihoods = (np.exp(-np.maximum(regrets, 0) / _USUAL_REGRET) + _OVERSIGHT)[which]
    return Inference(leaves, likelihoods / likelihoods.sum(), len(distinct))


def _take_back(data: EngineData, position: Position) -> tuple[Position, Move]:
    """The position before the last play, but for the tiles in hand, and that play."""
    last, tiles = position.last_play, position.grid.tiles
    laid = [int(last.line) * LINE + column for column in range(LINE) if last.columns >> column & 1]
    move = new(Move)
    move.square, move.tiles, move.score = laid[0], pack(tiles[laid].tolist()), last.score
    others = np.setdiff1d(np.flatnonzero(tiles[:DOWN]), [*laid, *map(uncompiled(transposed), laid)])
    before = copy_of(position)
    set_board(data, before, others, tiles[others].astype(np.int64))
    before.on_turn, before.idle_turns = 1 - position.on_turn, 0
    return before, move
