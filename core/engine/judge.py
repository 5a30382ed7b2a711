"""Judging one position: its best moves and the one played, by equity and by chance of winning."""

import math
from dataclasses import replace

import numpy as np

from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.codebook import Codebook, pack, unpack
from stavrolexo.core.engine.data.engine_data import POINT
from stavrolexo.core.engine.jit.structs import Array, copy_of, new, new_array
from stavrolexo.core.engine.movegen.chances import chance_after_turn, chance_by_ending
from stavrolexo.core.engine.movegen.policies import POLICIES, RIVAL, SEVEN_TILES
from stavrolexo.core.engine.movegen.position import Position, make_move
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.endgame import solve
from stavrolexo.core.engine.search.master import candidate_count
from stavrolexo.core.engine.search.rollouts import CHANCE, POINTS
from stavrolexo.core.engine.search.simulation import compare
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.placement import rack_letters, score_placement, take
from stavrolexo.core.rules.tiles import RACK_SIZE, VALUE_MAX
from stavrolexo.core.rules.view import Action, Pass, View

_POLICY = POLICIES[Level.EXPERT]
_GLANCE_SPREAD = 7.0  # Of the logistic curve for an endgame that was not searched to its end.


class Judge:
    def __init__(
        self, builder: EngineBuilder, search: Search, view: View, seed: int, played: Action | None
    ) -> None:
        self._codebook, self._search, self._view = builder.codebook, search, view
        self._data = builder.data_for(_POLICY)
        self._position = builder.position_for(view, seed)
        self._played = played
        self._lead = view.own_score - view.other_score
        self._a_pass_ends_it = view.idle_turns + 1 >= IDLE_TURNS_MAX

    def at_a_glance(self, count: int) -> Judgement:
        field = self._field(count if self._position.bag_size else max(count, 10))
        judged = {index: self._glance(move) for index, move in enumerate(field.moves)}
        ranked = sorted(judged, key=lambda index: (-judged[index].win, -judged[index].equity))
        return field.judgement({index: judged[index] for index in ranked}, count)

    def by_searching(self, count: int, budget: Budget) -> Judgement:
        if self._position.bag_size:
            return self._simulate(count, budget)
        return self._search_endgame(count, budget)

    def _simulate(self, count: int, budget: Budget) -> Judgement:
        field = self._field(max(count, candidate_count(self._position)))
        found = compare(self._data, self._position, field.moves, budget, count, field.pinned)
        if found is None:
            return self.at_a_glance(count)
        first = next(place for place, index in enumerate(found.order) if field.suggests(index))
        means, trials = found.outcomes.mean(axis=0), len(found.outcomes)
        errors = (found.outcomes - found.outcomes[:, [first]]).std(axis=0) / math.sqrt(trials)
        # A playout's points depend on how many turns it ran, so they are moved to the static scale.
        static = field.moves["equity"][found.order].max() / POINT
        shift = static - means[:, POINTS].max()
        judged = {
            int(index): replace(
                self._judged(field.moves[index], mean[POINTS] + shift, mean[CHANCE]),
                equity_error=float(error[POINTS]),
                win_error=float(error[CHANCE]),
            )
            for index, mean, error in zip(found.order, means, errors, strict=True)
        }
        return replace(field.judgement(judged, count), trials=trials)

    def _search_endgame(self, count: int, budget: Budget) -> Judgement:
        best = solve(self._data, self._position, _POLICY, budget)
        field = self._field(count)
        first = self._add(field, best.move)
        judged = {}
        for index in dict.fromkeys([first, *field.pinned, *range(len(field.moves))]):
            move, after = field.moves[index], copy_of(self._position)
            make_move(self._data, after, move)
            gain, exact = int(after.scores[0] - after.scores[1]) - self._lead, True
            line: list[Action] = []
            while not after.over:
                reply = solve(self._data, after, RIVAL, budget)
                if not line:
                    gain, exact = gain - reply.gain, reply.exact
                line.append(self._codebook.action(after.grid, reply.move))
                make_move(self._data, after, reply.move)
            judged[index] = self._endgame_move(move, gain, tuple(line), exact)
        ranked = sorted(judged, key=lambda index: -judged[index].equity)
        found = field.judgement({index: judged[index] for index in ranked}, count)
        proved = best.exact and found.best[0].exact
        exact = proved and all(move.exact for move in judged.values())
        return replace(found, exact=exact, best_is_proved=proved)

    def _glance(self, move: Move) -> JudgedMove:
        position, view, tables = self._position, self._view, self._data.tables
        if not position.bag_size:
            return self._play_out(move)
        if move.square == OFF_BOARD and self._a_pass_ends_it:
            ways = np.zeros((RACK_SIZE + 1, RACK_SIZE * VALUE_MAX + 1), np.int64)
            usual_rack = RACK_SIZE * view.tile_set.rack_value(view.unseen) / len(view.unseen)
            gain = usual_rack - view.tile_set.rack_value(view.rack)
            return self._judged(move, gain, chance_by_ending(tables, position, ways))
        drawn = 0 if move.square == OFF_BOARD else len(unpack(move.tiles))
        ahead = self._lead * POINT + int(move.equity)
        win = chance_after_turn(tables, ahead, max(int(position.bag_size) - drawn, 0))
        return self._judged(move, move.equity / POINT, win)

    def _play_out(self, move: Move) -> JudgedMove:
        """Finish an endgame with the expert's moves."""
        position, line = copy_of(self._position), []
        make_move(self._data, position, move)
        while not position.over:
            reply = self._best(position, _POLICY, 1)[0]
            line.append(self._codebook.action(position.grid, reply))
            make_move(self._data, position, reply)
        gain = int(position.scores[0] - position.scores[1]) - self._lead
        return self._endgame_move(move, gain, tuple(line), exact=not line)

    def _endgame_move(
        self, move: Move, gain: int, line: tuple[Action, ...], exact: bool
    ) -> JudgedMove:
        final = self._lead + gain
        doubt = math.tanh(final / (2 * _GLANCE_SPREAD))
        win = 0.5 + 0.5 * (np.sign(final) if exact else doubt)
        return replace(self._judged(move, gain, win), line=line, exact=exact)

    def _judged(self, move: Move, equity: float, win: float) -> JudgedMove:
        action = self._codebook.action(self._position.grid, move)
        leave = self._codebook.decode(unpack(move.kept))
        return JudgedMove(action, int(move.score), leave, float(equity), float(win))

    def _field(self, count: int) -> "_Field":
        bingo = self._best(self._position, SEVEN_TILES, 1)[0]
        field = _Field()
        for move in self._best(self._position, _POLICY, count):
            if move.square != OFF_BOARD or not self._a_pass_ends_it:
                self._add(field, move)
        if self._a_pass_ends_it or not self._position.bag_size:
            self._add(field, self._move(Pass()))
        if bingo.square != OFF_BOARD:
            action = self._codebook.action(self._position.grid, bingo)
            field.bingo = self._add(field, self._move(action))
        if self._played is not None:
            # The last idle turn replaces nothing, whatever was asked.
            ends_it = isinstance(self._played, Pass) and self._a_pass_ends_it
            played = self._move(Pass() if ends_it else self._played)
            field.played = self._add(field, played, suggested=False)
        return field

    def _best(self, position: Position, policy: MovePolicy, count: int) -> Array:
        moves = new_array(Move, count)
        return moves[: find_moves(self._data, position, policy, self._search, moves)]

    def _add(self, field: "_Field", move: Move, *, suggested: bool = True) -> int:
        return field.add(self._codebook.action(self._position.grid, move), move, suggested)

    def _move(self, action: Action) -> Move:
        return valued_move(self._codebook, self._search, self._view, action)


class _Field:
    """The moves under comparison. The one played is among them, but may not be fit to suggest."""

    def __init__(self) -> None:
        self.moves = new_array(Move, 0)
        self._indices: dict[Action, int] = {}
        self._suggested: set[int] = set()
        self.played: int | None = None
        self.bingo: int | None = None

    @property
    def pinned(self) -> list[int]:
        return [index for index in (self.played, self.bingo) if index is not None]

    def add(self, action: Action, move: Move, suggested: bool) -> int:
        index = self._indices.setdefault(action, len(self.moves))
        if index == len(self.moves):
            self.moves = np.append(self.moves, np.array([move])).view(self.moves.dtype)
        if suggested:
            self._suggested.add(index)
        return index

    def suggests(self, index: int) -> bool:
        return index in self._suggested

    def judgement(self, ranked: dict[int, JudgedMove], count: int) -> Judgement:
        best = tuple(move for index, move in ranked.items() if self.suggests(index))[:count]
        played, bingo = (None if at is None else ranked[at] for at in (self.played, self.bingo))
        return Judgement(best, played, bingo)


def valued_move(codebook: Codebook, search: Search, view: View, action: Action) -> Move:
    """Value any action by the leaves of the last search, which was of the same view."""
    if isinstance(action, Pass):
        score, used = 0, action.letters
    else:
        score = score_placement(view.board, action.tiles, view.tile_set).score
        used = rack_letters(action.tiles)
    subsets, kept = search.subsets, codebook.encode(take(view.rack, used))
    subset = 0
    for tile in kept:
        free = int(subsets.places[tile]) & ~subset
        subset |= free & -free
    worth = int(subsets.leave[subset])
    if not used and view.bag_size and subset:
        # Seven tiles are valued as a fresh rack, but these have just failed to be played.
        worth = min(worth, int(subsets.leave[:subset].max()))
    move = new(Move)
    move.square, move.tiles = codebook.square_and_tiles(action)
    move.kept, move.score, move.equity = pack(kept), score, score * POINT + worth
    return move
