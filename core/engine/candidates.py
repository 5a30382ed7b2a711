"""The moves that a judgement compares: the engine's own, a seven-tile play, and the one played."""

import numpy as np

from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.codebook import pack
from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.jit.compiling import uncompiled
from stavrolexo.core.engine.jit.structs import Array, new
from stavrolexo.core.engine.movegen.openings import opening_worth
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.subsets import subset_of
from stavrolexo.core.engine.movegen.workspace import Search
from stavrolexo.core.rules.placement import rack_letters, score_placement, take
from stavrolexo.core.rules.view import Action, Pass, View


class Candidates:
    """Each move is listed once. The one played is among them, but may not be fit to suggest."""

    def __init__(self) -> None:
        self.played: int | None = None
        self.bingo: int | None = None
        self._moves: list[Move] = []
        self._indices: dict[Action, int] = {}
        self._suggested: set[int] = set()

    @property
    def moves(self) -> Array:
        return np.array(self._moves)

    @property
    def pinned(self) -> list[int]:
        """Those that are reported however badly they do."""
        return [index for index in dict.fromkeys((self.played, self.bingo)) if index is not None]

    def add(self, action: Action, move: Move, *, suggested: bool = True) -> int:
        index = self._indices.setdefault(action, len(self._moves))
        if index == len(self._moves):
            self._moves.append(move)
        if suggested:
            self._suggested.add(index)
        return index

    def suggests(self, index: int) -> bool:
        return index in self._suggested

    def judgement(self, ranked: dict[int, JudgedMove], count: int) -> Judgement:
        """From what was found for some of them, best first, which includes the pinned."""
        best = tuple(move for index, move in ranked.items() if self.suggests(index))[:count]
        played, bingo = (None if at is None else ranked[at] for at in (self.played, self.bingo))
        return Judgement(best, played, bingo)


def valued_move(builder: EngineBuilder, search: Search, view: View, action: Action) -> Move:
    """Value any action as the last search would have, which was of the same view."""
    codebook, subsets, move = builder.codebook, search.subsets, new(Move)
    grid = builder.position_for(view).grid
    used = action.letters if isinstance(action, Pass) else rack_letters(action.tiles)
    move.kept = pack(codebook.encode(take(view.rack, used)))
    if not isinstance(action, Pass):
        move.score = score_placement(view.board, action.tiles, view.tile_set).score
    move.square, move.tiles = codebook.square_and_tiles(grid, action)
    if search.values_openings and not isinstance(action, Pass):
        move.opening = opening_worth(builder.data, grid, move.square, move.tiles, search.openings)
    subset = uncompiled(subset_of)(subsets, int(move.kept))
    worth = int(subsets.leave[subset])
    if not used and view.bag_size and subset:
        # Seven tiles are valued as a fresh rack, but these have just failed to be played.
        worth = min(worth, int(subsets.leave[:subset].max()))
    move.equity = move.score * POINT + worth + move.opening
    return move
