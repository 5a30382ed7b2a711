"""Rebuild assets/definitions for the bundled word lists, and print how much of them it covers."""

import argparse
from collections import Counter
from pathlib import Path

from stavrolexo.assets.scripts import recipes, sources
from stavrolexo.assets.scripts.english_glossary import EnglishGlossary
from stavrolexo.assets.scripts.greek_glossary import GreekGlossary
from stavrolexo.assets.scripts.greek_wordnet import GreekWordNet
from stavrolexo.assets.scripts.wordnet import WordNet
from stavrolexo.core.words.definitions import GlossaryEntry, pack_entries
from stavrolexo.core.words.lexicon import bundled_lexicon

DEFINITIONS = Path(__file__).parents[1] / "definitions"


def _print_coverage(language: str, entries: list[GlossaryEntry], counts: Counter[str]) -> None:
    lexicon = bundled_lexicon(language)
    common = [word for word, _ in counts.most_common() if word in lexicon]
    groups = {
        "all words": list(lexicon),
        "the commonest 10,000": common[:10_000],
        "two and three letters": [word for word in lexicon if len(word) <= 3],
    }
    kinds = {
        "a meaning": {entry.spelling for entry in entries if entry.gloss or entry.greek_gloss},
        "a meaning in Greek": {entry.spelling for entry in entries if entry.greek_gloss},
    }
    for kind, glossed in kinds.items():
        explained = {
            entry.word for entry in entries if glossed & {entry.spelling, *entry.headwords}
        }
        for name, words in groups.items():
            share = sum(word in explained for word in words) / len(words)
            print(f"{language}: {kind} for {share:.1%} of {name} ({len(words):,})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="a folder to keep the fetched packages in")
    parser.add_argument("--language", choices=("el", "en"), help="rebuild only this one")
    args = parser.parse_args()
    packages = args.packages
    files, wordfreq = sources.WORDNET.unpack(packages), sources.WORDFREQ.unpack(packages)
    wordnet = WordNet(files)
    greek_wordnet = GreekWordNet(packages, wordnet)
    licences = {
        "wordnet": files["usr/share/doc/wordnet-base/copyright"],
        "greek-wordnet": sources.GREEK_WORDNET_LICENCE.unpack(packages)["LICENSE"],
    }
    for name, text in licences.items():
        (DEFINITIONS / f"LICENSE.{name}.txt").write_bytes(text)
    for language in [args.language] if args.language else ["el", "en"]:
        if language == "el":
            entries = list(GreekGlossary(packages, greek_wordnet).entries())
        else:
            entries = list(EnglishGlossary(packages, wordnet, greek_wordnet).entries())
        size = (DEFINITIONS / f"{language}.zip").write_bytes(pack_entries(entries))
        print(f"{language}.zip: {size:,} bytes")
        _print_coverage(language, entries, recipes.frequencies(wordfreq, language))


if __name__ == "__main__":
    main()
