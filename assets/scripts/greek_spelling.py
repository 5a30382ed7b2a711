"""Where a Greek word's accent goes when its ending changes, and which spellings sound alike."""

import re
from functools import lru_cache

_ACCENTED, _PLAIN = "άέήίόύώΐΰ", "αεηιουωϊϋ"
_WITHOUT_ACCENTS = str.maketrans(_ACCENTED, _PLAIN)
_ACCENT = re.compile(f"[{_ACCENTED}]")
_VOWEL = f"(?:[αεου][ιί]|[αεο][υύ]|[{_PLAIN}{_ACCENTED}])"
_SYLLABLE = re.compile(_VOWEL)
# In spoken words an unaccented ι before a vowel makes no syllable: ζούρλιαζα, but σχεδίαζα.
_SPOKEN_SYLLABLE = re.compile(f"(?:(?<=[^{_PLAIN}{_ACCENTED}])[εο]?ι(?=[αάεέοόωώ]))?{_VOWEL}")
_GLIDE = re.compile("[ιί][αάεέοόωώ]")
_LETTERS = re.compile(f"[α-ω{_ACCENTED}ϊϋ]+")
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ου", "u"),
        ("ού", "U"),
        ("(?<=[αε])υ|(?<=[αεάέ])[βφ]", "v"),
        ("αύ", "άv"),
        ("εύ", "έv"),
        ("αι", "ε"),
        ("αί", "έ"),
        ("[εου]ι|[ηυϊϋ]", "ι"),
        ("[εου]ί|[ήύΐΰ]", "ί"),
        ("ω", "ο"),
        ("ώ", "ό"),
        ("γγ", "γκ"),
        (r"([^αειοu])\1", r"\1"),
    )
]


def syllables(word: str) -> int:
    return len(_SPOKEN_SYLLABLE.findall(word))


def is_well_written(word: str) -> bool:
    """Small Greek letters, the right sigmas, and one accent unless there is one syllable."""
    if not _LETTERS.fullmatch(word) or re.search(r"ς.|σ$|(.)\1\1", word):
        return False
    accents = len(_ACCENT.findall(word))
    return accents == 1 or (accents == 0 and syllables(word) == 1)


def sound(word: str) -> str:
    """Return a key that is the same for τρένο and τραίνο."""
    for pattern, replacement in _SOUNDS:
        word = pattern.sub(replacement, word)
    return word


@lru_cache(64)
def unaccented(word: str) -> str:
    word = re.sub("(?<=[άέό])ι", "ϊ", word)  # γάιδαρος, γαϊδάρου
    return word.translate(_WITHOUT_ACCENTS)


@lru_cache(256)
def inflect(stem: str, ending: str) -> tuple[str, ...]:
    """Return the ways to write a form, the likeliest first.

    An ending with an accent takes it from the stem. One marked "<" sends it to the third syllable
    from the end, and one marked ">" to the second. With any other it stays, if it may.
    """
    if _ACCENT.search(ending):
        return (unaccented(stem) + ending,)
    word = stem + ending.lstrip("<>")
    if not _GLIDE.search(word):
        return (_accented(word, ending[:1], _SYLLABLE),)
    ways = [_accented(word, ending[:1], pattern) for pattern in (_SPOKEN_SYLLABLE, _SYLLABLE)]
    return tuple(dict.fromkeys(reversed(ways) if "ποι" in stem[-6:] else ways))


def _accented(word: str, mark: str, syllable: re.Pattern[str]) -> str:
    if mark not in {"<", ">"} and any(map(_ACCENT.search, syllable.findall(word)[-3:])):
        return word
    word = unaccented(word)
    ends = [found.end() for found in syllable.finditer(word)][-2 if mark == ">" else -3 :]
    if len(ends) < 2:
        return word
    at = ends[0] - 1
    vowel = _ACCENTED[_PLAIN.index(word[at])]
    return word[:at] + vowel + re.sub("^ϊ", "ι", word[at + 1 :])
