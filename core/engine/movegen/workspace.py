"""One search for moves: what is asked, the room to work in, and what has been found."""

import numpy as np

from stavrolexo.core.engine.data.squares import LINE
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.shortlist import Shortlist
from stavrolexo.core.engine.movegen.slots import Slots
from stavrolexo.core.engine.movegen.subsets import Subsets
from stavrolexo.core.rules.tiles import LETTERS_MAX, RACK_SIZE

NO_TARGET = 1 << 32


class MovePolicy(Struct):
    """Which moves count, and how they are valued."""

    grade_max: int
    tiles_min: int
    tiles_max: int
    values_leaves: int
    usual_score: int  # If set, aim at about this many points, not at the most.
    takes_census: int  # If set, visit every placement, and an opening's mirror image too.


class Census(Struct):
    placements: int
    score_sum: int


class SpellingPath(Struct):
    """The steps in which the GADDAG spells one slot: back from an anchor, turn, then onwards."""

    length: int
    given: Array = array(np.int64, LINE + 1)  # The letter or turn that a step must take, or OPEN.
    fitting: Array = array(np.int64, LINE + 1)  # The cross-check of an open step.
    shifts: Array = array(np.int64, LINE + 1)  # Where its tile goes among the packed tiles.
    weights: Array = array(np.int64, LINE + 1)  # How many times its tile's value counts.
    first_empty: int


class Branch(Struct):
    """A partly spelled word, waiting its turn."""

    step: int
    arc: int
    unused: int
    tiles: int
    score: int


class Search(Struct):
    policy: MovePolicy
    target_score: int  # Points above this count against a move.
    shortlist: Shortlist
    census: Census
    subsets: Subsets
    path: SpellingPath
    branches: Array = array(Branch, RACK_SIZE * (LETTERS_MAX + RACK_SIZE))
    found: Slots
