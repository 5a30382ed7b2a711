"""Picking among the best-looking moves by playing them out, and dropping the weak ones early."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from stavrolexo.core.engine.codebook import unpack
from stavrolexo.core.engine.data.engine_data import POINT, EngineData
from stavrolexo.core.engine.jit.compiling import uncompiled
from stavrolexo.core.engine.jit.structs import Array, new, new_array
from stavrolexo.core.engine.movegen.chances import chance_after_turn
from stavrolexo.core.engine.movegen.policies import HASTY_RIVAL, RIVAL
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.engine.search import preendgame
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.deals import Deals
from stavrolexo.core.engine.search.rollouts import RolloutWorkspace, play_out
from stavrolexo.core.engine.search.standings import Standings
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import RACK_SIZE

_TRIALS_A_ROUND = 16  # For each thread.
_TRIALS_MIN = 16  # Fewer than this say little beside the static order.
# One deal's luck is about eight times what equity misses, so equity is as good as this many deals.
_GLANCE_TRIALS = 60
_GLANCE_TRIALS_NEAR_THE_END = 8
_INFERENCE_SHARE = 0.1
_INFERENCE_MAX = 2000  # In searches. They cannot be interrupted, so they must be few.


def simulate(data: EngineData, position: Position, candidates: Array, budget: Budget) -> int:
    """Return the index of the candidate most likely to win. They come best first, by equity."""
    standings = compare(data, position, candidates, budget)
    return int(standings.indices[standings.order()[0]]) if standings else 0


def compare(
    data: EngineData,
    position: Position,
    candidates: Array,
    budget: Budget,
    wanted: int = 1,
    pinned: Collection[int] = (),
) -> Standings | None:
    """Race the candidates, keeping the `wanted` best and the `pinned` ones to the end.

    Returns None if the budget gave too few trials to tell.
    """
    searches_endgames = position.bag_size <= preendgame.BAG_MAX
    share = preendgame.RACE_SHARE if searches_endgames else 1.0
    finalists = max(wanted, preendgame.FINALISTS) if searches_endgames else wanted
    deals = Deals(
        data, position, min(int(_INFERENCE_SHARE * budget.usual_searches), _INFERENCE_MAX)
    )
    standings = _starting_line(data, position, candidates)
    with ThreadPoolExecutor(budget.threads) as pool:
        runner = _TrialRunner(data, position, budget, pool, deals)
        while runner.spent < (share if len(standings.deals) else 1) and not budget.time_is_up():
            if not runner.play_round(candidates[standings.indices], standings):
                break
            standings.is_complete = deals.are_all_taken
            most = _field_size(len(candidates), runner.spent / share)
            if standings.is_complete:
                break
            standings.narrow(finalists, most, pinned)
            if len(standings.indices) == 1:
                break
    if len(standings.deals) < _TRIALS_MIN and not standings.is_complete:
        return None
    if searches_endgames:
        left = budget.after(runner.searches)
        preendgame.search_close_games(data, position, candidates, standings, left, wanted, pinned)
    return standings


def _starting_line(data: EngineData, position: Position, candidates: Array) -> Standings:
    lead = int(position.scores[position.on_turn] - position.scores[1 - position.on_turn])
    glances = [(glance(data, position, lead, move), move.equity / POINT) for move in candidates]
    trials = _GLANCE_TRIALS if position.bag_size >= 2 * RACK_SIZE else _GLANCE_TRIALS_NEAR_THE_END
    return Standings(
        indices=np.arange(len(candidates)),
        outcomes=np.zeros((0, len(candidates), 2)),
        deals=np.zeros((0, position.bag_size + RACK_SIZE), np.uint8),
        weights=np.zeros(0),
        glances=np.array(glances),
        glance_trials=trials if position.idle_turns + 2 < IDLE_TURNS_MAX else 0,
    )


def glance(data: EngineData, position: Position, lead: int, move: Move) -> float:
    """The chance of winning that a move's equity foretells, with tiles in the bag."""
    drawn = 0 if move.square == OFF_BOARD else len(unpack(move.tiles))
    bag_size = max(int(position.bag_size) - drawn, 0)
    ahead = lead * POINT + int(move.equity)
    return float(uncompiled(chance_after_turn)(data.tables, ahead, bag_size))


class _TrialRunner:
    """The threads that play the trials."""

    def __init__(
        self,
        data: EngineData,
        position: Position,
        budget: Budget,
        pool: ThreadPoolExecutor,
        deals: Deals,
    ) -> None:
        self._data, self._position, self._budget, self._pool = data, position, budget, pool
        self._deals = deals
        self._workspaces = [new(RolloutWorkspace) for _ in range(budget.threads)]
        for workspace in self._workspaces:
            workspace.rival = RIVAL
            # Further from the end, more trials are worth more than better endgames.
            workspace.endgame_rival = RIVAL if position.bag_size < RACK_SIZE else HASTY_RIVAL

    @property
    def searches(self) -> int:
        return self._deals.inference.searches + sum(int(each.searches) for each in self._workspaces)

    @property
    def spent(self) -> float:
        return self._budget.spent(self.searches)

    def play_round(self, candidates: Array, standings: Standings) -> bool:
        """Add each thread's outcomes to the standings, unless time runs out on the way."""
        deals, weights = self._deals.take(_TRIALS_A_ROUND * len(self._workspaces))
        shares = zip(self._workspaces, np.array_split(deals, len(self._workspaces)), strict=True)
        jobs = [self._pool.submit(self._play, each, candidates, share) for each, share in shares]
        in_time = False
        try:
            in_time = self._budget.outlasts(jobs)
        finally:
            for workspace in self._workspaces:
                workspace.called_off = not in_time
        if in_time:
            standings.add(deals, weights, np.concatenate([job.result() for job in jobs]))
        return in_time

    def _play(self, workspace: RolloutWorkspace, candidates: Array, deals: Array) -> Array:
        outcomes, reply = np.zeros((len(deals), len(candidates), 2)), new_array(Move, 1)
        play_out(self._data, self._position, candidates, deals, workspace, reply, outcomes)
        return outcomes


def _field_size(starters: int, spent: float) -> int:
    """The field shrinks by a steady ratio, to two as the budget runs out."""
    return max(2, round(starters * (2 / starters) ** min(spent, 1)))
