"""The strength table of docs/computer.md: paired games, with 95% intervals.

Exits 1 if a match falls short of its target. With --master, today's master also plays today's
expert, which takes about an hour of one core for each tile set.
"""

import argparse
import sys

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.selfplay import SelfPlay
from stavrolexo.core.engine.selfplay_result import SelfPlayResult
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon

SEED = 1
LADDER = [("casual", "beginner"), ("club", "casual"), ("expert", "club")]
# Tiles, levels, games, and the least share that the first level should take.
MATCHES = [
    *((tiles, pair, 1000, 0.70) for tiles in ("el", "en") for pair in LADDER),
    ("el", ("expert", "greedy"), 20_000, 0.665),
    ("en", ("expert", "greedy"), 4000, 0.65),
    ("en-classic", ("expert", "greedy"), 20_000, 0.67),
]
MASTER_MATCHES = [(tiles, ("master", "expert"), 400, 0.56) for tiles in ("el", "en")]
USUAL_SCORES = {"beginner": 180, "casual": 270, "club": 360}


def play(tiles, levels, games, jobs):
    tile_set = bundled_tile_set(tiles)
    builder = EngineBuilder(tile_set, bundled_lexicon(tile_set.language), cache_folder())
    batches = SelfPlay(builder, tuple(map(Level, levels)), SEED).play_in_batches(games, jobs)
    return SelfPlayResult(tuple(game for batch in batches for game in batch))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--master", action="store_true", help="also play the master's matches")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    all_met = True
    row("Match", "Tiles", "Games", "Share", "Mean scores", "Target")
    for tiles, levels, games, target in MATCHES + MASTER_MATCHES * args.master:
        result = play(tiles, levels, games, args.jobs)
        share = f"{result.share:.1%} ± {result.margin:.1%}"
        scores = "{:.0f} to {:.0f}".format(*result.mean_scores)
        verdict = f"{target:.1%}" + ("" if result.share >= target else " MISSED")
        row(" against ".join(levels), tiles, games, share, scores, verdict)
        all_met &= result.share >= target

    print()
    row("Against itself", "Aim", "el", "en")
    for level, aim in USUAL_SCORES.items():
        results = (play(tiles, (level, level), 1000, args.jobs) for tiles in ("el", "en"))
        row(level, aim, *(f"{result.mean_scores[0]:.0f}" for result in results))
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
