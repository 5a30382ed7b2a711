"""What a word means, in one line for a list."""

from functools import lru_cache

from stavrolexo.core.words.definitions import define


@lru_cache(maxsize=512)
def short_meaning(word: str, language: str, reader: str) -> str:
    """The first sense, or else the accented spellings. `reader` is the player's language."""
    if not (definition := define(word, language, reader)):
        return ""
    if not definition.senses:
        return ", ".join(each for each in definition.spellings if not each.isascii())
    sense = definition.senses[0]
    return sense.gloss if sense.headword == word.lower() else f"{sense.headword}: {sense.gloss}"
