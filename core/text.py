"""How typed text becomes letters for the board, or a safe line to show."""

import re
import unicodedata

NAME_LENGTH_MAX = 32
CHAT_LENGTH_MAX = 300

# Controls, direction overrides, surrogates and private use: nothing that a font should be given.
_UNSHOWABLE = frozenset({"Cc", "Cf", "Cs", "Co"})
# Accents are among these. Unicode sorts a run of them in quadratic time, so long runs are cut.
_SIGNS = re.compile(r"[^\w\x00-\x7f]+")
_SIGNS_MAX = CHAT_LENGTH_MAX


def _tamed(text: str) -> str:
    return text if len(text) <= _SIGNS_MAX else _SIGNS.sub(lambda run: run[0][:_SIGNS_MAX], text)


def composed(text: str) -> str:
    """Return `text` with each accent joined to its letter, however it was typed."""
    return unicodedata.normalize("NFC", _tamed(text))


def normalise(text: str) -> str:
    """Return `text` in capitals with no accents, as tiles spell it.

    Marks go before upper-casing, which would otherwise turn ΐ into three code points.
    """
    if text.isascii():
        return text.upper()
    parts = unicodedata.normalize("NFD", _tamed(text))
    return "".join([part for part in parts if not unicodedata.combining(part)]).upper()


def clean_line(text: str, length_max: int) -> str:
    """Return `text` as one short line that is safe to draw, print and store."""
    spaced = " ".join(text.split())
    visible = "".join(char for char in spaced if unicodedata.category(char) not in _UNSHOWABLE)
    return " ".join(composed(visible)[:length_max].split())


def clean_name(text: str) -> str:
    return clean_line(text, NAME_LENGTH_MAX)
