"""The computer player. All that it is ever told is a `View`, so it cannot see the other rack."""

import time
from collections.abc import Callable
from pathlib import Path

from stavrolexo.core.analysis.advice import RankedMove, Ranking, Solution, Survey
from stavrolexo.core.analysis.judgement import Judgement
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.candidates import valued_move
from stavrolexo.core.engine.codebook import unpack
from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.jit.structs import new, new_array
from stavrolexo.core.engine.judge import Judge
from stavrolexo.core.engine.movegen.policies import CENSUS, POLICIES, SEVEN_TILES
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.engine.search.budget import Budget, never, searches_in, timed_budget
from stavrolexo.core.engine.search.endgame import solve
from stavrolexo.core.engine.search.master import compile_master, master_move
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import TileSet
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
        data, position = self.builder.data_for(POLICIES[level]), self.builder.opening_position()
        find_moves(data, position, POLICIES[level], new(Search), new_array(Move, 1))
        if level is Level.MASTER:
            compile_master(data, position)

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
        has_bingo = isinstance(bingo.action, Play)
        valued = None if played is None else self._value(view, played)
        if isinstance(played, Pass) and view.idle_turns + 1 >= IDLE_TURNS_MAX:
            valued = next((move for move in best if isinstance(move.action, Pass)), valued)
        return Ranking(best, valued, self._value(view, bingo.action) if has_bingo else None)

    def judge(
        self,
        view: View,
        count: int,
        played: Action | None = None,
        seconds: float = 0,
        seed: int = 0,
        stop: Callable[[], bool] = never,
        *,
        reproducible: bool = False,
    ) -> Judgement:
        """The `count` best moves as well as `seconds` can tell them, and how `played` compares.

        With no time the answer is instant, and needs only what the expert does. Otherwise it needs
        what the master does, and returns early once it is exact or `stop` says so. If
        `reproducible`, the seconds stand for a fixed amount of work and no clock is read.
        """
        judge = Judge(self.builder, self._search, view, seed, played)
        if seconds <= 0:
            return judge.at_a_glance(max(count, 1))
        budget = Budget(searches_in(seconds), stop) if reproducible else self._budget(seconds, stop)
        return judge.by_searching(max(count, 1), budget)

    def win_chance(self, view: View) -> float:
        """The mover's chance of winning at a glance, with a draw as half."""
        return self.judge(view, 1).best[0].win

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

    def _budget(self, seconds: float, stop: Callable[[], bool] = never) -> Budget:
        return timed_budget(seconds, self._threads, self._clock, stop)

    def _value(self, view: View, action: Action) -> RankedMove:
        codebook = self.builder.codebook
        move = valued_move(self.builder, self._search, view, action)
        leave = codebook.decode(unpack(move.kept))
        return RankedMove(action, int(move.score), int(move.equity) / POINT, leave)
