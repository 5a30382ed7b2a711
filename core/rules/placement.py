"""Where tiles may be laid, which words they form and what those score."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.board import CENTRE, Board, Direction, Placement, Square, premium_at
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.text import clean_line

BONUS = 50


class Illegal(Reason):
    NO_TILES = "illegal.no_tiles"
    TOO_MANY_TILES = "illegal.too_many_tiles"
    NOT_ON_RACK = "illegal.not_on_rack"
    NOT_IN_SET = "illegal.not_in_set"
    OFF_BOARD = "illegal.off_board"
    OCCUPIED = "illegal.occupied"
    NO_TILE_THERE = "illegal.no_tile_there"
    NOT_IN_LINE = "illegal.not_in_line"
    GAP = "illegal.gap"
    OFF_CENTRE = "illegal.off_centre"
    TOO_SHORT = "illegal.too_short"
    UNCONNECTED = "illegal.unconnected"
    UNKNOWN_WORD = "illegal.unknown_word"
    BAG_TOO_SMALL = "illegal.bag_too_small"
    NOT_YOUR_TURN = "illegal.not_your_turn"
    GAME_OVER = "illegal.game_over"


class IllegalMove(Problem):
    """A refused move, with the words and the squares to blame."""

    def __init__(
        self,
        reason: Illegal,
        /,
        words: Iterable[str] = (),
        squares: Iterable[Square] = (),
        **details: object,
    ) -> None:
        self.words = tuple(words)
        self.squares = tuple(squares)
        super().__init__(reason, words=self.words, **details)


@dataclass(frozen=True)
class Word:
    text: str
    squares: tuple[Square, ...]
    score: int


@dataclass(frozen=True)
class Scored:
    """A well-placed move. Its main word comes first."""

    tiles: Placement
    direction: Direction
    words: tuple[Word, ...]

    @property
    def bonus(self) -> int:
        return BONUS if len(self.tiles) == RACK_SIZE else 0

    @property
    def score(self) -> int:
        return sum(word.score for word in self.words) + self.bonus


def score_placement(board: Board, tiles: Placement, tile_set: TileSet) -> Scored:
    """Score `tiles`, or raise IllegalMove if they are badly placed. No word is looked up."""
    tiles = tuple(sorted(tiles))
    _check_tiles(board, tiles, tile_set)
    after = board.with_tiles(tiles)
    squares = [square for square, _ in tiles]
    direction = _direction(after, squares)
    main = after.run_through(squares[0], direction)
    if main[-1].square < squares[-1]:
        line = (squares[0].step(direction, count) for count in range(_length(squares)))
        raise IllegalMove(Illegal.GAP, squares=(each for each in line if not after.at(each)))
    crossing = (after.run_through(square, direction.other) for square in squares)
    runs = [run for run in (main, *crossing) if len(run) > 1]
    _check_contact(board, squares, runs)
    return Scored(tiles, direction, tuple(_word(run, board, tile_set) for run in runs))


def check_words(move: Scored, lexicon: Container[str]) -> None:
    if unknown := [word for word in move.words if word.text not in lexicon]:
        texts = dict.fromkeys(word.text for word in unknown)
        squares = dict.fromkeys(square for word in unknown for square in word.squares)
        raise IllegalMove(Illegal.UNKNOWN_WORD, texts, squares, count=len(texts))


def rack_letters(tiles: Placement) -> str:
    """What `tiles` were on the rack."""
    return "".join(tile.on_rack for _, tile in tiles)


def take(rack: str, letters: str) -> str:
    """Return `rack` without `letters`, or raise IllegalMove if it lacks one."""
    for letter in letters:
        if letter not in rack:
            raise IllegalMove(Illegal.NOT_ON_RACK, letter=letter)
        rack = rack.replace(letter, "", 1)
    return rack


def _check_tiles(board: Board, tiles: Placement, tile_set: TileSet) -> None:
    if not tiles:
        raise IllegalMove(Illegal.NO_TILES)
    if len(tiles) > RACK_SIZE:
        raise IllegalMove(Illegal.TOO_MANY_TILES)
    for index, (square, tile) in enumerate(tiles):
        is_letter = len(tile.letter) == 1 and tile.letter in tile_set.letters
        if not is_letter or tile.on_rack not in tile_set.values:
            raise IllegalMove(
                Illegal.NOT_IN_SET, letter=clean_line(tile.on_rack, 8), tiles=tile_set.name
            )
        if not square.on_board:
            raise IllegalMove(Illegal.OFF_BOARD)
        if board.at(square) or (index and tiles[index - 1].square == square):
            raise IllegalMove(Illegal.OCCUPIED, squares=[square])


def _direction(after: Board, squares: list[Square]) -> Direction:
    if len(squares) == 1:
        across, down = (len(after.run_through(squares[0], each)) for each in Direction)
        return Direction.ACROSS if across >= down else Direction.DOWN
    if len({square.row for square in squares}) == 1:
        return Direction.ACROSS
    if len({square.column for square in squares}) == 1:
        return Direction.DOWN
    raise IllegalMove(Illegal.NOT_IN_LINE, squares=squares)


def _length(line: list[Square]) -> int:
    return sum(line[-1]) - sum(line[0]) + 1


def _check_contact(board: Board, squares: list[Square], runs: list[Placement]) -> None:
    if not board.is_empty:
        if not any(board.at(square) for run in runs for square, _ in run):
            raise IllegalMove(Illegal.UNCONNECTED, squares=squares)
    elif CENTRE not in squares:
        raise IllegalMove(Illegal.OFF_CENTRE, squares=[CENTRE])
    elif not runs:
        raise IllegalMove(Illegal.TOO_SHORT, squares=squares)


def _word(run: Placement, before: Board, tile_set: TileSet) -> Word:
    total, factor = 0, 1
    for square, tile in run:
        value = 0 if tile.is_blank else tile_set.values[tile.letter]
        if not before.at(square):
            premium = premium_at(square)
            value *= premium.letter_factor
            factor *= premium.word_factor
        total += value
    text = "".join(tile.letter for _, tile in run)
    return Word(text, tuple(square for square, _ in run), total * factor)
