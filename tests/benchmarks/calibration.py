"""Whether the chances of winning come true, in games of the expert against itself.

The mover's chance is noted at every turn, and the turns are grouped by it to the nearest tenth.
Exits 1 if a group's share of wins is more than five points from its mean chance.
"""

import argparse
import sys

import numpy as np

from stavrolexo.core.levels import Level
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.engine import plain

TOLERANCE = 0.05


def turns_of(player, words, seed, seconds):
    """Return a row for each turn of a game: the mover's chance, and what they got."""
    game, noted = plain.RefereedGame(player.builder.tile_set, words, seed), []
    while not game.game.ending:
        view = game.view
        best = player.judge(view, 1, seconds=seconds, seed=seed, reproducible=True).best[0]
        noted.append((game.game.on_turn, best.win))
        game.act(player.choose(view, Level.EXPERT, 0, 0))
    winner = game.result.winner
    return [(seed, win, 0.5 if winner is None else seat == winner) for seat, win in noted]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", default="el")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=0, help="of simulation for each turn")
    args = parser.parse_args()

    player = plain.bundled_player(args.tiles)
    words = bundled_lexicon(player.builder.tile_set.language)
    turns = (turns_of(player, words, seed, args.seconds) for seed in range(args.games))
    games, chances, results = np.concatenate(list(turns)).T
    worst = 0.0
    print("| Chance | Turns | Mean chance | Won |")
    for tenth in np.unique(np.round(chances, 1)):
        group = np.round(chances, 1) == tenth
        misses = (results - chances)[group]
        # A game is one trial: its turns share a result.
        by_game = np.bincount(games[group].astype(int), misses - misses.mean())
        won = f"{results[group].mean():.1%} ± {1.96 * np.linalg.norm(by_game) / len(misses):.1%}"
        print(f"| {tenth:.0%} | {len(misses)} | {chances[group].mean():.1%} | {won} |")
        worst = max(worst, abs(misses.mean()))
    print(f"The worst group is {100 * worst:.1f} points off.")
    return 0 if worst <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
