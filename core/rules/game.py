"""A game as both players see it, and the turns that move it on.

It holds how many tiles each rack and the bag have, never which: those are each player's secret.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import TypeVar

from stavrolexo.core.rules.board import Board, Placement
from stavrolexo.core.rules.placement import (
    Illegal,
    IllegalMove,
    Scored,
    check_words,
    score_placement,
)
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet

IDLE_TURNS_MAX = 6
TURN_SECONDS = 120

T = TypeVar("T")


class Seat(IntEnum):
    HOST = 0
    GUEST = 1

    @property
    def other(self) -> "Seat":
        return _OTHER_SEAT[self]

    def pair(self, own: T, other: T) -> tuple[T, T]:
        """This seat's value and the other's, put in the order (host, guest)."""
        return (own, other) if self is Seat.HOST else (other, own)


_OTHER_SEAT = (Seat.GUEST, Seat.HOST)


class Ending(StrEnum):
    WENT_OUT = "went_out"
    IDLE = "idle"
    RESIGNED = "resigned"


class TurnKind(StrEnum):
    PLAY = "play"
    PASS = "pass"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Turn:
    seat: Seat
    kind: TurnKind
    move: Scored | None = None
    replaced: int = 0
    drawn: int = 0

    @property
    def score(self) -> int:
        return self.move.score if self.move else 0


@dataclass(frozen=True)
class Game:
    """Pairs are (host, guest). `scores` never include the final adjustment."""

    tile_set: TileSet
    on_turn: Seat
    bag_size: int
    board: Board = Board()  # noqa: RUF009 (it is immutable)
    scores: tuple[int, int] = (0, 0)
    rack_sizes: tuple[int, int] = (RACK_SIZE, RACK_SIZE)
    idle_turns: int = 0
    turns: tuple[Turn, ...] = ()

    @property
    def ending(self) -> Ending | None:
        if 0 in self.rack_sizes:
            return Ending.WENT_OUT
        return Ending.IDLE if self.idle_turns >= IDLE_TURNS_MAX else None


def new_game(tile_set: TileSet, first: Seat) -> Game:
    return Game(tile_set, first, len(tile_set.tiles) - 2 * RACK_SIZE)


def play(game: Game, tiles: Placement, lexicon: Container[str]) -> Game:
    """Return the game after the player on turn lays `tiles`, or raise IllegalMove."""
    _check_turn(game, len(tiles))
    move = score_placement(game.board, tiles, game.tile_set)
    check_words(move, lexicon)
    seat, drawn = game.on_turn, min(len(tiles), game.bag_size)
    return replace(
        game,
        on_turn=seat.other,
        bag_size=game.bag_size - drawn,
        board=game.board.with_tiles(tiles),
        scores=_add(game.scores, seat, move.score),
        rack_sizes=_add(game.rack_sizes, seat, drawn - len(tiles)),
        idle_turns=0,
        turns=(*game.turns, Turn(seat, TurnKind.PLAY, move, drawn=drawn)),
    )


def pass_turn(game: Game, replaced: int = 0) -> Game:
    """Return the game after the player on turn passes, replacing that many tiles."""
    _check_turn(game, replaced)
    if replaced > game.bag_size:
        raise IllegalMove(Illegal.BAG_TOO_SMALL, count=game.bag_size)
    if game.idle_turns + 1 >= IDLE_TURNS_MAX:
        replaced = 0  # A turn that ends the game draws nothing.
    return _idle(game, Turn(game.on_turn, TurnKind.PASS, replaced=replaced, drawn=replaced))


def lose_turn(game: Game) -> Game:
    """Return the game after the clock of the player on turn runs out."""
    _check_turn(game, 0)
    return _idle(game, Turn(game.on_turn, TurnKind.TIMEOUT))


def _check_turn(game: Game, tiles_used: int) -> None:
    if game.ending:
        raise IllegalMove(Illegal.GAME_OVER)
    if tiles_used > game.rack_sizes[game.on_turn]:
        raise IllegalMove(Illegal.TOO_MANY_TILES)


def _idle(game: Game, turn: Turn) -> Game:
    return replace(
        game, on_turn=turn.seat.other, idle_turns=game.idle_turns + 1, turns=(*game.turns, turn)
    )


def _add(pair: tuple[int, int], seat: Seat, amount: int) -> tuple[int, int]:
    return seat.pair(pair[seat] + amount, pair[seat.other])
