"""How typed text becomes letters for the board, or a safe line to show."""

import unicodedata

NAME_LENGTH_MAX = 32
CHAT_LENGTH_MAX = 300

# Controls, direction overrides, surrogates and private use: nothing that a font should be given.
_UNSHOWABLE = frozenset({"Cc", "Cf", "Cs", "Co"})


def normalise(text: str) -> str:
    """Return `text` in capitals with no accents, as tiles spell it.

    Marks go before upper-casing, which would otherwise turn ΐ into three code points.
    """
    if text.isascii():
        return text.upper()
    parts = unicodedata.normalize("NFD", text)
    return "".join([part for part in parts if not unicodedata.combining(part)]).upper()


def clean_line(text: str, length_max: int) -> str:
    """Return `text` as one short line that is safe to draw, print and store."""
    spaced = " ".join(text.split())
    visible = "".join(char for char in spaced if unicodedata.category(char) not in _UNSHOWABLE)
    return " ".join(unicodedata.normalize("NFC", visible)[:length_max].split())


def clean_name(text: str) -> str:
    return clean_line(text, NAME_LENGTH_MAX)
