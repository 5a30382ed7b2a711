"""What the tiles kept are worth once the bag is empty, from what each side could play next.

It reads each side's best score for every subset of its rack on the board as it stands, and so
takes no account of one move spoiling another, except by discounting them all.
"""

from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct
from stavrolexo.core.engine.movegen.subsets import Subsets, share_among_twins

UNPLAYABLE = -1
_LATER = 70  # Of a score that is there now, the hundredths that will still be there next turn.
_SURE_OUT = 75  # The percentage of ways to go out that will.


class RivalPlan(Struct):
    turns: int  # To go out: 1, 2, or 3 for any more.
    first_score: int
    second_score: int
    points: int  # On the rack now.
    points_left: int  # After the first move.


@kernel
def read_scores(subsets: Subsets, scores: Array) -> None:
    """Collect what a search that was `recording` left in the leaves."""
    for subset in range(subsets.whole + 1):
        scores[subset] = -subsets.leave[subset ^ subsets.whole] // POINT
    share_among_twins(scores, subsets.whole, subsets.repeats)


@kernel
def plan_for_rival(subsets: Subsets, scores: Array, plan: RivalPlan) -> None:
    plan.turns, plan.first_score, plan.second_score = 3, 0, 0
    plan.points = plan.points_left = subsets.points[subsets.whole]
    best = 0
    for laid in range(1, subsets.whole + 1):
        rest = subsets.whole ^ laid
        turns = 1 if not rest else 3 if scores[rest] == UNPLAYABLE else 2
        second = scores[rest] * _LATER // POINT if turns == 2 else scores[laid] // 2
        # A quicker way out comes first, whatever it scores.
        worth = (3 - turns) * 10_000 + scores[laid] + second + subsets.points[laid] + 1
        if scores[laid] != UNPLAYABLE and worth > best:
            best, plan.turns, plan.points_left = worth, turns, subsets.points[rest]
            plan.first_score, plan.second_score = scores[laid], second


@kernel
def value_last_leaves(subsets: Subsets, scores: Array, rival: RivalPlan, later: Array) -> None:
    """Value each leave by what it adds to the lead in the rest of the game."""
    subsets.leave[0] = 2 * rival.points * POINT
    for kept in range(1, subsets.whole + 1):
        stuck = -2 * subsets.points[kept] * POINT
        if rival.turns == 1:
            subsets.leave[kept] = stuck - rival.first_score * POINT
            continue
        # `later` is for tiles that are still held when the rival has moved twice.
        if rival.turns > 2 and scores[kept] != UNPLAYABLE:
            stuck = scores[kept] * _LATER // 2 + rival.points_left * POINT // 2
        best = later[kept] = stuck - rival.second_score * POINT
        laid = (kept - 1) & kept
        while laid:
            if scores[laid] != UNPLAYABLE:
                best = max(best, scores[laid] * _LATER + later[kept ^ laid])
            laid = (laid - 1) & kept
        if scores[kept] != UNPLAYABLE:
            out = scores[kept] * _LATER + 2 * rival.points_left * POINT
            best += max(out - best, 0) * _SURE_OUT // 100
        subsets.leave[kept] = best - rival.first_score * POINT
