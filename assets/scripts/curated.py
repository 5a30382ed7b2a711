"""Reading the model-labelled files in curation/, which correct and complete the sources."""

import fnmatch
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from stavrolexo.core.text import normalise

FOLDER = Path(__file__).parent / "curation"


def curated_lines(name: str) -> list[str]:
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def curated_rows(name: str) -> Iterator[list[str]]:
    """Yield each line's words, with every "stem+name" spelled out by the endings of that name."""
    endings = {"": [""]}
    for line in curated_lines(name):
        words = line.split()
        if line.startswith("+"):
            endings[words[0][1:]] = [ending.strip("-") for ending in words[2:]]
        else:
            parts = (word.partition("+") for word in words)
            yield [stem + ending for stem, _, kind in parts for ending in endings[kind]]


def curated_words(name: str) -> list[str]:
    return [word for row in curated_rows(name) for word in row]


def caught_words(name: str, words: Iterable[str]) -> list[str]:
    """Return those of `words` that a file's patterns catch."""
    patterns = [normalise(pattern) for pattern in curated_words(name)]
    caught = _any_of(pattern for pattern in patterns if not pattern.startswith("!"))
    spared = _any_of(pattern[1:] for pattern in patterns if pattern.startswith("!"))
    return [word for word in words if caught.match(word) and not spared.match(word)]


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)")  # No pattern, no match.


def curated_headwords(name: str) -> Iterator[tuple[str, str]]:
    """Yield each word with the part of speech that starts its line, as in "noun: γάτα σκύλος"."""
    for line in curated_lines(name):
        part, _, words = line.partition(": ")
        yield from ((word, part) for word in words.split())


@dataclass(frozen=True)
class Meaning:
    headword: str
    forms: tuple[str, ...]
    glosses: tuple[str, ...]


def curated_meanings(name: str) -> Iterator[Meaning]:
    """Read lines of "headword (its forms): a gloss | the gloss in another language"."""
    for line in curated_lines(name):
        head, _, glosses = line.partition(": ")
        headword, *forms = re.findall(r"\w+", head)
        yield Meaning(headword, tuple(forms), tuple(glosses.split(" | ")))


def literal_words(name: str) -> list[str]:
    """Return the patterns of a file that are whole words."""
    return [normalise(pattern) for pattern in curated_words(name) if pattern.isalpha()]
