"""The Greek WordNet: definitions in Greek, tied to the synsets of the English one."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from stavrolexo.assets.scripts import sources
from stavrolexo.assets.scripts.wordnet import WordNet

SENSES_MAX = 2
WORDS_MAX = 3


class GreekWordNet:
    def __init__(self, packages: Path, english: WordNet) -> None:
        self._english = english
        self._definitions: dict[str, str] = {}
        self._members: dict[str, list[str]] = defaultdict(list)
        self._synsets: dict[str, list[str]] = defaultdict(list)
        self._likely_synsets: dict[str, list[str]] = defaultdict(list)
        keys = _our_keys(packages, english)
        for key, kind, text in _rows(sources.GREEK_WORDNET, packages, keys):
            if kind == "ell:def":
                self._definitions.setdefault(key, _tidy(text))
            elif kind == "ell:lemma":
                self._members[key].append(text)
                self._synsets[text].append(key)
        for key, _, word in _rows(sources.GREEK_WIKTIONARY_SENSES, packages, keys):
            self._likely_synsets[word].append(key)

    def definition(self, word: str, translations: Collection[str]) -> str:
        """Return the senses that agree best with the word's English translations."""
        keys = self._synsets.get(word) or [
            # These were matched by a program, so only a translation's commonest sense is trusted.
            key
            for key in self._likely_synsets.get(word, ())
            if self._rank(key, translations) == 0
        ]
        ranked = sorted(keys, key=lambda key: self._rank(key, translations))
        texts = dict.fromkeys(filter(None, map(self._definitions.get, ranked)))
        return "· ".join(list(texts)[:SENSES_MAX])

    def in_english(self, word: str) -> str:
        keys = self._synsets.get(word) or self._likely_synsets.get(word, [])
        members = (member for key in keys for member in self._english.synsets[key].members[:2])
        return ", ".join(list(dict.fromkeys(members))[:WORDS_MAX]).replace("_", " ")

    def translation(self, key: str) -> str:
        return ", ".join(self._members.get(key, [])[:WORDS_MAX])

    def _rank(self, key: str, translations: Collection[str]) -> float:
        ranks = (
            self._english.ranks.get((word.replace(" ", "_"), key), 99) + place / 2
            for place, word in enumerate(translations)
        )
        return min(ranks, default=99)


def _tidy(definition: str) -> str:
    """Drop the examples, and mend the spaces."""
    text = re.split(r"[,(]? ?π\. ?χ\.", definition)[0]
    text = re.sub(r" ?,(?=\D)", ", ", text)
    return " ".join(text.split()).rstrip(" .,:(")


def _our_keys(packages: Path, english: WordNet) -> dict[str, str]:
    """Return our key for each of Princeton's. The synsets come in the same order in both."""
    keys = {key: key for key in english.synsets if key[-1] not in sources.WORDNET_NUMBERS}
    for letter, source in sources.WORDNET_NUMBERS.items():
        theirs = [f"{line[:8]}-{letter}" for line in _lines(source, packages)]
        keys |= zip(theirs, (key for key in english.synsets if key[-1] == letter), strict=True)
    return keys


def _rows(
    source: sources.Source, packages: Path, keys: dict[str, str]
) -> Iterator[tuple[str, str, str]]:
    for line in _lines(source, packages):
        key, kind, *_, text = line.split("\t")
        if key in keys:
            yield keys[key], kind, text.strip()


def _lines(source: sources.Source, packages: Path) -> list[str]:
    (data,) = source.unpack(packages).values()
    return [line for line in data.decode().splitlines() if line[:1].isdigit()]
