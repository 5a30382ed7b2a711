"""The words, filed under their anagram keys, so that some letters lead straight to their words.

It is an open hash table of rows of two numbers. A word's row holds its letters, a byte each from
the lowest up, and in the last byte a tag taken from its key. The words of a key lie between its
home row and the next empty one. As in the anagram filter each length has a region of its own, and
the first rows say where each starts and how many home rows it has.
"""

import numpy as np

from stavrolexo.core.engine.data.anagrams import KIND_SHIFT, LETTER_KEYS
from stavrolexo.core.engine.data.gaddag_build import ROW_BYTES
from stavrolexo.core.engine.jit.compiling import kernel, uncompiled
from stavrolexo.core.engine.jit.structs import Array

TAG_SHIFT = 56  # In a row's second number.
_SHORT = 8  # Longer words are many and seldom wanted, so they are packed more tightly.
_ROWS_A_SHORT_WORD, _ROWS_A_LONG_WORD = 3, 1.4


@kernel
def home_row(word_map: Array, key: int) -> int:
    length = (key >> KIND_SHIFT) & 15
    home: int = word_map[length, 0] + ((key & 0xFFFFFFF) * word_map[length, 1] >> 28)
    return home


@kernel
def tag_of(key: int) -> int:
    """It is never zero."""
    return (key >> 28) & 63 | 64


def build_word_map(spellings: Array) -> Array:
    keys = np.zeros(len(spellings), np.int64)
    for letters in spellings.T:
        keys += LETTER_KEYS[letters]
    room = np.where(np.arange(ROW_BYTES) <= _SHORT, _ROWS_A_SHORT_WORD, _ROWS_A_LONG_WORD)
    sizes = (np.bincount(keys >> KIND_SHIFT, minlength=ROW_BYTES) * room).astype(np.int64) + 1
    regions = np.stack([ROW_BYTES + np.cumsum(sizes) - sizes, sizes], axis=1)
    homes = uncompiled(home_row)(regions, keys)
    order = np.argsort(homes, kind="stable")
    # Each word takes its home row, or else the row after the word before it.
    steps = np.arange(len(keys))
    places = np.maximum.accumulate(homes[order] - steps) + steps
    word_map = np.zeros((places.max(initial=ROW_BYTES + sizes.sum()) + 2, 2), np.int64)
    word_map[:ROW_BYTES] = regions
    word_map[places] = spellings[order].view("<i8")
    word_map[places, 1] |= uncompiled(tag_of)(keys[order]) << TAG_SHIFT
    return word_map
