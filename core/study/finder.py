"""The words that some tiles spell or that fit a pattern, and the letters that extend a word."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import NamedTuple, TypeVar

from stavrolexo.core.rules.tiles import BLANK
from stavrolexo.core.study.query import ANY_RUN
from stavrolexo.core.words.lexicon import Lexicon

State = TypeVar("State", bound=Hashable)

# Endings up to this many characters are worth remembering, because they are the shared ones.
_REMEMBERED_CHARS_MAX = 400


class Hooks(NamedTuple):
    """The letters that make another word when one of them is put before or after this one."""

    front: str
    back: str


def anagrams(lexicon: Lexicon, rack: str, *, shorter: bool = False) -> list[str]:
    """The words that use all of `rack`, or with `shorter` any of it. The longest come first."""

    def step(left: str, letter: str) -> str | None:
        tile = letter if letter in left else BLANK
        return left.replace(tile, "", 1) if tile in left else None

    words = _accepted(lexicon, "".join(sorted(rack)), step, lambda left: shorter or not left)
    return sorted(words, key=len, reverse=True)


def matches(lexicon: Lexicon, pattern: str) -> list[str]:
    """The words that fit `pattern`, in alphabetical order."""

    def reach(places: set[int]) -> frozenset[int]:
        """A run may be empty, so whatever reaches one also reaches the place after it."""
        for place, sign in enumerate(pattern):
            if sign == ANY_RUN and place in places:
                places.add(place + 1)
        return frozenset(places)

    def step(places: frozenset[int], letter: str) -> frozenset[int] | None:
        signs = {place: pattern[place] for place in places if place < len(pattern)}
        stayed = {place for place, sign in signs.items() if sign == ANY_RUN}
        moved = {place + 1 for place, sign in signs.items() if sign in (letter, BLANK)}
        return reach(stayed | moved) or None

    return _accepted(lexicon, reach({0}), step, lambda places: len(pattern) in places)


def hooks(lexicon: Lexicon, word: str) -> Hooks:
    return Hooks(
        "".join(letter for letter in lexicon.alphabet if letter + word in lexicon),
        "".join(letter for letter in lexicon.alphabet if word + letter in lexicon),
    )


def _accepted(
    lexicon: Lexicon,
    start: State,
    step: Callable[[State, str], State | None],
    is_final: Callable[[State], bool],
) -> list[str]:
    """The words that lead from `start` to a final state, in order.

    Inflected words share their endings, so each node is walked once for a state, not once a word.
    """
    known: dict[tuple[int, State], str] = {}

    @cache
    def steps(state: State) -> dict[str, tuple[State, bool]]:
        tried = ((letter, step(state, letter)) for letter in lexicon.alphabet)
        return {letter: (after, is_final(after)) for letter, after in tried if after is not None}

    def endings(node: int, state: State) -> str:
        """Each comes after a space."""
        if (found := known.get((node >> 1, state))) is not None:
            return found
        parts, allowed = [], steps(state)
        for letter, child in lexicon.branches(node).items() if allowed else ():
            if letter in allowed:
                after, may_end = allowed[letter]
                if may_end and child & 1:
                    parts.append(" " + letter)
                parts.append(endings(child, after).replace(" ", " " + letter))
        found = "".join(parts)
        if len(found) <= _REMEMBERED_CHARS_MAX:
            known[node >> 1, state] = found
        return found

    words = endings(lexicon.root, start).split()
    known.clear()  # `endings` refers to itself, so only the garbage collector would free it.
    return words
