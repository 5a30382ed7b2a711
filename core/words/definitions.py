"""What a word means, from the bundled glossaries.

A glossary is a zip of small sorted pages, each named after its first word, so that a lookup
unpacks only one. A line holds how many letters its spelling shares with the line above, as one
hexadecimal digit, the rest of the spelling, its headwords, its gloss in English and any gloss in
Greek, separated by tabs. Headwords that are those of the line above are written "=".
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
_DITTO = "="


@dataclass(frozen=True)
class Sense:
    headword: str
    """The dictionary form: γράφω for ΕΓΡΑΨΑ, "cat" for CATS."""
    gloss: str
    language: str = "en"
    """The gloss's."""


@dataclass(frozen=True)
class Definition:
    spellings: tuple[str, ...]
    """In small letters, with accents: ΠΟΤΕ is both ποτέ and πότε."""
    senses: tuple[Sense, ...]
    """Empty when only the spelling is known."""
    headwords: tuple[str, ...] = ()
    """The words that this one is a form of, whether or not they have a gloss."""


@dataclass(frozen=True, order=True)
class GlossaryEntry:
    spelling: str
    headwords: tuple[str, ...]
    gloss: str
    greek_gloss: str = ""

    def sense(self, reader: str) -> Sense | None:
        """Return the gloss for one who reads that language. English stands in for any other."""
        if self.greek_gloss and (reader == "el" or not self.gloss):
            return Sense(self.spelling, self.greek_gloss, "el")
        return Sense(self.spelling, self.gloss) if self.gloss else None

    @property
    def word(self) -> str:
        return normalise(self.spelling)


def define(word: str, language: str, reader: str = "en") -> Definition | None:
    """Return what is known of `word`, in any case and with any accents, or None.

    Glosses are in the `reader`'s language where there is one, and those come first.
    """
    glossary = _glossary(language)
    entries = _look_up(glossary, normalise(word)) if glossary else []
    if not glossary or not entries:
        return None
    headwords = tuple(dict.fromkeys(word for entry in entries for word in entry.headwords))
    heads = [
        head
        for headword in headwords
        for head in _look_up(glossary, normalise(headword))
        if head.spelling == headword
    ]
    senses = dict.fromkeys(filter(None, (entry.sense(reader) for entry in entries + heads)))
    own = {entry.spelling for entry in entries}
    # The word's own meaning stays ahead of a headword's, whatever its language.
    ordered = sorted(senses, key=lambda each: (each.headword not in own, each.language != reader))
    return Definition(tuple(entry.spelling for entry in entries), tuple(ordered), headwords)


@cache
def _glossary(language: str) -> zipfile.ZipFile | None:
    name = f"definitions/{language}.zip"
    return zipfile.ZipFile(io.BytesIO(asset_bytes(name))) if has_asset(name) else None


def _look_up(glossary: zipfile.ZipFile, word: str) -> list[GlossaryEntry]:
    pages = glossary.namelist()
    page = glossary.read(pages[max(bisect_right(pages, word) - 1, 0)]).decode()
    spelling, headwords, entries = "", "", []
    for line in page.split("\n"):
        rest, written, *glosses = line[1:].split("\t")
        headwords = headwords if written == _DITTO else written
        spelling = spelling[: int(line[0], 16)] + rest
        if len(spelling) == len(word) and normalise(spelling) == word:
            entries.append(GlossaryEntry(spelling, tuple(headwords.split()), *glosses))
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
    above = GlossaryEntry("", (), "")
    for entry in page:
        shared = min(len(commonprefix([above.spelling, entry.spelling])), _SHARED_MAX)  # noqa: RUF071
        is_same = entry.headwords and entry.headwords == above.headwords
        headwords = _DITTO if is_same else " ".join(entry.headwords)
        fields = [f"{shared:x}{entry.spelling[shared:]}", headwords, entry.gloss]
        yield "\t".join([*fields, entry.greek_gloss] if entry.greek_gloss else fields)
        above = entry
