"""Judging one position: its best moves and the one played, by equity and by chance of winning."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.candidates import Candidates, valued_move
from stavrolexo.core.engine.codebook import unpack
from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.jit.structs import Array, copy_of, new_array
from stavrolexo.core.engine.movegen.chances import chance_by_ending
from stavrolexo.core.engine.movegen.policies import POLICIES, SEVEN_TILES
from stavrolexo.core.engine.movegen.position import Position, make_move
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.endgame import Endgame
from stavrolexo.core.engine.search.master import candidate_count
from stavrolexo.core.engine.search.rollouts import CHANCE, ENDGAME_SPREAD, POINTS
from stavrolexo.core.engine.search.simulation import compare, glance
from stavrolexo.core.engine.search.solver import BestLine
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.placement import score_placement
from stavrolexo.core.rules.tiles import RACK_SIZE
from stavrolexo.core.rules.view import Action, Pass, Play, View
from stavrolexo.core.words.vocabulary import do_not_play

_POLICY = POLICIES[Level.EXPERT]
_GLANCES_MIN = 10  # A move of a little less equity may be likelier to win.
_SEARCHED_SPREAD = 1.5  # In points: how far an endgame search that was not finished may mislead.


class Judge:
    def __init__(
        self, builder: EngineBuilder, search: Search, view: View, seed: int, played: Action | None
    ) -> None:
        self._builder, self._search, self._view = builder, search, view
        self._data = builder.data_for(_POLICY)
        self._position = builder.position_for(view, seed)
        self._lead = view.own_score - view.other_score
        self._a_pass_ends_it = view.idle_turns + 1 >= IDLE_TURNS_MAX
        # The last idle turn replaces nothing, whatever was asked.
        self._played = Pass() if self._a_pass_ends_it and isinstance(played, Pass) else played

    def at_a_glance(self, count: int) -> Judgement:
        candidates = self._candidates(max(count, _GLANCES_MIN))
        judged = [self._glance(move) for move in candidates.moves]
        ranked = sorted(enumerate(judged), key=lambda each: (-each[1].win, -each[1].equity))
        return candidates.judgement(dict(ranked), count)

    def by_searching(self, count: int, budget: Budget) -> Judgement:
        search = self._simulate if self._position.bag_size else self._search_endgame
        return search(count, budget) or self.at_a_glance(count)

    def _simulate(self, count: int, budget: Budget) -> Judgement | None:
        candidates = self._candidates(max(count, candidate_count(self._position)))
        moves, pinned = candidates.moves, candidates.pinned
        wanted = count + any(not candidates.suggests(index) for index in pinned)
        standings = compare(self._data, self._position, moves, budget, wanted, pinned)
        if standings is None:
            return None
        order, indices, means = standings.order(), standings.indices.tolist(), standings.means()
        errors = standings.errors(next(at for at in order if candidates.suggests(indices[at])))
        # A playout's points depend on how many turns it ran, so they are moved to the static scale.
        shift = moves["equity"][indices].max() / POINT - means[:, POINTS].max()
        judged = {
            indices[at]: replace(
                self._judged(moves[indices[at]], means[at, POINTS] + shift, means[at, CHANCE]),
                equity_error=float(errors[at, POINTS]),
                win_error=float(errors[at, CHANCE]),
            )
            for at in order
        }
        return replace(candidates.judgement(judged, count), trials=len(standings.deals))

    def _search_endgame(self, count: int, budget: Budget) -> Judgement | None:
        candidates = self._candidates(1)
        pinned = candidates.pinned
        others = list(candidates.moves[pinned])
        endgame = Endgame(self._data, self._position, _POLICY, budget, others).search(count)
        if not endgame.has_all:
            return None
        best = endgame.best[:count]
        found = {self._add(candidates, line.move): line for line in best}
        for index, line in zip(pinned, endgame.others, strict=True):
            if index not in found or (line.exact and not found[index].exact):
                found[index] = line
        for index, line in found.items():  # A deeper search has found nothing better than its best.
            if not line.exact and (candidates.suggests(index) or not best[0].exact):
                found[index] = line._replace(gain=min(line.gain, best[0].gain))
        judged = {
            index: self._endgame_move(line, endgame.solver.line(self._position, line))
            for index, line in sorted(found.items(), key=lambda each: -each[1].gain)
        }
        exact = all(line.exact for line in (*best, *found.values()))
        judgement = candidates.judgement(judged, count)
        return replace(judgement, exact=exact, best_is_proved=best[0].exact)

    def _glance(self, move: Move) -> JudgedMove:
        position, view = self._position, self._view
        if not position.bag_size:
            return self._play_out(move)
        if move.square == OFF_BOARD and self._a_pass_ends_it:
            usual_rack = RACK_SIZE * view.tile_set.rack_value(view.unseen) / len(view.unseen)
            win = chance_by_ending(self._data.tables, position, self._search)
            return self._judged(move, usual_rack - view.tile_set.rack_value(view.rack), win)
        return self._judged(
            move, move.equity / POINT, glance(self._data, position, self._lead, move)
        )

    def _play_out(self, move: Move) -> JudgedMove:
        """Finish an endgame with the expert's moves."""
        position, line = copy_of(self._position), []
        make_move(self._data, position, move)
        while not position.over:
            line.append((copy_of(position), self._best(position, _POLICY, 1)[0]))
            make_move(self._data, position, line[-1][1])
        gain = int(position.scores[0] - position.scores[1]) - self._lead
        return self._endgame_move(BestLine(move, gain, exact=not line), line, ENDGAME_SPREAD)

    def _endgame_move(
        self,
        found: BestLine,
        line: Iterable[tuple[Position, Move]],
        spread: float = _SEARCHED_SPREAD,
    ) -> JudgedMove:
        final = self._lead + found.gain
        sureness = np.sign(final) if found.exact else math.tanh(final / (2 * spread))
        judged = self._judged(found.move, found.gain, 0.5 + sureness / 2)
        actions = [self._builder.codebook.action(position.grid, move) for position, move in line]
        return replace(judged, line=self._fit_to_show(judged.action, actions), exact=found.exact)

    def _fit_to_show(self, first: Action, line: list[Action]) -> tuple[Action, ...]:
        """The line, up to any word from the do-not-play list."""
        board, tile_set = self._view.board, self._view.tile_set
        for place, action in enumerate([first, *line]):
            if isinstance(action, Play):
                words = score_placement(board, action.tiles, tile_set).words
                if place and any(word.text in do_not_play(tile_set.language) for word in words):
                    return tuple(line[: place - 1])
                board = board.with_tiles(action.tiles)
        return tuple(line)

    def _judged(self, move: Move, equity: float, win: float) -> JudgedMove:
        leave = self._builder.codebook.decode(unpack(move.kept))
        return JudgedMove(self._action(move), int(move.score), leave, float(equity), float(win))

    def _candidates(self, count: int) -> Candidates:
        candidates, bingo = Candidates(), self._best(self._position, SEVEN_TILES, 1)[0]
        for move in self._best(self._position, _POLICY, count):
            self._add(candidates, move)
        if self._a_pass_ends_it or not self._position.bag_size:
            self._add(candidates, self._valued(Pass()))
        if bingo.square != OFF_BOARD:
            candidates.bingo = self._add(candidates, self._valued(self._action(bingo)))
        if self._played is not None:
            candidates.played = self._add(candidates, self._valued(self._played), suggested=False)
        return candidates

    def _add(self, candidates: Candidates, move: Move, *, suggested: bool = True) -> int:
        return candidates.add(self._action(move), move, suggested=suggested)

    def _best(self, position: Position, policy: MovePolicy, count: int) -> Array:
        moves = new_array(Move, count)
        return moves[: find_moves(self._data, position, policy, self._search, moves)]

    def _action(self, move: Move) -> Action:
        return self._builder.codebook.action(self._position.grid, move)

    def _valued(self, action: Action) -> Move:
        return valued_move(self._builder, self._search, self._view, action)
