"""Once the bag is empty both racks are known, and the game can be searched to its end."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.structs import new, new_array
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy
from stavrolexo.core.engine.search.alphabeta import (
    DEPTH_MAX,
    WIDTH_MAX,
    Memo,
    Ply,
    SearchProgress,
    Tree,
    search_root,
)
from stavrolexo.core.engine.search.budget import Budget

_MEMOS = 1 << 18
_SEARCHES_FOR_ONE = 4  # With small racks and no leaves to value, a search is this much quicker.


class BestLine(NamedTuple):
    move: Move
    gain: int
    exact: bool


def solve(data: EngineData, position: Position, policy: MovePolicy, budget: Budget) -> BestLine:
    """Search deeper and wider until the result is exact or the budget is spent."""
    tree = _new_tree(data, position, policy)
    tree.progress.searches_left = budget.searches * _SEARCHES_FOR_ONE
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(_deepen, data, tree)
        if not budget.outlasts([job]):
            tree.progress.called_off = True
    return job.result()


def _deepen(data: EngineData, tree: Tree) -> BestLine:
    best = tree.plies[0].best  # Kept up to date, even through a depth that is cut off.
    gain, exact = int(best.score), False
    for depth in range(1, DEPTH_MAX + 1):
        value = search_root(data, tree, depth)
        if tree.progress.called_off:
            break
        gain, exact = value, bool(tree.progress.proven)
        if exact:
            break
    return BestLine(best.copy(), gain, exact)


def _new_tree(data: EngineData, position: Position, policy: MovePolicy) -> Tree:
    plies = DEPTH_MAX + 2
    moves = new_array(Move, plies * (WIDTH_MAX + 1)).reshape(plies, -1)
    tree = Tree(new(SearchProgress), new_array(Ply, plies), moves, new_array(Memo, _MEMOS))
    tree.progress.policies[position.on_turn] = policy
    tree.progress.policies[1 - position.on_turn] = RIVAL
    find_moves(data, position, policy, tree.progress.search, moves[0, :1])
    tree.plies[0].position, tree.plies[0].best = position, moves[0, 0]
    return tree
