"""Once the bag is empty both racks are known, and the game can be searched to its end."""

from collections.abc import Sequence

from stavrolexo.core.engine.data.engine_data import POINT, EngineData
from stavrolexo.core.engine.jit.structs import new, new_array
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.solver import BestLine, OutOfTime, Solver
from stavrolexo.core.engine.search.tree import BARRED_MAX, DEPTH_MAX

_DEPTHS = (2, 3, 4, 5, 7, DEPTH_MAX)


def solve(data: EngineData, position: Position, policy: MovePolicy, budget: Budget) -> BestLine:
    """Search deeper and wider until the result is exact or the budget is spent."""
    return Endgame(data, position, policy, budget).search(1).best[0]


class Endgame:
    """The `best` moves, and what some `others` are worth, as far as the search has got.

    The policy limits only the first move. After it, either side may play any word.
    """

    def __init__(
        self,
        data: EngineData,
        position: Position,
        policy: MovePolicy,
        budget: Budget,
        others: Sequence[Move] = (),
    ) -> None:
        self.solver, self._position = Solver(data, budget, seeks_proofs=True), position
        self._grade_max = int(policy.grade_max)
        glance = new_array(Move, 1)
        find_moves(data, position, policy, new(Search), glance)
        self.best = [_unsearched(glance[0])]
        self.others = [_unsearched(move) for move in others]
        self.has_all = False  # Whether every move asked for has been searched at all.

    def search(self, count: int) -> "Endgame":
        self.solver.run(lambda: self._search(min(count, BARRED_MAX)))
        return self

    def _search(self, count: int) -> None:
        """First look at everything. Then prove the best move and the others, and last the rest."""
        self._deepen_main(_DEPTHS[0])
        for place in range(1, count):
            self._rank(place, _DEPTHS[0])
        self.has_all = True
        for depth in _DEPTHS[1:]:
            self._deepen_main(depth)
        for place in range(1, count):
            for depth in _DEPTHS[1:]:
                self._rank(place, depth)

    def _deepen_main(self, depth: int) -> None:
        self._rank(0, depth)
        for index, other in enumerate(self.others):
            if _is_same(other, self.best[0]):
                self.others[index] = self.best[0]
            elif not other.exact:
                self.others[index] = self.solver.value(self._position, other, depth)

    def _rank(self, place: int, depth: int) -> None:
        """Find the best move but for those before `place`. It is exact only if they all are."""
        ahead = self.best[:place]
        likely = self.best[place] if place < len(self.best) else None
        if len(ahead) < place or (likely and likely.exact):
            return
        barred = [each.move for each in ahead]
        try:
            found = self.solver.best(self._position, depth, self._grade_max, likely, barred)
        except OutOfTime:
            if likely:  # It may have found a better move, though not yet how much better.
                self._put(place, likely._replace(move=self.solver.best_so_far(self._position)))
            raise
        if found:
            self._put(place, found._replace(exact=found.exact and all(e.exact for e in ahead)))

    def _put(self, place: int, found: BestLine) -> None:
        self.best[place:] = [found, *(e for e in self.best[place:] if not _is_same(e, found))]


def _unsearched(move: Move) -> BestLine:
    return BestLine(move, int(move.equity) // POINT, False)


def _is_same(one: BestLine, other: BestLine) -> bool:
    return (one.move.square, one.move.tiles) == (other.move.square, other.move.tiles)
