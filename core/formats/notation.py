"""Moves as text: `8G CAT` runs across, `G8 CAT` down, and a small letter is a blank."""

import re

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.board import SIZE, Board, Direction, Laid, Placement, Square, Tile
from stavrolexo.core.rules.placement import Illegal, IllegalMove, Scored
from stavrolexo.core.rules.tiles import BLANK, TileSet
from stavrolexo.core.text import clean_line, composed, normalise

COLUMNS = "ABCDEFGHIJKLMNO"
ON_BOARD = "."

# A Greek keyboard types these for the columns that look the same.
_LOOKALIKES = str.maketrans("ΑΒΕΗΙΚΜΝΟ", "ABEHIKMNO")
_START = re.compile(r"([0-9]{1,2})([A-O])|([A-O])([0-9]{1,2})")


class BadNotation(Reason):
    SQUARE = "notation.square"
    LETTER = "notation.letter"
    NO_BLANKS = "notation.no_blanks"


def parse_start(text: str) -> tuple[Square, Direction]:
    if found := _START.fullmatch(text.upper().translate(_LOOKALIKES)):
        row, column = int(found[1] or found[4]), found[2] or found[3]
        if 1 <= row <= SIZE:
            direction = Direction.ACROSS if found[1] else Direction.DOWN
            return Square(row - 1, COLUMNS.index(column)), direction
    raise Problem(BadNotation.SQUARE, square=clean_line(text, 12))


def format_start(square: Square, direction: Direction) -> str:
    row, column = square.row + 1, COLUMNS[square.column]
    return f"{row}{column}" if direction is Direction.ACROSS else f"{column}{row}"


def parse_tile(char: str, tile_set: TileSet) -> Tile:
    letter = normalise(char)
    if len(letter) != 1 or letter not in tile_set.letters:
        raise Problem(BadNotation.LETTER, letter=clean_line(char, 1) or "�", tiles=tile_set.name)
    if char.islower() and not tile_set.has_blanks:
        raise Problem(BadNotation.NO_BLANKS, letter=char, tiles=tile_set.name)
    return Tile(letter, char.islower())


def format_tile(tile: Tile) -> str:
    return tile.letter.lower() if tile.is_blank else tile.letter


def parse_rack(text: str, tile_set: TileSet) -> str:
    """Read rack letters in either case; `?` is a blank."""
    # One at a time, or a ligature would count as one tile and give several.
    rack = [normalise(char) for char in composed(text)]
    for letter in rack:
        if letter != BLANK:
            parse_tile(letter, tile_set)
        elif not tile_set.has_blanks:
            raise Problem(BadNotation.NO_BLANKS, letter=letter, tiles=tile_set.name)
    return "".join(rack)


def parse_move(board: Board, start: str, word: str, tile_set: TileSet) -> Placement:
    """The new tiles of a move. A tile already on the board is a dot, or is spelled out."""
    first, direction = parse_start(start)
    tiles = []
    for offset, char in enumerate(composed(word)):
        square = first.step(direction, offset)
        if not square.on_board:
            raise IllegalMove(Illegal.OFF_BOARD)
        if present := board.at(square):
            if char != ON_BOARD and normalise(char) != present.letter:
                raise IllegalMove(Illegal.OCCUPIED, squares=[square])
        elif char == ON_BOARD:
            raise IllegalMove(Illegal.NO_TILE_THERE, squares=[square])
        else:
            tiles.append(Laid(square, parse_tile(char, tile_set)))
    return tuple(tiles)


def format_move(move: Scored, *, spelled: bool = False) -> tuple[str, str]:
    """A move's start and main word. Tiles that were on the board are dots unless `spelled`."""
    new, word = dict(move.tiles), move.words[0]
    chars = (
        format_tile(new[square]) if square in new else letter if spelled else ON_BOARD
        for square, letter in zip(word.squares, word.text, strict=True)
    )
    return format_start(word.squares[0], move.direction), "".join(chars)
