"""Once the bag is empty both racks are known, and the game can be searched to its end."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from stavrolexo.core.engine.data.engine_data import Kit
from stavrolexo.core.engine.jit.structs import new, new_array
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Table
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import Style
from stavrolexo.core.engine.search.alphabeta import (
    DEPTH_MAX,
    WIDTH_MAX,
    Memo,
    Ply,
    Progress,
    Tree,
    search_root,
)
from stavrolexo.core.engine.search.budget import Budget

_MEMOS = 1 << 18
_SEARCHES_FOR_ONE = 4  # With small racks and no leaves to value, a search is this much quicker.


class Line(NamedTuple):
    move: Move
    gain: int
    exact: bool


def solve(kit: Kit, table: Table, style: Style, budget: Budget) -> Line:
    """Search deeper and wider until the result is exact or the budget is spent."""
    tree = _plant(kit, table, style)
    tree.progress.searches_left = budget.searches * _SEARCHES_FOR_ONE
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(_deepen, kit, tree)
        if not budget.outlasts([job]):
            tree.progress.called_off = True
    return job.result()


def _deepen(kit: Kit, tree: Tree) -> Line:
    best = tree.plies[0].best  # Kept up to date, even through a depth that is cut off.
    gain, exact = int(best.score), False
    for depth in range(1, DEPTH_MAX + 1):
        value = search_root(kit, tree, depth)
        if tree.progress.called_off:
            break
        gain, exact = value, bool(tree.progress.proven)
        if exact:
            break
    return Line(best.copy(), gain, exact)


def _plant(kit: Kit, table: Table, style: Style) -> Tree:
    plies = DEPTH_MAX + 2
    moves = new_array(Move, plies * (WIDTH_MAX + 1)).reshape(plies, -1)
    tree = Tree(new(Progress), new_array(Ply, plies), moves, new_array(Memo, _MEMOS))
    tree.progress.styles[table.on_turn] = style
    tree.progress.styles[1 - table.on_turn] = RIVAL
    find_moves(kit, table, style, tree.progress.search, moves[0, :1])
    tree.plies[0].table, tree.plies[0].best = table, moves[0, 0]
    return tree
