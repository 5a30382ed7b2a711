"""What a word means, in one line for a list."""

from functools import lru_cache

from stavrolexo.core.words.definitions import define


@lru_cache(maxsize=512)
def short_meaning(word: str, language: str, reader: str) -> str:
    """The senses, or else the accented spellings. `reader` is the player's language."""
    if not (definition := define(word, language, reader)):
        return ""
    if not definition.senses:
        return ", ".join(each for each in definition.spellings if not each.isascii())
    return " · ".join(  # In Greek a semicolon asks a question.
        each.gloss if each.headword == word.lower() else f"{each.headword}: {each.gloss}"
        for each in definition.senses
    )
