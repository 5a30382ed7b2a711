"""Times the word lists: loading and lookup beside a plain set, and imports of growing size.

Run as `python -m tests.benchmarks.words [SIZE...]`, on Linux or macOS. Every measurement is CPU
time in a process of its own, with the memory that it added at its peak.
"""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from stavrolexo.core.words.definitions import define
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.core.words.word_reader import read_words

SIZES = (500_000, 1_000_000, 5_000_000)
LETTERS = "αβγδεζηθικλμνξοπρστυφχψω"


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # Linux's getrusage starts from the parent's peak.
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def measured(work, *args):
    before, start = peak_megabytes(), time.process_time()
    work(*args)
    return time.process_time() - start, peak_megabytes() - before


def report(label, work, *args):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        seconds, megabytes = pool.submit(measured, work, *args).result()
    print(f"{label:<52}{seconds * 1000:>9,.0f} ms{megabytes:>7,.0f} MB", flush=True)


def load_as_set(path):
    return frozenset(path.read_text(encoding="utf-8").split())


def look_up(words):
    lexicon = bundled_lexicon("el")
    assert all(word in lexicon for word in words)


def import_file(path):
    read_words(path.read_bytes(), "benchmark")


def inflected_words():
    """Real Greek words behind made-up prefixes: they share endings as a language's words do."""
    prefixes = ["", *LETTERS]
    return (start + word for start in prefixes for word in bundled_lexicon("el") if len(word) < 15)


def random_words():
    """Random letters share almost nothing, which is the graph's worst case."""
    random = Random(1)
    while True:
        yield "".join(random.choices(LETTERS, k=random.randint(6, 12)))


def main():
    greek = bundled_lexicon("el")
    with TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("\n".join(greek), encoding="utf-8")
        report("load the Greek list", bundled_lexicon, "el")
        report("load the same words as a set, from text", load_as_set, path)
        report("load, and look up 100,000 words", look_up, Random(1).sample(list(greek), 100_000))
        report("check it as a peer's bytes", Lexicon.from_bytes, greek.to_bytes())
        report("first definition", define, "ΕΓΡΑΨΑ", "el")
        for make in (inflected_words, random_words):
            for size in map(int, sys.argv[1:] or SIZES):
                path.write_text("\n".join(islice(make(), size)), encoding="utf-8")
                report(f"import {size:,} {make.__name__.replace('_', ' ')}", import_file, path)


if __name__ == "__main__":
    main()
