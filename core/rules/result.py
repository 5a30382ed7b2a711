"""How a finished game is scored."""

from collections.abc import Collection
from dataclasses import dataclass

from stavrolexo.core.rules.game import Ending, Game, Seat


@dataclass(frozen=True)
class Result:
    """Pairs are (host, guest). `scores` include `adjustments`; no `winner` is a draw."""

    ending: Ending
    scores: tuple[int, int]
    adjustments: tuple[int, int]
    winner: Seat | None


def settle(game: Game, leftovers: tuple[str, str]) -> Result:
    """The result of a game that the rules ended, given the tiles left on each rack."""
    assert game.ending is not None
    host, guest = (game.tile_set.rack_value(rack) for rack in leftovers)
    adjustments = (
        -host if game.rack_sizes[Seat.HOST] else guest,
        -guest if game.rack_sizes[Seat.GUEST] else host,
    )
    scores = (game.scores[0] + adjustments[0], game.scores[1] + adjustments[1])
    winner = None if scores[0] == scores[1] else Seat(scores[1] > scores[0])
    return Result(game.ending, scores, adjustments, winner)


def resignation(game: Game, resigned: Collection[Seat]) -> Result:
    """The result when these seats resign. Two resignations that cross are a draw."""
    winner = next((seat for seat in Seat if seat not in resigned), None)
    return Result(Ending.RESIGNED, game.scores, (0, 0), winner)
