"""Reading a word, a rack or a pattern as people type it, with no letter dropped in silence."""

import unicodedata

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.tiles import BLANK
from stavrolexo.core.text import clean_line, normalise

ANY_RUN = "*"
LENGTH_MAX = 30

# A Greek question mark is a semicolon. Puzzle books write a missing letter as a dot or a line.
_WILDCARDS = dict.fromkeys("?;._", BLANK) | {ANY_RUN: ANY_RUN}
_LATIN, _GREEK = "ABEZHIKMNOPTYX", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"
_LOOKALIKES = dict(zip(_LATIN + _GREEK, _GREEK + _LATIN, strict=True))
# These small letters look like another alphabet's, though their capitals do not.
_SMALL_LOOKALIKES = {"v": "Ν", "u": "Υ", "w": "Ω"}
# An accent that was typed by itself, and what may stand between tiles.
_IGNORED = frozenset("´΄¨΅,")


class BadQuery(Reason):
    EMPTY = "find.empty"
    TOO_LONG = "find.too_long"
    LETTER = "find.letter"
    RUN_IN_RACK = "find.run_in_rack"
    WILDCARD_IN_WORD = "find.wildcard_in_word"


def read_pattern(text: str, alphabet: str) -> str:
    """Return `text` in capitals of `alphabet`, BLANK and ANY_RUN, or raise Problem."""
    if not (chars := typed_characters(text)):
        raise Problem(BadQuery.EMPTY)
    if len(chars) > LENGTH_MAX:
        raise Problem(BadQuery.TOO_LONG, most=LENGTH_MAX)
    return "".join(_WILDCARDS.get(char) or _letter(char, alphabet) for char in chars)


def read_rack(text: str, alphabet: str) -> str:
    if ANY_RUN in (rack := read_pattern(text, alphabet)):
        raise Problem(BadQuery.RUN_IN_RACK)
    return rack


def read_word(text: str, alphabet: str) -> str:
    if sign := next((char for char in typed_characters(text) if char in _WILDCARDS), None):
        raise Problem(BadQuery.WILDCARD_IN_WORD, sign=sign)
    return read_pattern(text, alphabet)


def has_wildcards(text: str) -> bool:
    return any(char in _WILDCARDS for char in typed_characters(text))


def typed_characters(text: str) -> str:
    """`text` without accents, spaces or invisible marks, and with its case kept."""
    parts = (unicodedata.normalize("NFKD", char) for char in text if char not in _IGNORED)
    return "".join(
        char
        for char in "".join(parts)
        if not char.isspace() and unicodedata.category(char) not in ("Mn", "Cf")
    )


def has_lookalike(char: str) -> bool:
    return char.upper() in _LOOKALIKES or char in _SMALL_LOOKALIKES


def telling_letters(text: str) -> str:
    """The letters that show which alphabet `text` is in, even if look-alikes have crept in."""
    letters = [char for char in typed_characters(text) if char.isalpha()]
    latin = "".join(filter(str.isascii, letters))
    others = "".join(char for char in letters if not char.isascii())
    return max(others, latin, key=lambda some: (not all(map(has_lookalike, some)), len(some)))


def _letter(char: str, alphabet: str) -> str:
    capital = normalise(char)
    for letter in (capital, _SMALL_LOOKALIKES.get(char, ""), _LOOKALIKES.get(capital, "")):
        if len(letter) == 1 and letter in alphabet:
            return letter
    raise Problem(BadQuery.LETTER, letter=clean_line(char, 1) or "�")
