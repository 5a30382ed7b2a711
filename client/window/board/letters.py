"""Which tile a typed character asks for, whatever the keyboard's layout."""

from stavrolexo.core.rules.tiles import BLANK, TileSet
from stavrolexo.core.text import normalise

# The same keys on the US layout and on the standard Greek one.
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_GREEK = "αβψδεφγηιξκλμνοπ;ρστθωςχυζ"
_SAME_KEY = dict(zip(_LATIN + _GREEK, _GREEK + _LATIN, strict=True)) | {"\u037e": "q"}
_BLANK_SIGNS = "?.;\u037e"  # The last two are the Greek question mark, which is on the key of Q.


def letter_for(char: str, tile_set: TileSet) -> str:
    """The set's letter for `char`, or for its key on the other layout; empty if there is none."""
    # ς is looked up before normalising, which would move it to the key of σ.
    twin = _SAME_KEY.get(char) or _SAME_KEY.get(normalise(char).lower(), "")
    letters = (normalise(char), normalise(twin))
    return next((each for each in letters if len(each) == 1 and each in tile_set.letters), "")


def letters_for(text: str, tile_set: TileSet) -> str:
    return "".join(letter_for(char, tile_set) for char in text)


def rack_letters_for(text: str, tile_set: TileSet) -> str:
    """As `letters_for`, with a question mark or a dot for a blank."""
    blank = BLANK if tile_set.has_blanks else ""
    return "".join(letter_for(char, tile_set) or blank * (char in _BLANK_SIGNS) for char in text)
