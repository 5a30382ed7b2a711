"""One search for moves: what is asked, the room to work in, and what has been found."""

import numpy as np

from stavrolexo.core.engine.data.squares import LINE
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.last_leaves import RivalPlan
from stavrolexo.core.engine.movegen.openings import Openings
from stavrolexo.core.engine.movegen.shortlist import Shortlist
from stavrolexo.core.engine.movegen.slots import Slots
from stavrolexo.core.engine.movegen.subsets import SUBSETS, Subsets
from stavrolexo.core.rules.tiles import RACK_SIZE, VALUE_MAX

NO_TARGET = 1 << 32


class MovePolicy(Struct):
    """Which moves count, and how they are valued."""

    grade_max: int
    tiles_min: int
    tiles_max: int
    values_leaves: int
    reads_board: int  # If set, mind what a move opens, and plan the last two turns.
    usual_score: int  # If set, aim at about this many points, not at the most.
    takes_census: int  # If set, visit every placement, and an opening's mirror image too.


class Census(Struct):
    placements: int
    score_sum: int


class Search(Struct):
    policy: MovePolicy
    target_score: int  # Points above this count against a move.
    values_openings: int
    opening_max: int  # The most that what a move opens and closes can add to its equity.
    # If set, no move is listed. Each one that beats the floor lowers its own leave to the floor,
    # so that the leaves end up telling the best score of each subset.
    recording: int
    shortlist: Shortlist
    census: Census
    subsets: Subsets
    picked: Array = array(np.int64, SUBSETS)  # The subsets worth trying in one slot.
    subset: int  # The one being tried.
    word: Array = array(np.int64, LINE)  # The word being laid.
    openings: Openings
    rival: RivalPlan
    scores: Array = array(np.int64, 2, SUBSETS)  # For valuing the last leaves.
    found: Slots
    # For counting the racks that the other player might hold, by their tiles and points.
    racks: Array = array(np.int64, RACK_SIZE + 1, RACK_SIZE * VALUE_MAX + 1)
