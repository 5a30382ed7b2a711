"""The decks of word cards. A card is a prompt, and its answers are all the words that fit it."""

from collections import Counter
from enum import StrEnum
from functools import lru_cache
from math import comb, prod

from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE, TileSet
from stavrolexo.core.study.finder import anagrams, matches
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.words.vocabulary import do_not_play

SEVENS_MAX = 1000


class Deck(StrEnum):
    MISTAKES = "mistakes"
    MISSED = "missed"
    TWOS = "twos"
    THREES = "threes"
    SEVENS = "sevens"

    @property
    def is_from_games(self) -> bool:
        return self in (Deck.MISTAKES, Deck.MISSED)


_LENGTHS = {Deck.TWOS: 2, Deck.THREES: 3, Deck.SEVENS: RACK_SIZE}


def anagram_prompt(word: str) -> str:
    return "".join(sorted(word))


@lru_cache(maxsize=6)
def deck_prompts(deck: Deck, tile_set: TileSet, lexicon: Lexicon) -> tuple[str, ...]:
    """A deck's cards, those that are likeliest to be drawn from a full bag first.

    Two or three letters are no puzzle to rearrange, so those cards ask for the last letter.
    """
    if deck.is_from_games:
        return ()
    words = _askable(matches(lexicon, BLANK * _LENGTHS[deck]), tile_set)
    prompts = {anagram_prompt(x) if deck is Deck.SEVENS else x[:-1] + BLANK for x in words}
    counts = Counter(tile_set.tiles)

    def ways(prompt: str) -> int:
        letters = prompt.removesuffix(BLANK)
        return prod(comb(counts[letter], letters.count(letter)) for letter in set(letters))

    ranked = [prompt for _, prompt in sorted((-ways(each), each) for each in prompts)]
    return tuple(ranked[:SEVENS_MAX] if deck is Deck.SEVENS else ranked)


def card_answers(prompt: str, tile_set: TileSet, lexicon: Lexicon) -> list[str]:
    search = matches if prompt.endswith(BLANK) else anagrams
    return _askable(search(lexicon, prompt), tile_set)


def _askable(words: list[str], tile_set: TileSet) -> list[str]:
    unwanted, letters = do_not_play(tile_set.language), frozenset(tile_set.letters)
    return [word for word in words if word not in unwanted and letters.issuperset(word)]
