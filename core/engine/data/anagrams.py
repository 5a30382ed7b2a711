"""A filter that says, in one memory read, that some letters spell no word in any order.

Letters are summed into a key, so their order does not matter, and each word sets the bit at its
key. A blank has a key of its own, and each word is also entered with blanks in place of letters.
The filter may wrongly say yes, which costs a search. It never wrongly says no.
"""

import numpy as np

from stavrolexo.core.engine.data.racks import BLANK
from stavrolexo.core.engine.jit.bits import scramble
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array

BLANKS_MAX = 2  # Letters with more blanks than this are not looked up.
_BYTES_A_WORD = (2, 16, 32)  # By the number of blanks entered.
_BYTES_MAX = 1 << 25


@kernel
def letter_key(letter: int) -> int:
    return scramble(letter) >> 8  # Small enough for a line of them to add up without overflow.


@kernel
def may_spell(anagrams: Array, key: int) -> bool:
    return bool((anagrams[(key >> 3) & (len(anagrams) - 1)] >> (key & 7)) & 1)


def build_anagrams(spellings: Array, blanks: int) -> Array:
    """Return the filter for the spellings, good for up to `blanks` blanks."""
    wanted = max(len(spellings), 64) * _BYTES_A_WORD[blanks]
    anagrams = np.zeros(min(1 << wanted.bit_length(), _BYTES_MAX), np.uint8)
    _enter_words(anagrams, spellings, blanks)
    return anagrams


@entry
def _enter_words(anagrams: Array, spellings: Array, blanks: int) -> None:
    for row in range(len(spellings)):
        key = 0
        length = 0
        while spellings[row, length]:
            key += letter_key(spellings[row, length])
            length += 1
        _enter(anagrams, key)
        for first in range(length if blanks >= 1 else 0):
            one_blank = key - letter_key(spellings[row, first]) + letter_key(BLANK)
            _enter(anagrams, one_blank)
            for second in range(first if blanks >= BLANKS_MAX else 0):
                _enter(anagrams, one_blank - letter_key(spellings[row, second]) + letter_key(BLANK))


@kernel
def _enter(anagrams: Array, key: int) -> None:
    anagrams[(key >> 3) & (len(anagrams) - 1)] |= 1 << (key & 7)
