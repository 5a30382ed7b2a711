"""The tables learned for a tile set beside its leave terms, and stand-ins for a set that has none.

assets/scripts/learn_leaves.py makes them, and docs/engine.md says how.
"""

import math
from dataclasses import dataclass, fields
from io import BytesIO

import numpy as np

from stavrolexo.core.engine.codebook import Codebook
from stavrolexo.core.engine.data.engine_data import (
    BAG_MAX,
    LEAD_MAX,
    OPENING_FEATURES,
    POINT,
    LookupTables,
)
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.leaves import learned_asset
from stavrolexo.core.engine.movegen.policies import score_percent
from stavrolexo.core.resources import asset_bytes
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet

FORMAT = 1
LOG_ODDS = np.linspace(-5, 5, 21)
_OPENING_MAX = 6 * POINT  # Few moves close more, and every bound has to allow for it.
_CHANCE_MIN = 1e-6  # Only a game that is over is certain.

# For a set with no table, the chance is a logistic curve that flattens with the tiles to come.
# These fit the expert's games against itself in `el` and `en`.
_MOVE_ADVANTAGE = 20.0
_VARIANCE_A_TILE = 34.0


@dataclass(frozen=True)
class Learned:
    corrections: Array  # For every leave of up to six tiles, by rank: what its terms miss.
    openings: Array  # The weight of each feature of what a move opens.
    # For each size of bag: how far ahead a player who has just moved must be, in points, to have
    # each of the `LOG_ODDS` of winning.
    leads: Array
    usual_leave: Array  # One number: the mean worth of the tiles that a move keeps.

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        np.savez_compressed(buffer, format=FORMAT, **vars(self))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Learned":
        with np.load(BytesIO(data)) as arrays:
            assert arrays["format"] == FORMAT  # These files ship with the code that reads them.
            return cls(*(arrays[field.name] for field in fields(cls)))


def learned_for(tile_set: TileSet) -> Learned:
    name = learned_asset(tile_set, "npz")
    return Learned.from_bytes(asset_bytes(name)) if name else estimate_learned(tile_set)


def estimate_learned(tile_set: TileSet) -> Learned:
    scale = max(score_percent(tile_set), 100) / 100
    spreads = np.sqrt(_VARIANCE_A_TILE * (np.arange(BAG_MAX + 1) + 2 * RACK_SIZE))
    leads = scale * (_MOVE_ADVANTAGE + np.outer(spreads, LOG_ODDS))
    return Learned(np.zeros(0, np.int8), np.zeros(OPENING_FEATURES, np.int16), leads, np.array(0))


def install_learned(learned: Learned, codebook: Codebook, tables: LookupTables) -> None:
    tables.leave_corrections[: len(learned.corrections)] = learned.corrections
    tables.rank_steps[:] = rank_steps(codebook) if len(learned.corrections) else 0
    tables.usual_leave = int(learned.usual_leave)
    tables.opening_weights[:] = learned.openings
    tables.opening_max = _OPENING_MAX if learned.openings.any() else 0
    for row, leads in zip(tables.chances, learned.leads, strict=True):
        row[:] = _chances(leads)


def rank_steps(codebook: Codebook) -> Array:
    """Leaves are ranked by size, and within a size in the combinatorial number system."""
    tiles = sorted(codebook.numbers.values())
    steps = np.zeros((max(tiles) + 1, RACK_SIZE), np.int64)
    for kind, tile in enumerate(tiles):
        for place in range(RACK_SIZE):
            one_tile_shorter = math.comb(len(tiles) + place - 1, place)
            steps[tile, place] = one_tile_shorter + math.comb(kind + place, place + 1)
    return steps


def _chances(leads: Array) -> Array:
    """Draw straight lines between the known log odds, and on beyond the first and the last."""
    far = 100 * (leads[-1] - leads[0])
    known = [leads[0] - far, *leads, leads[-1] + far]
    odds = [201 * LOG_ODDS[0], *LOG_ODDS, 201 * LOG_ODDS[-1]]
    halves = np.tanh(np.interp(np.arange(-LEAD_MAX, LEAD_MAX + 1), known, odds) / 2)
    return np.asarray(np.clip(0.5 + halves / 2, _CHANCE_MIN, 1 - _CHANCE_MIN))
