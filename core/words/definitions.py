"""What a word means, from the bundled glossaries.

A glossary is a zip of small sorted pages, each named after its first word, so that a lookup
unpacks only one. A line holds how many letters its spelling shares with the line above, as one
hexadecimal digit, the rest of the spelling, its headwords and its gloss, separated by tabs.
"""

import io
import zipfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from os.path import commonprefix

from stavrolexo.core.resources import asset_bytes, has_asset
from stavrolexo.core.text import normalise

_PAGE_LINES = 1500
_SHARED_MAX = 15


@dataclass(frozen=True)
class Sense:
    headword: str
    """The dictionary form: γράφω for ΕΓΡΑΨΑ, "cat" for CATS."""
    gloss: str
    """In English."""


@dataclass(frozen=True)
class Definition:
    spellings: tuple[str, ...]
    """In small letters, with accents: ΠΟΤΕ is both ποτέ and πότε."""
    senses: tuple[Sense, ...]
    """Empty when only the spelling is known."""


@dataclass(frozen=True, order=True)
class GlossaryEntry:
    spelling: str
    headwords: tuple[str, ...]
    gloss: str

    @property
    def word(self) -> str:
        return normalise(self.spelling)


def define(word: str, language: str) -> Definition | None:
    """Return what is known of `word`, in any case and with any accents, or None."""
    glossary = _glossary(language)
    entries = _look_up(glossary, normalise(word)) if glossary else []
    if not glossary or not entries:
        return None
    heads = [
        head
        for entry in entries
        for headword in entry.headwords
        for head in _look_up(glossary, normalise(headword))
        if head.spelling == headword
    ]
    senses = (Sense(entry.spelling, entry.gloss) for entry in entries + heads if entry.gloss)
    return Definition(tuple(entry.spelling for entry in entries), tuple(dict.fromkeys(senses)))


@cache
def _glossary(language: str) -> zipfile.ZipFile | None:
    name = f"definitions/{language}.zip"
    return zipfile.ZipFile(io.BytesIO(asset_bytes(name))) if has_asset(name) else None


def _look_up(glossary: zipfile.ZipFile, word: str) -> list[GlossaryEntry]:
    pages = glossary.namelist()
    page = glossary.read(pages[max(bisect_right(pages, word) - 1, 0)]).decode()
    spelling, entries = "", []
    for line in page.split("\n"):
        rest, headwords, gloss = line[1:].split("\t")
        spelling = spelling[: int(line[0], 16)] + rest
        if len(spelling) == len(word) and normalise(spelling) == word:
            entries.append(GlossaryEntry(spelling, tuple(headwords.split()), gloss))
    return entries


def pack_entries(entries: Iterable[GlossaryEntry]) -> bytes:
    """Return the glossary that `define` reads."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as glossary:
        for page in _pages(entries):
            # A ZipInfo has a fixed date, so a rebuild changes only what the words change.
            member = zipfile.ZipInfo(page[0].word)
            glossary.writestr(member, "\n".join(_lines(page)), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _pages(entries: Iterable[GlossaryEntry]) -> Iterator[list[GlossaryEntry]]:
    """Cut between words, so that all of a word's spellings share a page."""
    page: list[GlossaryEntry] = []
    ordered = sorted(entries, key=lambda entry: (entry.word, entry))
    for _, spellings in groupby(ordered, key=lambda entry: entry.word):
        if len(page) >= _PAGE_LINES:
            yield page
            page = []
        page += spellings
    yield page


def _lines(page: list[GlossaryEntry]) -> Iterator[str]:
    above = ""
    for entry in page:
        shared = min(len(commonprefix([above, entry.spelling])), _SHARED_MAX)  # noqa: RUF071
        yield f"{shared:x}{entry.spelling[shared:]}\t{' '.join(entry.headwords)}\t{entry.gloss}"
        above = entry.spelling
