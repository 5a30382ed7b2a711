"""Rebuild assets/definitions for the bundled word lists, and print how much of them it covers."""

import argparse
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from stavrolexo.assets.scripts import recipes, sources
from stavrolexo.assets.scripts.curated import curated_lines, curated_rows
from stavrolexo.assets.scripts.greek_forms import GreekForms
from stavrolexo.assets.scripts.wordnet import WordNet
from stavrolexo.core.words.definitions import GlossaryEntry, pack_entries
from stavrolexo.core.words.lexicon import bundled_lexicon

DEFINITIONS = Path(__file__).parents[1] / "definitions"
HEADWORDS_MAX = 2
TRANSLATIONS_MAX = 5

_FREEDICT_HEAD = re.compile(r"(\S+)(?: /[^/]+/)*(?: <(\w+)>)?")
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def greek_entries(words: recipes.Spellings, freedict: recipes.Files) -> Iterator[GlossaryEntry]:
    articles = list(_freedict_articles(freedict))
    translations: dict[str, list[str]] = defaultdict(list)
    for headword, _, english in articles:
        translations[headword] += english
    glosses = {
        headword: ", ".join(list(dict.fromkeys(english))[:TRANSLATIONS_MAX])
        for headword, english in translations.items()
    }
    irregular: dict[str, list[str]] = defaultdict(list)
    for headword, *forms in curated_rows("el.irregular"):
        for form in forms:
            irregular[form].append(headword)
    parts = [(headword, part) for headword, part, _ in articles]
    parts += [(headword, part) for headword, part, _ in _our_glosses("el") if part]
    regular = GreekForms(parts)
    yield from _entries(
        "el",
        {spelling for spellings in words.values() for spelling in spellings},
        glosses,
        lambda form: irregular.get(form) or regular.headwords(form),
    )


def _freedict_articles(freedict: recipes.Files) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each common word with its part of speech and its translations."""
    text = gzip.decompress(freedict["usr/share/dictd/freedict-ell-eng.dict.dz"])
    for row in freedict["usr/share/dictd/freedict-ell-eng.index"].decode().splitlines():
        start, size = map(_dictd_number, row.split("\t")[1:])
        first, *lines = text[start : start + size].decode().splitlines()
        head = _FREEDICT_HEAD.fullmatch(first)
        if not head or not head[1].islower() or head[2] in {"prefix", "suffix"}:
            continue
        # Between the English lines stand notes in Greek.
        senses = [re.sub(r"^\d+\. | \d+\.$", "", line) for line in lines if _is_english(line)]
        if english := [word.strip() for sense in senses for word in sense.split(", ")]:
            yield head[1], head[2] or "", english


def _is_english(line: str) -> bool:
    return bool(re.search("[a-z]", line)) and not re.search("[Ά-ώ]", line)


def _dictd_number(digits: str) -> int:
    return sum(_BASE64.index(digit) << 6 * place for place, digit in enumerate(reversed(digits)))


def english_entries(wordnet: WordNet) -> Iterator[GlossaryEntry]:
    words = {word.lower() for word in bundled_lexicon("en")}
    return _entries("en", words, wordnet.glosses, wordnet.headwords)


def _entries(
    language: str,
    spellings: set[str],
    glosses: Mapping[str, str],
    headwords_of: Callable[[str], list[str]],
) -> Iterator[GlossaryEntry]:
    ours = {headword: gloss for headword, _, gloss in _our_glosses(language)}
    glosses = {**glosses, **ours}
    outside: set[str] = set()
    for spelling in spellings:
        found = [] if spelling in ours else headwords_of(spelling)
        headwords = [word for word in dict.fromkeys(found) if word in glosses and word != spelling]
        outside.update(word for word in headwords if word not in spellings)
        yield GlossaryEntry(spelling, tuple(headwords[:HEADWORDS_MAX]), glosses.get(spelling, ""))
    # A form may fit on the board although its headword does not.
    yield from (GlossaryEntry(headword, (), glosses[headword]) for headword in outside)


def _our_glosses(language: str) -> Iterator[tuple[str, str, str]]:
    """Yield a headword, a part of speech or none, and a gloss from each "word (part): gloss"."""
    for line in curated_lines(f"{language}.glosses"):
        head, _, gloss = line.partition(": ")
        headword, _, part = head.partition(" ")
        yield headword, part.strip("()"), gloss


def _print_coverage(language: str, entries: list[GlossaryEntry], counts: Counter[str]) -> None:
    lexicon = bundled_lexicon(language)
    explained = {entry.word for entry in entries if entry.gloss or entry.headwords}
    groups = {
        "all words": list(lexicon),
        "the commonest 10,000": [word for word, _ in counts.most_common() if word in lexicon][
            :10_000
        ],
        "two and three letters": [word for word in lexicon if len(word) <= 3],
    }
    for name, words in groups.items():
        share = sum(word in explained for word in words) / len(words)
        print(f"{language}: a gloss for {share:.0%} of {name} ({len(words):,})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="a folder to keep the fetched packages in")
    packages = parser.parse_args().packages
    wordnet, wordfreq = sources.WORDNET.unpack(packages), sources.WORDFREQ.unpack(packages)
    greek = recipes.greek_words(sources.ELSPELL.unpack(packages))
    languages = {
        "el": list(greek_entries(greek, sources.FREEDICT.unpack(packages))),
        "en": [
            entry for entry in english_entries(WordNet(wordnet)) if entry.gloss or entry.headwords
        ],
    }
    DEFINITIONS.mkdir(exist_ok=True)
    licence = wordnet["usr/share/doc/wordnet-base/copyright"]
    (DEFINITIONS / "LICENSE.wordnet.txt").write_bytes(licence)
    for language, entries in languages.items():
        size = (DEFINITIONS / f"{language}.zip").write_bytes(pack_entries(entries))
        print(f"{language}.zip: {size:,} bytes")
        _print_coverage(language, entries, recipes.frequencies(wordfreq, language))


if __name__ == "__main__":
    main()
