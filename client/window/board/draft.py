"""The move being built: how the rack is arranged, and which of its tiles lie on the board."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from stavrolexo.core.rules.board import CENTRE, Board, Direction, Laid, Placement, Square, Tile
from stavrolexo.core.rules.placement import Illegal, IllegalMove
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE


class Piece(NamedTuple):
    """One tile of the rack. The serial tells it from others with its letter."""

    serial: int
    letter: str


class Cursor(NamedTuple):
    square: Square
    direction: Direction = Direction.ACROSS


@dataclass(frozen=True)
class Draft:
    """A piece on the board keeps its slot, so that it goes back to where it was."""

    board: Board = Board()  # noqa: RUF009 (it is immutable)
    slots: tuple[Piece | None, ...] = (None,) * RACK_SIZE
    laid: tuple[tuple[Piece, Laid], ...] = ()  # Oldest first.
    cursor: Cursor | None = None
    dealt: int = 0  # How many serials have been given out.

    @property
    def pieces(self) -> list[Piece]:
        return [piece for piece in self.slots if piece]

    @property
    def on_rack(self) -> list[Piece]:
        return [piece for piece in self.pieces if not self.place_of(piece)]

    @property
    def placement(self) -> Placement:
        return tuple(laid for _, laid in self.laid)

    def place_of(self, piece: Piece) -> Laid | None:
        return dict(self.laid).get(piece)

    def piece_at(self, square: Square) -> Piece | None:
        return next((piece for piece, laid in self.laid if laid.square == square), None)

    def is_free(self, square: Square) -> bool:
        return square.on_board and not self.board.at(square) and not self.piece_at(square)

    def synced(self, board: Board, rack: str) -> "Draft":
        """Follow the game. The arrangement stays, and covered pieces go back to the rack."""
        held = Counter(piece.letter for piece in self.pieces)
        surplus, fresh = held - Counter(rack), Counter(rack) - held
        if board == self.board and not surplus and not fresh:
            return self
        covered = [piece for piece, laid in self.laid if board.at(laid.square)]
        gone = []
        for piece in dict.fromkeys(covered + self.pieces):
            if surplus[piece.letter]:
                surplus[piece.letter] -= 1
                gone.append(piece)
        draft = self.lifted(covered).without(gone)
        new = (Piece(self.dealt + i, letter) for i, letter in enumerate(fresh.elements()))
        slots = tuple(piece or next(new, None) for piece in draft.slots)
        cursor = None if gone else self.cursor
        return Draft(board, slots, draft.laid, cursor, self.dealt + fresh.total())

    def without(self, gone: Collection[Piece]) -> "Draft":
        slots = tuple(None if piece in gone else piece for piece in self.slots)
        return replace(self.lifted(gone), slots=slots)

    def lifted(self, pieces: Collection[Piece]) -> "Draft":
        return replace(self, laid=tuple(each for each in self.laid if each[0] not in pieces))

    def recalled(self) -> "Draft":
        """Take everything back. Someone who was typing can start the word again."""
        first = self.placement[0].square if self.laid else None
        cursor = self.cursor._replace(square=first) if self.cursor and first else self.cursor
        return replace(self, laid=(), cursor=cursor)

    def put(self, piece: Piece, square: Square, stands_for: str = "") -> "Draft":
        """Lay `piece`. A piece that was on `square` takes its old place."""
        assert not self.board.at(square)
        before, other = self.place_of(piece), self.piece_at(square)
        tile = Tile(stands_for, is_blank=True) if piece.letter == BLANK else Tile(piece.letter)
        laid = dict(self.lifted([piece]).laid)
        if other and (displaced := laid.pop(other, None)) and before:
            laid[other] = Laid(before.square, displaced.tile)
        return replace(self, laid=(*laid.items(), (piece, Laid(square, tile))))

    def with_move(self, tiles: Placement) -> "Draft":
        """Lay exactly `tiles`, which the rack must hold."""
        draft = replace(self, laid=(), cursor=None)
        for square, tile in tiles:
            piece = next(each for each in draft.on_rack if each.letter == tile.on_rack)
            draft = draft.put(piece, square, tile.letter)
        return draft

    def slid(self, piece: Piece, index: int) -> "Draft":
        """Move `piece` to a slot, and the pieces between along."""
        slots = list(self.slots)
        slots.insert(index, slots.pop(slots.index(piece)))
        return replace(self, slots=tuple(slots))

    def shuffled(self, random: Random) -> "Draft":
        pieces = self.on_rack
        letters = [piece.letter for piece in pieces]
        while len(set(letters)) > 1 and [piece.letter for piece in pieces] == letters:
            random.shuffle(pieces)
        return self._arranged(pieces)

    def sorted(self, alphabet: str) -> "Draft":
        order = (alphabet + BLANK).index
        return self._arranged(sorted(self.on_rack, key=lambda piece: order(piece.letter)))

    def _arranged(self, pieces: Iterable[Piece]) -> "Draft":
        queue, moving = iter(pieces), self.on_rack
        slots = tuple(next(queue) if piece in moving else piece for piece in self.slots)
        return replace(self, slots=slots)

    def pointed_at(self, square: Square) -> "Draft":
        """Put the cursor on `square`, or turn it if it is there already."""
        cursor = self.cursor
        direction = cursor.direction if cursor and self.laid else Direction.ACROSS
        if cursor and cursor.square == square:
            direction = cursor.direction.other
        return replace(self, cursor=Cursor(square, direction))

    def cursor_moved(self, across: int, down: int) -> "Draft":
        if not self.cursor:
            return replace(self, cursor=Cursor(CENTRE))
        square = Square(self.cursor.square.row + down, self.cursor.square.column + across)
        return (
            replace(self, cursor=self.cursor._replace(square=square)) if square.on_board else self
        )

    def piece_for(self, letter: str) -> Piece:
        """A real tile if there is one, or else a blank."""
        for wanted in (letter, BLANK):
            if found := [piece for piece in self.on_rack if piece.letter == wanted]:
                return found[0]
        raise IllegalMove(Illegal.NOT_ON_RACK, letter=letter)

    def typed(self, piece: Piece, stands_for: str = "") -> "Draft":
        """Lay `piece` at the cursor, which then skips to the next free square."""
        start, direction = self.cursor or Cursor(CENTRE)
        if not (square := self._next_free(start, direction)):
            raise IllegalMove(Illegal.OFF_BOARD)
        draft = self.put(piece, square, stands_for)
        return replace(
            draft, cursor=Cursor(draft._next_free(square, direction) or square, direction)
        )

    def backspaced(self) -> "Draft":
        if not self.laid:
            return self
        piece, (square, _) = self.laid[-1]
        cursor = self.cursor._replace(square=square) if self.cursor else None
        return replace(self.lifted([piece]), cursor=cursor)

    def _next_free(self, square: Square, direction: Direction) -> Square | None:
        while square.on_board and not self.is_free(square):
            square = square.step(direction)
        return square if square.on_board else None
