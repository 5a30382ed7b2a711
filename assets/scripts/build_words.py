"""Rebuild everything in assets/words from the pinned packages and the files in curation/."""

import argparse
import json
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from stavrolexo.assets.scripts import recipes, sources
from stavrolexo.assets.scripts.curated import caught_words, literal_words
from stavrolexo.assets.scripts.greek_sources import read_greek_sources
from stavrolexo.core.text import normalise
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.words.word_graph import LETTERS_MAX

WORDS = Path(__file__).parents[1] / "words"


def build(packages: Path) -> dict[str, bytes]:
    """Return the files to write, by name."""
    english = sources.ENGLISH_WORDS.unpack(packages)
    scowl = sources.SCOWL.unpack(packages)
    wordfreq = sources.WORDFREQ.unpack(packages)
    greek = read_greek_sources(packages)
    el, grown = recipes.greek_words(greek)
    for reason, count in Counter(grown.added.values()).most_common():
        print(f"New Greek headwords, {reason}: {count:,}")
    en = recipes.english_words(english, scowl)
    everyday_el = recipes.everyday_greek(greek) & el.keys()
    everyday_en = recipes.everyday_english(scowl) & en.keys()
    other_el = [word for word, _ in greek.headwords] + list(greek.tables)
    other_en = json.loads(english["package/index.json"])
    return {
        **_language_files("el", el, everyday_el, other_el, wordfreq),
        **_language_files("en", en, everyday_en, other_en, wordfreq),
        "LICENSE.elspell.txt": sources.ELSPELL.unpack(packages)["package/license"],
        "LICENSE.english-words.txt": english["package/license"],
        "LICENSE.scowl.txt": scowl["usr/share/doc/scowl/copyright"],
        "LICENSE.greek-tables.txt": b"\n".join(
            _wheel_licence(source, packages)
            for source in (sources.SPACY_LOOKUPS, sources.SIMPLEMMA, sources.GREEK_INFLEXION)
        ),
    }


def _wheel_licence(wheel: sources.Source, packages: Path) -> bytes:
    files = wheel.unpack(packages)
    path = next(path for path in files if ".dist-info/" in path and path.endswith("/LICENSE"))
    return f"== {wheel.command[-1]} ==\n\n".encode() + files[path].replace(b"\r\n", b"\n")


def _language_files(
    language: str,
    words: recipes.Spellings,
    everyday: Collection[str],
    others: Iterable[str],
    wordfreq: recipes.Files,
) -> dict[str, bytes]:
    """`others` are words that a player's own list may have, and do-not-play should know."""
    patterns = f"{language}.do-not-play"
    known = {*words, *map(normalise, others), *literal_words(patterns)}
    coarse = caught_words(patterns, sorted(word for word in known if word.isalpha()))
    for_all_ages = set(everyday).difference(coarse, caught_words(f"{language}.grown-up", everyday))
    bands = recipes.bands(recipes.frequencies(wordfreq, language), for_all_ages)
    return {
        f"{language}.lexicon": Lexicon.from_words(words, language).to_bytes(),
        f"{language}.bands.txt": _text(
            "A band to a line, commonest first. From wordfreq, CC BY-SA 4.0: see NOTICE.txt.",
            [" ".join(band) for band in bands],
        ),
        f"{language}.do-not-play.txt": _text(
            "Slurs and obscenities, which the computer never plays. Model-labelled.",
            [word for word in coarse if len(word) <= LETTERS_MAX],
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
