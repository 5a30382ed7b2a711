"""Checks a run of daily puzzles for every bundled tile set against the engine, and times them.

python -m tests.benchmarks.puzzles [DAYS] [FIRST-DAY] [TILE-SET...]
"""

import statistics
import sys
import time
from collections import Counter
from datetime import date, timedelta

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.engine.player import Player
from stavrolexo.core.rules.tiles import bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.study.daily import LEAD_MIN, daily_puzzle
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.study.puzzle_checks import faults


def check(name, days):
    tiles = bundled_tile_set(name)
    player = Player(tiles, bundled_lexicon(tiles.language), cache_folder())
    seconds, answers, agreed, faulty = [], Counter(), 0, 0
    for day in days:
        start = time.process_time()
        puzzle = daily_puzzle(tiles, day)
        seconds.append(time.process_time() - start)
        answers[puzzle.answer.words[0].text] += 1
        found = faults(puzzle, day)
        best, second = player.survey(puzzle.view, 2).top
        if set(best.action.tiles) != set(puzzle.answer.tiles):
            found.append("the engine finds a higher score")
        if best.score - second.score < LEAD_MIN:
            found.append("the engine finds a close second")
        agreed += player.rank(puzzle.view, 1).best[0].action == best.action
        faulty += bool(found)
        if found:
            print(name, day, *found, sep="; ")
    seconds.sort()
    print(
        f"{name}: {len(days)} days, {faulty} faulty, the expert's choice in {agreed}, "
        f"{len(answers)} different words (commonest {answers.most_common(1)[0]}); CPU seconds: "
        f"median {statistics.median(seconds):.2f}, "
        f"95% {seconds[len(seconds) * 95 // 100]:.2f}, most {seconds[-1]:.2f}",
        flush=True,
    )
    return faulty


def main(count="365", first="2027-01-01", *names):
    days = [date.fromisoformat(first) + timedelta(number) for number in range(int(count))]
    return int(sum(check(name, days) for name in names or bundled_tile_set_names()) > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
