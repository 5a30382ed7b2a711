"""The endgame's tree search as Python uses it: searches that share a budget and what they learn."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from stavrolexo.core.engine.codebook import pack, unpack
from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.structs import copy_of, new, new_array
from stavrolexo.core.engine.movegen.grades import OFFENSIVE
from stavrolexo.core.engine.movegen.position import Position, make_move
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.search.alphabeta import search_root
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.line_cache import new_line_cache
from stavrolexo.core.engine.search.line_moves import Option
from stavrolexo.core.engine.search.memos import Memo
from stavrolexo.core.engine.search.options import UNBOUNDED, Ply
from stavrolexo.core.engine.search.tree import DEPTH_MAX, WIDTH_MAX, SearchProgress, Tree

_WORK_A_SEARCH = 80  # The tree counts its work in steps that are this much quicker.
_WORK_A_CALL = 200
_WORK_A_LINE = 30_000  # Beyond the budget. A line is mostly read from what is known already.
_MEMOS = 1 << 19


class BestLine(NamedTuple):
    move: Move
    gain: int
    exact: bool


class OutOfTime(Exception):
    pass


class Solver:
    def __init__(self, data: EngineData, budget: Budget, *, seeks_proofs: bool) -> None:
        self._data, self._budget = data, budget
        plies, moves = new_array(Ply, DEPTH_MAX + 2), new_array(Option, WIDTH_MAX)
        self._progress = new(SearchProgress)
        self._tree = Tree(self._progress, plies, moves, new_array(Memo, _MEMOS), new_line_cache())
        self._progress.looks_ahead = seeks_proofs
        self._progress.work_max = budget.searches * _WORK_A_SEARCH

    def run(self, searches: Callable[[], None]) -> None:
        """Call `searches` on another thread, and end it with OutOfTime when the budget is spent."""

        # An exception that the job kept would keep our tables too, until Python's next collection.
        def while_there_is_time() -> None:
            with suppress(OutOfTime):
                searches()

        with ThreadPoolExecutor(1) as pool:
            job = pool.submit(while_there_is_time)
            try:
                self._budget.outlasts([job])
            finally:
                self._progress.called_off = True
        job.result()

    def best(
        self,
        position: Position,
        depth: int,
        grade_max: int,
        likely: BestLine | None,
        barred: Sequence[Move] = (),
    ) -> BestLine | None:
        """The best move within the grade that is not barred, if there is any."""
        self._ask(grade_max, barred, is_thorough=True)
        if likely:
            move, best = likely.move, self._progress.best
            best.square, best.tiles, best.score = move.square, move.tiles, move.score
            best.used = _subset_used(position.racks[position.on_turn], move.kept)
            self._progress.has_best = True
        gain = self._search(position, depth, likely.gain if likely else 0)
        if gain == -UNBOUNDED:
            return None
        return BestLine(self.best_so_far(position), gain, bool(self._progress.proven))

    def best_so_far(self, position: Position) -> Move:
        """The best move of the last search, even if it was cut short."""
        option, move = self._progress.best, new(Move)
        rack = unpack(position.racks[position.on_turn])
        move.square, move.tiles, move.score = option.square, option.tiles, option.score
        move.kept = pack(tile for place, tile in enumerate(rack) if not option.used >> place & 1)
        return move

    def value(self, position: Position, likely: BestLine, depth: int) -> BestLine:
        """What one move is worth."""
        after, gain = self._after(position, likely.move)
        if after.over:
            return BestLine(likely.move, gain, True)
        self._ask(OFFENSIVE, (), is_thorough=False)
        gain -= self._search(after, depth - 1, gain - likely.gain)
        return BestLine(likely.move, gain, bool(self._progress.proven))

    def gain(
        self, position: Position, depth: int, guess: int, low: int, high: int
    ) -> tuple[int, bool]:
        """The value, or only that it is beyond `low` or `high`, and whether that is proven."""
        self._ask(OFFENSIVE, (), is_thorough=False)
        return self._search(position, depth, guess, low, high), bool(self._progress.proven)

    def line(self, position: Position, first: BestLine) -> list[tuple[Position, Move]]:
        """The turns that follow a move whose value has been searched. Call it after `run`."""
        self._progress.called_off = False
        self._progress.work_max = self._tree.cache.state.work + _WORK_A_LINE
        line: list[tuple[Position, Move]] = []
        move, gain, depth = first.move, first.gain, DEPTH_MAX if first.exact else 1
        with suppress(OutOfTime):
            while True:
                position, gained = self._after(position, move)
                if position.over:
                    break
                gain, _ = self.gain(position, depth, gained - gain, -UNBOUNDED, gained - gain)
                move = self.best_so_far(position)
                line.append((position, move))
        return line

    def _after(self, position: Position, move: Move) -> tuple[Position, int]:
        """The position after a move, and what the move adds to the lead."""
        after = copy_of(position)
        make_move(self._data, after, move)
        gains = after.scores - position.scores
        return after, int(gains[position.on_turn] - gains[after.on_turn])

    def _ask(self, grade_max: int, barred: Sequence[Move], is_thorough: bool) -> None:
        progress = self._progress
        progress.grade_max, progress.is_thorough, progress.has_best = grade_max, is_thorough, False
        progress.barred_count = len(barred)
        for index, move in enumerate(barred):
            progress.barred[index].square, progress.barred[index].tiles = move.square, move.tiles

    def _search(
        self,
        position: Position,
        depth: int,
        guess: int,
        low: int = -UNBOUNDED,
        high: int = UNBOUNDED,
    ) -> int:
        self._tree.cache.state.work += _WORK_A_CALL
        gain = search_root(self._data, self._tree, position, depth, guess, low, high)
        if self._progress.called_off:
            raise OutOfTime
        return gain


def _subset_used(rack: int, kept: int) -> int:
    """The places of the tiles that are not kept, with the first of any equal ones."""
    left, used = list(unpack(kept)), 0
    for place, tile in reversed(list(enumerate(unpack(rack)))):
        if tile in left:
            left.remove(tile)
        else:
            used |= 1 << place
    return used
