"""Learn the chance of winning from how the expert's games against itself turn out.

After each move, the swing is how far the final lead lies from the lead and the move's equity. The
swings seen with each size of bag say what lead it takes to win with each chance.
"""

from itertools import islice

import numpy as np

from stavrolexo.assets.scripts.learn_fit import games
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.data.engine_data import BAG_MAX, POINT
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.learned import LOG_ODDS

SWINGS_MIN = 50
# Neighbouring sizes are blended, over this share of the bag. Near the end each one counts.
BLEND = 0.1


def learn_chances(builder: EngineBuilder, game_count: int, seed: int) -> tuple[Array, Array]:
    """Return the `leads` and the `usual_leave` of `Learned`."""
    seen = [_swings(*game) for game in islice(games(builder, seed), game_count)]
    bags, swings, leaves = np.concatenate(seen, axis=1)
    counts = np.bincount(bags.astype(int))
    sizes = np.flatnonzero(counts >= SWINGS_MIN)
    chances = 1 / (1 + np.exp(-LOG_ODDS))
    leads = np.array([np.quantile(-swings[bags == size], chances) for size in sizes])
    rows = []
    for size in np.minimum(range(BAG_MAX + 1), sizes[-1]):
        nearness = np.exp(-(((sizes - size) / (BLEND * size + 0.1)) ** 2) / 2)
        rows.append(
            np.polyfit(sizes - size, leads, 1, w=np.sqrt(counts[sizes] * nearness + 1e-9))[1]
        )
    return np.sort(rows).astype(np.float32), np.array(round(leaves[bags > 0].mean()))


def _swings(positions: Array, moves: Array) -> Array:
    turns = np.flatnonzero(positions["bag_size"][:-1])
    leads = positions["scores"][:, 0] - positions["scores"][:, 1]
    to_come = (leads[-1] - leads[turns]) * (1 - 2 * positions["on_turn"][turns])
    moves = moves[turns]
    leaves = moves["equity"] - moves["score"] * POINT - moves["opening"]
    return np.array([positions["bag_size"][turns + 1], to_come - moves["equity"] / POINT, leaves])
