"""The expert's games a second on one core, beside another engine's, in turns and by CPU time.

Each --peer is a command that plays {games} games of static self-play on one core, with the same
tiles and words. Its start-up is measured with a short run and taken off. Peers need a system that
reports the CPU time of child processes, which Windows does not.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import time

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.selfplay import SelfPlay
from stavrolexo.core.levels import Level

SHORT_RUN = 2


def our_rate(builder, games, seed):
    match = SelfPlay(builder, (Level.EXPERT, Level.EXPERT), seed)
    match.prepare()
    started = time.process_time()
    # One game of each pair: the other would repeat it, out of the processor's warm caches.
    match.play(range(0, 2 * games, 2), Budget(searches=1))
    return games / (time.process_time() - started)


def peer_seconds(command, games):
    before = os.times()
    words = shlex.split(command.format(games=games))
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def peer_rate(command, games):
    return games / (peer_seconds(command, games + SHORT_RUN) - peer_seconds(command, SHORT_RUN))


def summary(rates):
    return f"{statistics.median(rates):.0f} games/s ({min(rates):.0f} to {max(rates):.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--tiles", default="en-classic")
    parser.add_argument("--words")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    tile_set = choose_tile_set(args.tiles)
    builder = EngineBuilder(tile_set, choose_words(args.words, tile_set), cache_folder())
    ours, theirs = [], {command: [] for command in args.peer}
    for seed in range(args.rounds):
        ours.append(our_rate(builder, args.games, seed))
        for command, rates in theirs.items():
            rates.append(peer_rate(command, args.games))
    print("expert:", summary(ours))
    for command, rates in theirs.items():
        ratio = statistics.median(mine / other for mine, other in zip(ours, rates, strict=True))
        print(f"{command}: {summary(rates)}; the expert runs at {ratio:.2f} times that")


if __name__ == "__main__":
    main()
