"""Translation between the rules engine's letters, squares and moves, and the kernels' numbers."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from stavrolexo.core.engine.data.gaddag_build import ROW_BYTES
from stavrolexo.core.engine.data.racks import BLANK, LETTER
from stavrolexo.core.engine.data.squares import DOWN, LINE
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.grid import Grid
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.rules import tiles as tile_sets
from stavrolexo.core.rules.board import Laid, Square, Tile
from stavrolexo.core.rules.view import Action, Pass, Play

_FOREIGN = 255
_WORDS_AT_ONCE = 50_000


def square_number(square: Square) -> int:
    return (square.row + 1) * LINE + square.column + 1


def square_numbers(grid: Grid, tiles: Iterable[Laid]) -> list[int]:
    """The squares of a placement, in the copy of the board where its main word runs across."""
    squares = sorted(square for square, _ in tiles)
    first = square_number(squares[0])
    has_neighbour = grid.tiles[first - 1] or grid.tiles[first + 1]
    if squares[0].row == squares[-1].row and (len(squares) > 1 or has_neighbour):
        return [square_number(square) for square in squares]
    return [DOWN + square_number(Square(column, row)) for row, column in squares]


def square_at(number: int) -> Square:
    line, place = divmod(number % DOWN, LINE)
    return Square(place - 1, line - 1) if number >= DOWN else Square(line - 1, place - 1)


def pack(tiles: Iterable[int]) -> int:
    return int.from_bytes(bytes(tiles), "little")


def unpack(tiles: int) -> bytes:
    return int(tiles).to_bytes(8, "little").rstrip(b"\0")


class Codebook:
    def __init__(self, letters: str) -> None:
        self.alphabet = "".join(sorted(letters))
        self.numbers = {letter: number for number, letter in enumerate(self.alphabet, 1)}
        self.numbers[tile_sets.BLANK] = BLANK
        self._letters = {number: letter for letter, number in self.numbers.items()}

    def encode(self, letters: str) -> list[int]:
        """Rack letters as numbers, in rising order."""
        return sorted(self.numbers[letter] for letter in letters)

    def decode(self, tiles: Iterable[int]) -> str:
        return "".join(self._letters[tile] for tile in tiles)

    def tile_number(self, tile: Tile) -> int:
        return self.numbers[tile.letter] | (BLANK if tile.is_blank else 0)

    def tile(self, number: int) -> Tile:
        return Tile(self._letters[number & LETTER], bool(number & BLANK))

    def action(self, grid: Grid, move: Move) -> Action:
        """The action that a move stands for, on the grid that it was found on."""
        tiles = unpack(move.tiles)
        if move.square == OFF_BOARD:
            return Pass(self.decode(tiles))
        start = int(move.square)
        empty = (number for number in range(start, start + LINE) if not grid.tiles[number])
        pairs = zip(empty, tiles, strict=False)
        return Play(tuple(Laid(square_at(number), self.tile(tile)) for number, tile in pairs))

    def square_and_tiles(self, grid: Grid, action: Action) -> tuple[int, int]:
        """The `square` and `tiles` of the move that stands for an action."""
        if isinstance(action, Pass):
            return OFF_BOARD, pack(self.encode(action.letters))
        laid = sorted(action.tiles)
        return square_numbers(grid, laid)[0], pack(self.tile_number(tile) for _, tile in laid)

    def spell(self, words: Iterable[str]) -> Array:
        """Return a row of letter numbers for each word that the tiles can spell, in order."""
        numbers = np.full(ord(self.alphabet[-1]) + 2, _FOREIGN, np.uint8)
        numbers[[0, *map(ord, self.alphabet)]] = range(len(self.alphabet) + 1)
        parts = [np.zeros((0, ROW_BYTES), np.uint8)]
        remaining = iter(words)
        while chunk := list(islice(remaining, _WORDS_AT_ONCE)):
            code_points = np.array(chunk, f"U{ROW_BYTES}").view(np.uint32).reshape(-1, ROW_BYTES)
            rows = numbers.take(code_points, mode="clip")
            fits_a_line = (rows[:, 1] != 0) & (rows[:, -1] == 0)
            parts.append(rows[fits_a_line & (rows != _FOREIGN).all(axis=1)])
        return np.concatenate(parts)
