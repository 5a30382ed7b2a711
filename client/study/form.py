"""How the player is getting on: the points lost a turn, and whether a level has become easy."""

from collections.abc import Sequence
from typing import NamedTuple

from stavrolexo.client.games.game_index import IndexedGame, Outcome
from stavrolexo.client.study.lessons import game_key
from stavrolexo.client.study.progress import GameCost, Progress
from stavrolexo.core.levels import PRACTICE_LEVELS, Level

WINS_IN_A_ROW = 3
LATEST_GAMES, WINS_OF_LATEST = 5, 4
TREND_GAMES = 5


class NextLevel(NamedTuple):
    beaten: Level
    suggested: Level
    won: int
    games: int


def next_level(finished: Sequence[IndexedGame]) -> NextLevel | None:
    """For the level that was last played. `finished` is newest first; resigning is a loss."""
    practice = [game for game in finished if game.level and not game.is_assisted]
    if not practice or practice[0].level not in PRACTICE_LEVELS[:-1]:
        return None
    level = Level(practice[0].level)
    wins = [game.outcome is Outcome.WON for game in practice if game.level == level][:LATEST_GAMES]
    if sum(wins) < WINS_OF_LATEST:
        wins = wins[:WINS_IN_A_ROW]
        if sum(wins) < WINS_IN_A_ROW:
            return None
    suggested = PRACTICE_LEVELS[PRACTICE_LEVELS.index(level) + 1]
    return NextLevel(level, suggested, sum(wins), len(wins))


class Loss(NamedTuple):
    game: IndexedGame
    a_turn: float
    trend: float  # The same over this game and the few before it, since one game is mostly luck.


def losses(games: Sequence[IndexedGame], progress: Progress) -> list[Loss]:
    """For those of `games`, oldest first, that have been analysed."""
    found = ((game, progress.games.get(game_key(game))) for game in games)
    known = [(game, cost) for game, cost in found if cost and cost.turns]
    costs = [cost for _, cost in known]
    return [
        Loss(game, _a_turn([cost]), _a_turn(costs[: index + 1][-TREND_GAMES:]))
        for index, (game, cost) in enumerate(known)
    ]


def _a_turn(costs: Sequence[GameCost]) -> float:
    return sum(cost.points for cost in costs) / sum(cost.turns for cost in costs)
