"""Reading dictionaries in dictd's format, and FreeDict's articles in them."""

import gzip
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_HEAD = re.compile(r"(\S+)(?: /+[^/]+/+)*(?: <(\w+)>)?")
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


@dataclass(frozen=True)
class Article:
    headword: str
    part: str
    """Of speech, as FreeDict tags it, or empty."""
    language: str
    """Of the translations, in three letters."""
    translations: tuple[str, ...]
    notes: tuple[str, ...]
    """What Wiktionary says of each sense, in the headword's own language."""


def dictd_texts(files: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """Yield each key of a package's dictionary with its text."""
    index = next(path for path in files if path.endswith(".index"))
    text = gzip.decompress(files[index.removesuffix("index") + "dict.dz"])
    for row in files[index].decode().splitlines():
        key, *numbers = row.split("\t")
        start, size = map(_number, numbers[:2])
        yield key, text[start : start + size].decode(errors="replace")


def _number(digits: str) -> int:
    return sum(_BASE64.index(digit) << 6 * place for place, digit in enumerate(reversed(digits)))


def articles(files: Mapping[str, bytes]) -> Iterator[Article]:
    """Yield the articles on single words. A line of translations is followed by its notes."""
    language = next(path for path in files if path.endswith(".index"))[-9:-6]
    for _, text in dictd_texts(files):
        first, *lines = text.splitlines()
        if not (head := _HEAD.fullmatch(first)) or not lines:
            continue
        translations: list[str] = []
        notes = []
        for place, line in enumerate(lines):
            if place == 0 or re.match(r"\d+\. ", line):
                translations += re.sub(r"^\d+\. | \d+\.$", "", line).strip().split(", ")
            elif not re.fullmatch(r"\s*(\d+\.)?", line):
                notes.append(line.strip())
        yield Article(head[1], head[2] or "", language, tuple(translations), tuple(notes))


def plain_translations(files: Mapping[str, bytes]) -> Iterator[tuple[str, list[str]]]:
    """Yield the single words of a dictionary that has only a line of translations for each."""
    for word, text in dictd_texts(files):
        if text.startswith(f"{word} /"):
            yield word, [each.strip() for each in text.strip().split("\n")[-1].split(",")]
