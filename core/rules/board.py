"""The board: its squares, its premiums and the tiles that lie on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import cache
from typing import NamedTuple

from stavrolexo.core.resources import asset_text
from stavrolexo.core.rules.tiles import BLANK

SIZE = 15


class Direction(Enum):
    ACROSS = (0, 1)
    DOWN = (1, 0)

    @property
    def other(self) -> "Direction":
        return Direction.DOWN if self is Direction.ACROSS else Direction.ACROSS


class Square(NamedTuple):
    """Counted from zero at the top left."""

    row: int
    column: int

    @property
    def on_board(self) -> bool:
        return 0 <= self.row < SIZE and 0 <= self.column < SIZE

    @property
    def number(self) -> int:
        return self.row * SIZE + self.column

    def step(self, direction: Direction, count: int = 1) -> "Square":
        rows, columns = direction.value
        return Square(self.row + rows * count, self.column + columns * count)


SQUARES = tuple(Square(row, column) for row in range(SIZE) for column in range(SIZE))
CENTRE = Square(SIZE // 2, SIZE // 2)


class Tile(NamedTuple):
    """A tile on the board. A blank shows the letter that it stands for."""

    letter: str
    is_blank: bool = False

    @property
    def on_rack(self) -> str:
        return BLANK if self.is_blank else self.letter


class Laid(NamedTuple):
    square: Square
    tile: Tile


Placement = tuple[Laid, ...]


class Premium(StrEnum):
    """Named as the published rules name them: C multiplies a letter, and L a word."""

    NONE = "."
    DOUBLE_LETTER = "2C"
    TRIPLE_LETTER = "3C"
    DOUBLE_WORD = "2L"
    TRIPLE_WORD = "3L"

    @property
    def letter_factor(self) -> int:
        return int(self[0]) if self.endswith("C") else 1

    @property
    def word_factor(self) -> int:
        return int(self[0]) if self.endswith("L") else 1


@cache
def _premiums() -> tuple[Premium, ...]:
    return tuple(map(Premium, asset_text("board.txt").split()))


def premium_at(square: Square) -> Premium:
    return _premiums()[square.number]


@dataclass(frozen=True)
class Board:
    cells: tuple[Tile | None, ...] = (None,) * (SIZE * SIZE)

    def at(self, square: Square) -> Tile | None:
        """The tile on `square`; None if it is empty or off the board."""
        return self.cells[square.number] if square.on_board else None

    @property
    def is_empty(self) -> bool:
        return not any(self.cells)

    def __iter__(self) -> Iterator[Laid]:
        pairs = zip(SQUARES, self.cells, strict=True)
        return (Laid(square, tile) for square, tile in pairs if tile)

    def with_tiles(self, tiles: Placement) -> "Board":
        cells = list(self.cells)
        for square, tile in tiles:
            cells[square.number] = tile
        return Board(tuple(cells))

    def run_through(self, square: Square, direction: Direction) -> Placement:
        """The unbroken line of tiles that `square` is part of."""
        while self.at(square.step(direction, -1)):
            square = square.step(direction, -1)
        run = []
        while tile := self.at(square):
            run.append(Laid(square, tile))
            square = square.step(direction)
        return tuple(run)

    def words_through(self, square: Square) -> list[str]:
        """The words that the tile on `square` is part of, the one across first."""
        runs = (self.run_through(square, direction) for direction in Direction if self.at(square))
        return ["".join(tile.letter for _, tile in run) for run in runs if len(run) > 1]
