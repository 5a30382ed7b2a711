"""Learn the tables in assets/leaves from the expert's games against itself.

What a leave is worth and what a move opens each depend on the other, and on themselves a turn
later. So the learning is repeated, each generation playing with the values of the one before,
and the first with those that the set has now. Run it twice for a new set.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from stavrolexo.assets.scripts.learn_chances import learn_chances
from stavrolexo.assets.scripts.learn_openings import learn_openings
from stavrolexo.assets.scripts.learn_racks import learn_racks
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.learned import Learned, install_learned, learned_for
from stavrolexo.core.engine.leaves import Leaves, leaves_for
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon

LEAVES = Path(__file__).parents[1] / "leaves"
GENERATIONS = (0.15, 0.3, 1.0)  # Each one's share of --boards.
SEEDS_APART = 1 << 32


def learn(name: str, boards: int, games: int) -> tuple[Leaves, Learned]:
    tile_set = bundled_tile_set(name)
    builder = EngineBuilder(tile_set, bundled_lexicon(tile_set.language), None)
    leaves, learned = leaves_for(tile_set), learned_for(tile_set)
    for generation, share in enumerate(GENERATIONS if boards else (), 1):
        count, seed = round(boards * share), generation * SEEDS_APART
        learned = replace(learned, openings=learn_openings(builder, count, seed))
        install_learned(learned, builder.codebook, builder.data.tables)
        leaves, corrections = learn_racks(builder, count, -seed)
        learned = replace(learned, corrections=corrections)
        install_learned(learned, builder.codebook, builder.data.tables)
        singles = sorted((-leaves.terms[tile], tile) for tile in tile_set.values)
        values = (f"{tile} {-value / POINT:.1f}" for value, tile in singles)
        print(name, generation, *values, sep="  ", flush=True)
    leads, usual_leave = learn_chances(builder, games, 0)
    return leaves, replace(learned, leads=leads, usual_leave=usual_leave)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tiles", nargs="+", help="names of bundled tile sets")
    parser.add_argument("--boards", type=int, default=60_000, help="in the last generation")
    parser.add_argument("--games", type=int, default=20_000, help="for the chances of winning")
    args = parser.parse_args()
    for name in args.tiles:
        leaves, learned = learn(name, args.boards, args.games)
        (LEAVES / f"{name}.json").write_bytes(leaves.to_json().encode())
        (LEAVES / f"{name}.npz").write_bytes(learned.to_bytes())


if __name__ == "__main__":
    main()
