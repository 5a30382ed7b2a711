"""The computer player. All that it is ever told is a `View`, so it cannot see the other rack."""

import time
from collections.abc import Callable
from pathlib import Path

from stavrolexo.core.analysis.advice import RankedMove, Ranking, Solution, Survey
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.codebook import unpack
from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.jit.structs import new, new_array
from stavrolexo.core.engine.movegen.policies import CENSUS, POLICIES, SEVEN_TILES
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.engine.search.budget import Budget, searches_in
from stavrolexo.core.engine.search.endgame import solve
from stavrolexo.core.engine.search.master import master_move
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import rack_letters, score_placement, take
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.rules.view import Action, Pass, Play, View
from stavrolexo.core.words.lexicon import Lexicon


class Player:
    """For one thread at a time. The first use of a level may have to compile it; see `prepare`."""

    def __init__(
        self,
        tile_set: TileSet,
        lexicon: Lexicon,
        cache: Path | None = None,
        *,
        threads: int = 1,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.builder = EngineBuilder(tile_set, lexicon, cache)
        self._threads = threads
        self._clock = clock
        self._search = new(Search)

    def prepare(self, level: Level) -> None:
        """Compile and load all that a level needs, so that no turn waits for it."""
        tile_set = self.builder.tile_set
        data = self.builder.data_for(POLICIES[level])
        position = self.builder.position_for(View(tile_set, Board(), tile_set.tiles[:2]))
        find_moves(data, position, POLICIES[level], new(Search), new_array(Move, 1))
        if level is Level.MASTER:
            for bag_size in (RACK_SIZE, 0):
                position.bag[:RACK_SIZE], position.bag_size = 1, bag_size
                master_move(data, position, Budget(searches=1))

    def choose(self, view: View, level: Level, seconds: float, seed: int) -> Action:
        """Return the level's move. Only the master takes time, and no more than `seconds`."""
        budget = self._budget(seconds)
        if level is not Level.MASTER:
            return self.best_moves(view, POLICIES[level], 1, seed)[0].action
        position = self.builder.position_for(view, seed)
        move = master_move(self.builder.data_for(POLICIES[level]), position, budget)
        return self.builder.codebook.action(position.grid, move)

    def rank(self, view: View, count: int, played: Action | None = None) -> Ranking:
        """The `count` best moves as the expert sees them, and how `played` compares."""
        bingo = self.best_moves(view, SEVEN_TILES, 1)[0]
        best = self.best_moves(view, POLICIES[Level.EXPERT], max(count, 1))
        valued = None if played is None else self._value(view, played)
        has_bingo = isinstance(bingo.action, Play)
        return Ranking(best, valued, self._value(view, bingo.action) if has_bingo else None)

    def survey(self, view: View, count: int) -> Survey:
        """Count every placement that the whole word list allows."""
        best = self.best_moves(view, CENSUS, max(count, 1))
        census = self._search.census
        top = best if census.placements else ()
        return Survey(int(census.placements), int(census.score_sum), top)

    def solve(self, view: View, seconds: float) -> Solution:
        """Search an endgame. The bag must be empty."""
        assert not view.bag_size
        policy, position = POLICIES[Level.MASTER], self.builder.position_for(view)
        line = solve(self.builder.data_for(policy), position, policy, self._budget(seconds))
        action = self.builder.codebook.action(position.grid, line.move)
        return Solution(action, line.gain, line.exact)

    def best_moves(
        self, view: View, policy: MovePolicy, count: int, seed: int = 0
    ) -> tuple[RankedMove, ...]:
        codebook, position = self.builder.codebook, self.builder.position_for(view, seed)
        moves = new_array(Move, count)
        found = find_moves(self.builder.data_for(policy), position, policy, self._search, moves)
        return tuple(
            RankedMove(
                codebook.action(position.grid, move),
                int(move.score),
                int(move.equity) / POINT,
                codebook.decode(unpack(move.kept)),
            )
            for move in moves[:found]
        )

    def _budget(self, seconds: float) -> Budget:
        deadline = self._clock() + seconds
        searches = searches_in(seconds * self._threads)
        return Budget(searches, lambda: self._clock() >= deadline, self._threads)

    def _value(self, view: View, action: Action) -> RankedMove:
        """Value any action by the leaves of the last search, which was of the same view."""
        if isinstance(action, Pass):
            score, used = 0, action.letters
        else:
            score = score_placement(view.board, action.tiles, view.tile_set).score
            used = rack_letters(action.tiles)
        codebook, subsets = self.builder.codebook, self._search.subsets
        kept = codebook.encode(take(view.rack, used))
        subset = 0
        for tile in kept:
            free = int(subsets.places[tile]) & ~subset
            subset |= free & -free
        worth = int(subsets.leave[subset])
        if not used and view.bag_size and subset:
            # Seven tiles are valued as a fresh rack, but these have just failed to be played.
            worth = min(worth, int(subsets.leave[:subset].max()))
        return RankedMove(action, score, (score * POINT + worth) / POINT, codebook.decode(kept))
