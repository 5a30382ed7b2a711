"""With a few tiles in the bag, every playout ends in an endgame, and static moves misjudge those.

So the finalists' close games are played again with the endgame searched, deeper each time.
"""

import math
from collections.abc import Collection

import numpy as np

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.structs import Array, new, new_array
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.rollouts import CHANCE, POINTS, RolloutWorkspace, play_out
from stavrolexo.core.engine.search.solver import Solver
from stavrolexo.core.engine.search.standings import Standings
from stavrolexo.core.engine.search.tree import DEPTH_MAX

BAG_MAX = 4
RACE_SHARE = 0.5  # Of the budget, for finding the finalists.
FINALISTS = 8
# Each pass's depth, the field that it starts with, and how far its values may mislead, in points.
_PASSES = ((1, FINALISTS, 3.5), (3, 5, 2.0), (5, 3, 1.0), (DEPTH_MAX, 2, 1.0))
_CLOSE = 20  # A game that is won or lost by more points than this is left as it is.
_CLEAR = 8  # A search stops at finding that it is won or lost by this many.


def search_close_games(
    data: EngineData,
    position: Position,
    candidates: Array,
    standings: Standings,
    budget: Budget,
    wanted: int,
    pinned: Collection[int],
) -> None:
    """Correct the standings' outcomes, a whole deal at a time, for as long as the budget lasts."""
    replay = _Replay(data, position, budget)

    def deepen() -> None:
        for depth, field, spread in _PASSES:
            standings.narrow(max(wanted, field), 0, pinned)
            finalists = candidates[standings.indices]
            for trial in np.argsort(-standings.weights, kind="stable"):
                standings.outcomes[trial] = [
                    replay.outcome(standings.deals[trial], move, outcome, depth, spread)
                    for move, outcome in zip(finalists, standings.outcomes[trial], strict=True)
                ]

    replay.solver.run(deepen)


class _Replay:
    def __init__(self, data: EngineData, position: Position, budget: Budget) -> None:
        self.solver = Solver(data, budget, seeks_proofs=False)
        self._data, self._start, self._seat = data, position, int(position.on_turn)
        self._workspace = new(RolloutWorkspace)
        self._workspace.rival, self._workspace.stops_at_endgame = RIVAL, True

    def outcome(self, deal: Array, move: Move, known: Array, depth: int, spread: float) -> Array:
        lead = self._lead(self._start)
        final = lead + round(known[POINTS])
        if abs(final) > _CLOSE or known[CHANCE] in (0, 1):
            return known
        moves, unused = np.array([move]), np.zeros((1, 1, 2))
        play_out(
            self._data, self._start, moves, deal[None], self._workspace, new_array(Move, 1), unused
        )
        endgame = self._workspace.position
        if endgame.over:
            return known
        sign = 1 if endgame.on_turn == self._seat else -1
        level = -sign * self._lead(endgame)  # The gain that would draw the game.
        guess = level + sign * final
        gain, exact = self.solver.gain(endgame, depth, guess, level - _CLEAR, level + _CLEAR)
        found = sign * (gain - level)
        if abs(found) < _CLEAR or abs(found) > abs(final) or found * final < 0:
            final = found
        sureness = float(np.sign(final)) if exact else math.tanh(final / (2 * spread))
        return np.array([0.5 + sureness / 2, final - lead])

    def _lead(self, position: Position) -> int:
        return int(position.scores[self._seat] - position.scores[1 - self._seat])
