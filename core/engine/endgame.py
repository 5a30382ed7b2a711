"""Once the bag is empty both racks are known, and the game can be searched to its end."""

from typing import NamedTuple

from stavrolexo.core.engine.alphabeta import (
    DEPTH_MAX,
    WIDTH_MAX,
    Memo,
    Ply,
    Progress,
    Tree,
    search_root,
)
from stavrolexo.core.engine.budget import Budget
from stavrolexo.core.engine.kit import Kit
from stavrolexo.core.engine.search import Style
from stavrolexo.core.engine.shortlist import Move
from stavrolexo.core.engine.static import find_moves
from stavrolexo.core.engine.structs import new, new_array
from stavrolexo.core.engine.styles import RIVAL
from stavrolexo.core.engine.table import Table

_MEMOS = 1 << 18
_SEARCHES_A_SLICE = 4000  # Between looks at the clock. The memos carry the work over.


class Line(NamedTuple):
    move: Move
    gain: int
    exact: bool


def solve(kit: Kit, table: Table, style: Style, budget: Budget) -> Line:
    """Search deeper and wider until the result is exact or the budget is spent."""
    tree = _plant(kit, table, style)
    progress, root = tree.progress, tree.plies[0]
    depth, gain, exact, spent = 1, int(root.best.score), False, 0
    while not exact and depth <= DEPTH_MAX and spent < budget.searches and not budget.time_is_up():
        progress.searches_left = _SEARCHES_A_SLICE
        value = search_root(kit, tree, depth)
        spent += _SEARCHES_A_SLICE - progress.searches_left
        if progress.searches_left >= 0:
            depth, gain, exact = depth + 1, value, bool(progress.proven)
    return Line(root.best.copy(), gain, exact)


def _plant(kit: Kit, table: Table, style: Style) -> Tree:
    plies = DEPTH_MAX + 2
    moves = new_array(Move, plies * (WIDTH_MAX + 1)).reshape(plies, -1)
    tree = Tree(new(Progress), new_array(Ply, plies), moves, new_array(Memo, _MEMOS))
    tree.progress.styles[table.on_turn] = style
    tree.progress.styles[1 - table.on_turn] = RIVAL
    find_moves(kit, table, style, tree.progress.search, moves[0, :1])
    tree.plies[0].table, tree.plies[0].best = table, moves[0, 0]
    return tree
