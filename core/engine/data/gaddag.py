"""Reading the GADDAG, a word graph that can spell any word outwards from any of its letters.

A path holds the letters from the chosen one back to the word's start, then `TURN`, then the rest.
A word that ends at the chosen letter needs no `TURN`.

The graph is one array of 32-bit cells. A node is two cells with the set of letters that leave it,
then one arc for each, in order. An arc is the index of its node times two, plus one if a word is
complete. Node 0 has no letters, so a dead end (arc 0) can be followed without a check.
"""

import numpy as np

from stavrolexo.core.engine.jit.bits import count_bits
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array

TURN = 0
COMPLETE = 1
ROOT_CELL = 2  # Holds the arc into the root.
FIRST_NODE = 3


@kernel
def root(graph: Array) -> int:
    return int(np.int64(graph[ROOT_CELL]))


@kernel
def letters_after(graph: Array, arc: int) -> int:
    """Return the set of letters that lead on from `arc`."""
    node = (arc & 0xFFFFFFFF) >> 1
    return int(np.int64(graph[node]) | (np.int64(graph[node + 1]) << 32))


@kernel
def follow(graph: Array, arc: int, letter: int) -> int:
    """Return the arc that `letter` takes from `arc`, or 0."""
    letters = letters_after(graph, arc)
    if not (letters >> letter) & 1:
        return 0
    node = (arc & 0xFFFFFFFF) >> 1
    return int(np.int64(graph[node + 2 + count_bits(letters & ~(-1 << letter))]))
