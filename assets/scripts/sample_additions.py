"""Print a random sample of what the Greek list adds to the first release's, to be read for junk."""

import argparse
from random import Random

from stavrolexo.core.words.definitions import define
from stavrolexo.core.words.earlier_lists import earlier_lexicons
from stavrolexo.core.words.lexicon import bundled_lexicon


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--size", type=int, default=500)
    args = parser.parse_args()
    first = set(next(lexicon for lexicon in earlier_lexicons() if lexicon.name == "el"))
    additions = [word for word in bundled_lexicon("el") if word not in first]
    print(f"{args.size} of {len(additions):,} additions:")
    for word in Random(args.seed).sample(additions, args.size):
        definition = define(word, "el")
        print(*definition.spellings if definition else [word])


if __name__ == "__main__":
    main()
