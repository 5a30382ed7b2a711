"""A filter that says, in one memory read, that some letters spell no word in any order.

Letters are summed into a key, so their order does not matter, and each word sets three bits of the
cell at its key. A blank has a key of its own, and each word is also entered with blanks in place of
letters. The filter may wrongly say yes, which costs a search. It never wrongly says no.

A key's top bits count its letters and its blanks. Each such kind of key has a region of its own, so
that the short words, which are asked about most, stay in the processor's cache. The array starts
with a cell for each kind: where its region starts, and its size.
"""

import hashlib
import math

import numpy as np

from stavrolexo.core.engine.data.racks import BLANK
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array

BLANKS_MAX = 2  # To letters with more blanks than this, it always says yes.
KIND_SHIFT = 52
_LENGTHS, _KINDS = 16, 128
_BITS_AN_ENTRY = (20, 10, 4)  # By the number of blanks.
_CELLS_MAX = 1 << 21


def _new_key(tile: int) -> int:
    random = int.from_bytes(hashlib.sha256(bytes([tile])).digest()[:6])
    return random + ((1 + _LENGTHS * (tile == BLANK)) << KIND_SHIFT)


LETTER_KEYS = np.array([0, *map(_new_key, range(1, BLANK + 1))], np.int64)


@kernel
def letter_key(letter: int) -> int:
    return int(LETTER_KEYS[letter])


@kernel
def may_spell(anagrams: Array, key: int) -> bool:
    return not _bits(key) & ~anagrams[_cell(anagrams, key)]


@kernel
def _cell(anagrams: Array, key: int) -> int:
    region = anagrams[(key >> KIND_SHIFT) & (_KINDS - 1)]
    return int(((region >> 32) + ((key & 0xFFFFFFF) * (region & 0xFFFFFFF) >> 28)) & 0xFFFFFFF)


@kernel
def _bits(key: int) -> int:
    return 1 << (key >> 28 & 63) | 1 << (key >> 34 & 63) | 1 << (key >> 40 & 63)


def build_anagrams(spellings: Array, blanks: int) -> Array:
    """Return the filter for the spellings, good for up to `blanks` blanks."""
    words = np.bincount(np.count_nonzero(spellings, axis=1), minlength=_LENGTHS)
    sizes = np.zeros((_KINDS // _LENGTHS, _LENGTHS), np.int64)
    for count in range(blanks + 1):
        ways = [math.comb(length, count) for length in range(_LENGTHS)]
        sizes[count] = words * ways * _BITS_AN_ENTRY[count] // 64
    # If there is too little room, long words give up theirs, since they are seldom asked about.
    for length in range(_LENGTHS - 1, 0, -1):
        if sizes.sum() > _CELLS_MAX:
            sizes[1:, length] //= 4
    sizes = sizes.ravel() * _CELLS_MAX // max(sizes.sum(), _CELLS_MAX) + 1
    starts = _KINDS + np.cumsum(sizes) - sizes
    anagrams = np.zeros(_KINDS + sizes.sum(), np.int64)
    anagrams[:_KINDS] = starts << 32 | sizes
    anagrams[starts[(blanks + 1) * _LENGTHS :]] = -1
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
    anagrams[_cell(anagrams, key)] |= _bits(key)
