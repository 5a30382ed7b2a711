"""CPU time of the word finder on the Greek list, and of saving an answer after years of study.

python -m tests.benchmarks.study
"""

import os
import tempfile
import time
from datetime import timedelta

from fsrs import Rating

from stavrolexo.client.study.progress import Progress
from stavrolexo.client.study.schedule import graded, remembered
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.core.study.finder import anagrams, matches
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.client.study.samples import DAY, go, word_card


def report(name, work):
    times = []
    for _ in range(3):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    words = f"{len(result):,} words" if result else ""
    print(f"{name:44}{1000 * min(times):6.0f} ms  {words}")


def main():
    greek = bundled_lexicon("el")
    for rack, shorter in (("ΚΑΡΤΕΣΙ", True), ("ΚΑΡΤΕ??", True), ("ΚΑΡΤΕΣΙΝΟΜΑΛ???", True)):
        report(f"--rack {rack} --shorter", lambda r=rack, s=shorter: anagrams(greek, r, shorter=s))
    for pattern in ("Γ?ΤΑ*", "*ΟΛΟΓΙΑ", "*"):
        report(f"--pattern {pattern}", lambda pattern=pattern: matches(greek, pattern))
    memory = remembered(None, Rating.Good, DAY)
    cards = [word_card(f"{number:07}", memory=memory) for number in range(2000)]
    goes = [go(DAY - timedelta(days)) for days in range(730)]
    with tempfile.TemporaryDirectory() as os.environ["STAVROLEXO_HOME"]:
        store = ProgressStore(print)
        store.change(lambda _: Progress({x.key: x for x in goes}, {x.key: x for x in cards}))
        report(
            "Save an answer: 2,000 cards and 730 puzzles",
            lambda: store.change(lambda progress: graded(progress, cards[0], Rating.Good, DAY)),
        )


if __name__ == "__main__":
    main()
