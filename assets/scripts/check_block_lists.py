"""Compare the do-not-play words with published block lists, and print the difference."""

import argparse
import json
import re
from pathlib import Path

from stavrolexo.assets.scripts import sources
from stavrolexo.core.text import normalise
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play


def block_lists(packages: Path) -> dict[tuple[str, str], list[str]]:
    """Return each list's entries, by its language and name."""
    cuss = sources.CUSS.unpack(packages)["package/index.js"].decode()
    naughty = sources.NAUGHTY_WORDS.unpack(packages)["package/en.json"]
    badwords = sources.BADWORDS.unpack(packages)
    return {
        ("en", "cuss, surest rating"): re.findall(r"^\s+([a-z]+): 2", cuss, re.MULTILINE),
        ("en", "naughty-words"): json.loads(naughty),
        **{
            (code, "badwords-py"): badwords[f"badwords/resource/words/{code}.txt"]
            .decode()
            .split("\n")
            for code in ("en", "el")
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="a folder to keep the fetched packages in")
    for (language, name), entries in block_lists(parser.parse_args().packages).items():
        valid = {word for word in map(normalise, entries) if word in bundled_lexicon(language)}
        free = sorted(valid - do_not_play(language))
        print(f"{language}, {name}: {len(valid)} valid words, {len(valid) - len(free)} blocked")
        print("  Not blocked:", *free)


if __name__ == "__main__":
    main()
