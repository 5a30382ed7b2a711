"""What was typed in a field, even if the keyboard was left on the other language."""

from stavrolexo.client.window.board.letters import letter_for
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.study.query import has_lookalike, read_word, typed_characters
from stavrolexo.core.text import normalise


def on_own_layout(text: str, tile_set: TileSet) -> str:
    """`text` as its keys would have typed it on the tiles' layout, if none of it is in theirs.

    Capitals that all look like the tiles' letters were more likely pasted, and are left alone.
    """
    chars = typed_characters(text)
    letters = "".join(filter(str.isalpha, chars))
    is_own = any(normalise(char) in tile_set.letters for char in letters)
    if is_own or not letters or (letters.isupper() and all(map(has_lookalike, letters))):
        return text
    return "".join(letter_for(char, tile_set) or char for char in chars)


def typed_word(text: str, tile_set: TileSet) -> str:
    """The tiles' spelling of `text`, which may be empty. Raises Problem if it is no word."""
    if not typed_characters(text):
        return ""
    return read_word(on_own_layout(text, tile_set), tile_set.letters)
