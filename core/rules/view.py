"""What one player may know, and what they may do with it."""

from collections import Counter
from dataclasses import dataclass, field

from stavrolexo.core.rules.board import Board, Placement
from stavrolexo.core.rules.game import Game, Seat, Turn
from stavrolexo.core.rules.placement import rack_letters
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet


@dataclass(frozen=True)
class Play:
    tiles: Placement


@dataclass(frozen=True)
class Pass:
    """Ends the turn, and replaces these tiles of the rack."""

    letters: str = ""


Action = Play | Pass


@dataclass(frozen=True)
class View:
    """A position from the side of the player who holds `rack`."""

    tile_set: TileSet
    board: Board
    rack: str
    own_score: int = 0
    other_score: int = 0
    idle_turns: int = 0
    # The other player's turn just before this one, where known. It hints at the tiles they kept.
    last_turn: Turn | None = field(default=None, compare=False)

    @property
    def unseen(self) -> str:
        """The tiles in the bag and on the other rack, in the tile set's order."""
        seen = Counter(self.rack + rack_letters(tuple(self.board)))
        return "".join((Counter(self.tile_set.tiles) - seen).elements())

    @property
    def bag_size(self) -> int:
        return max(0, len(self.unseen) - RACK_SIZE)


def view_of(game: Game, seat: Seat, rack: str) -> View:
    scores = game.scores[seat], game.scores[seat.other]
    last = game.turns[-1] if game.turns and game.turns[-1].seat is not seat else None
    return View(game.tile_set, game.board, rack, *scores, game.idle_turns, last)
