"""How many endgames the master proves in three seconds of one core.

Each is the first position with an empty bag in a game of the expert against itself. Exits 1 if
fewer than nine in ten are proved.
"""

import argparse
import math
import statistics
import sys
import time
from itertools import count, islice

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.engine.player import Player
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.engine import plain

TARGET = 0.9
FIRST_SEED = 1000


def endgames(player, words):
    for seed in count(FIRST_SEED):
        game = plain.RefereedGame(player.builder.tile_set, words, seed)
        while game.game.bag_size and not game.game.ending:
            game.act(player.choose(game.view, Level.EXPERT, 0, 0))
        if not game.game.ending:
            yield game.view


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", nargs="+", default=["el", "en-classic"])
    parser.add_argument("--endgames", type=int, default=100, help="for each tile set")
    parser.add_argument("--seconds", type=float, default=3.0)
    args = parser.parse_args()

    all_proved = []
    for name in args.tiles:
        tile_set = bundled_tile_set(name)
        words = bundled_lexicon(tile_set.language)
        player = Player(tile_set, words, cache_folder(), clock=time.process_time)
        player.prepare(Level.MASTER)
        proved, times = [], []
        for view in islice(endgames(player, words), args.endgames):
            started = time.process_time()
            proved.append(player.solve(view, args.seconds).exact)
            times.append(time.process_time() - started)
        print(f"{name}: {sum(proved)} of {len(proved)}, median {statistics.median(times):.2f} s")
        all_proved += proved
    share = statistics.fmean(all_proved)
    print(f"{share:.1%} ± {1.96 * math.sqrt(share * (1 - share) / len(all_proved)):.1%}")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
