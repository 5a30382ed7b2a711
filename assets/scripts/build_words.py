"""Rebuild everything in assets/words from the pinned packages and the files in curation/."""

import argparse
from collections.abc import Collection
from pathlib import Path

from stavrolexo.assets.scripts import recipes, sources
from stavrolexo.assets.scripts.curated import caught_words
from stavrolexo.core.words.lexicon import Lexicon

WORDS = Path(__file__).parents[1] / "words"


def build(packages: Path) -> dict[str, bytes]:
    """Return the files to write, by name."""
    elspell = sources.ELSPELL.unpack(packages)
    english = sources.ENGLISH_WORDS.unpack(packages)
    scowl = sources.SCOWL.unpack(packages)
    wordfreq = sources.WORDFREQ.unpack(packages)
    el, en = recipes.greek_words(elspell), recipes.english_words(english, scowl)
    return {
        **_language_files("el", el, el, wordfreq),
        **_language_files("en", en, recipes.everyday_english(scowl) & en.keys(), wordfreq),
        "LICENSE.elspell.txt": elspell["package/license"],
        "LICENSE.english-words.txt": english["package/license"],
        "LICENSE.scowl.txt": scowl["usr/share/doc/scowl/copyright"],
    }


def _language_files(
    language: str, words: recipes.Spellings, everyday: Collection[str], wordfreq: recipes.Files
) -> dict[str, bytes]:
    for_all_ages = set(everyday).difference(caught_words(f"{language}.grown-up", everyday))
    bands = recipes.bands(recipes.frequencies(wordfreq, language), for_all_ages)
    return {
        f"{language}.lexicon": Lexicon.from_words(words, language).to_bytes(),
        f"{language}.bands.txt": _text(
            "A band to a line, commonest first. From wordfreq, CC BY-SA 4.0: see NOTICE.txt.",
            [" ".join(band) for band in bands],
        ),
        f"{language}.do-not-play.txt": _text(
            "Slurs and obscenities, which the computer never plays. Model-labelled.",
            caught_words(f"{language}.do-not-play", words),
        ),
    }


def _text(heading: str, lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in [f"# {heading}", *lines]).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="a folder to keep the fetched packages in")
    WORDS.mkdir(exist_ok=True)
    for name, data in build(parser.parse_args().packages).items():
        (WORDS / name).write_bytes(data)
        print(f"{name}: {len(data):,} bytes")


if __name__ == "__main__":
    main()
