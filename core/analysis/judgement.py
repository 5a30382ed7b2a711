"""The engine's best judgement of a position. Reading it needs no compiled code."""

from dataclasses import dataclass

from stavrolexo.core.rules.view import Action

# Moves are ranked by chance of winning, plus this for each point: so points decide once the game
# is as good as won or lost.
CHANCE_A_POINT = 1e-4


@dataclass(frozen=True)
class JudgedMove:
    action: Action
    score: int
    leave: str
    # In points. With tiles in the bag, about the score plus the worth of the tiles kept. With the
    # bag empty, the change in the mover's lead to the end of the game, leftover tiles included.
    equity: float
    win: float  # The mover's chance of winning after it, with a draw as half.
    # Where simulated, the standard errors of its gaps to the best move, which met the same racks.
    equity_error: float = 0.0
    win_error: float = 0.0
    line: tuple[Action, ...] = ()  # With the bag empty: the best turns after it, the reply first.
    exact: bool = False  # Whether `equity` is proved, for best play on both sides.


@dataclass(frozen=True)
class Judgement:
    """All its moves are on one scale. `best` is never empty, and has the best first."""

    best: tuple[JudgedMove, ...]
    played: JudgedMove | None
    bingo: JudgedMove | None  # The highest-scoring play of all seven tiles.
    exact: bool = False  # Every move here is exact, and no move left out of `best` is better.
    best_is_proved: bool = False  # At least `best[0]` is exact, and no move is better.
    trials: int = 0  # How many ways the game was played on. 0 when nothing was simulated.
