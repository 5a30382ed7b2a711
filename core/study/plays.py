"""Every play of a rack that has no blank, found in plain Python and scored in whole numbers.

The engine does this far faster, but only after it has been compiled, which would keep a new player
waiting for their first puzzle. Tests hold this against the rules.
"""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from stavrolexo.core.rules.board import (
    CENTRE,
    SIZE,
    Board,
    Direction,
    Laid,
    Placement,
    Square,
    Tile,
    premium_at,
)
from stavrolexo.core.rules.placement import BONUS
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.words.lexicon import Lexicon


class Found(NamedTuple):
    score: int
    tiles: Placement


class Cell(NamedTuple):
    """A square, seen along the line of a play."""

    square: Square
    letter: str  # Of the tile that is there already.
    points: int  # That tile's, or else those of the tiles that a new one would join across.
    fitting: frozenset[str] | None  # The letters that make a word across; None if nothing crosses.
    letter_factor: int
    word_factor: int


Spot = list[Cell]


class _Prefix(NamedTuple):
    """The start of a word, with the node that it leads to and the tiles still in hand."""

    letters: str
    node: int
    rack: str


class PlayFinder:
    """Set a board, then ask about any number of racks."""

    def __init__(self, tile_set: TileSet, lexicon: Lexicon) -> None:
        self._values, self._root = tile_set.values, lexicon.root
        self._branches = cache(lexicon.branches)
        self._lines: list[tuple[list[Cell], list[int]]] = []

    def set_board(self, board: Board) -> None:
        is_empty = board.is_empty
        self._lines = []
        for direction in Direction:
            lines = [list(line) for line in _empty_lines(direction)]
            for at, crossing in enumerate(_empty_lines(direction.other)):
                tiles = [board.cells[cell.square.number] for cell in crossing]
                for number, line in enumerate(lines):
                    if any(tiles[max(number - 1, 0) : number + 2]):
                        line[at] = self._among_tiles(line[at], tiles, number)
            for cells in lines:
                anchors = [
                    at
                    for at, cell in enumerate(cells)
                    if (cell.square == CENTRE if is_empty else _is_anchor(cells, at))
                ]
                self._lines.append((cells, anchors))

    def plays(self, rack: str) -> list[Found]:
        """The highest score first. Equal ones are in the order of their squares and letters."""
        return sorted(set(self.each_play(rack)), key=lambda each: (-each.score, each.tiles))

    def each_play(self, rack: str, near: Collection[Square] = ()) -> Iterator[Found]:
        """In no fixed order, but for the lines through `near` coming first. Some come twice."""
        prefixes = self._prefixes(rack)
        lines = sorted(self._lines, key=lambda line: -sum(x.square in near for x in line[0]))
        for cells, anchors in lines:
            for before, anchor in pairwise([-1, *anchors]):
                if (fitting := cells[anchor].fitting) is not None and fitting.isdisjoint(rack):
                    continue
                found: list[Found] = []
                for prefix in self._openings(cells, before, anchor, prefixes):
                    self._extend(cells, anchor, *prefix, found)
                yield from found

    def spots(self, length: int) -> Iterator[Spot]:
        """Every place where a word of `length` letters would touch the tiles on the board."""
        for cells, anchors in self._lines:
            for start in range(SIZE - length + 1):
                end = start + length
                is_whole = not any(cells[at].letter for at in (start - 1, end) if 0 <= at < SIZE)
                if is_whole and any(start <= anchor < end for anchor in anchors):
                    yield cells[start:end]

    def fit(self, word: str, spot: Spot) -> Found | None:
        """The play that puts `word` on `spot`, if it suits the tiles there and beside it."""
        for cell, letter in zip(spot, word, strict=True):
            suits_across = cell.fitting is None or letter in cell.fitting
            if cell.letter not in ("", letter) or not suits_across:
                return None
        return self._scored(spot, word)

    def _among_tiles(self, cell: Cell, crossing: list[Tile | None], at: int) -> Cell:
        """`cell`, which is square `at` of the line that crosses it."""
        if tile := crossing[at]:
            return Cell(cell.square, tile.letter, self._values[tile.on_rack], None, 1, 1)
        head, tail = _run(crossing[:at][::-1])[::-1], _run(crossing[at + 1 :])
        before, after = ("".join(tile.letter for tile in run) for run in (head, tail))
        options = self._branches(self._walk(self._root, before)).items()
        return cell._replace(
            points=sum(self._values[tile.on_rack] for tile in head + tail),
            fitting=frozenset(letter for letter, node in options if self._walk(node, after) & 1),
        )

    def _walk(self, node: int, letters: str) -> int:
        """Node 0 ends no word and has no branches."""
        for letter in letters:
            node = self._branches(node).get(letter, 0)
        return node

    def _prefixes(self, rack: str) -> list[list[_Prefix]]:
        """By length, the starts of words that `rack` can spell with a tile to spare."""
        by_length = [[_Prefix("", self._root, rack)]]
        for _ in rack[1:]:
            by_length.append(
                [
                    _Prefix(letters + letter, child, left.replace(letter, "", 1))
                    for letters, node, left in by_length[-1]
                    for letter, child in self._branches(node).items()
                    if letter in left
                ]
            )
        return by_length

    def _openings(
        self, cells: list[Cell], before: int, anchor: int, prefixes: list[list[_Prefix]]
    ) -> Iterator[_Prefix]:
        """What may lie between the anchor `before` and this one: old tiles, or else new ones."""
        if old := "".join(cell.letter for cell in cells[before + 1 : anchor]):
            yield _Prefix(old, self._walk(self._root, old), prefixes[0][0].rack)
        else:
            for same_length in prefixes[: anchor - before]:
                yield from same_length

    def _extend(
        self, cells: list[Cell], at: int, letters: str, node: int, rack: str, found: list[Found]
    ) -> None:
        """Lay each tile that may go on the empty square `at`, and carry on from there."""
        branches, fitting = self._branches(node), cells[at].fitting
        for letter in branches.keys() & rack:
            if fitting is not None and letter not in fitting:
                continue
            word, child, end = letters + letter, branches[letter], at + 1
            while child and end < SIZE and (old := cells[end].letter):
                word, child, end = word + old, self._branches(child).get(old, 0), end + 1
            if child & 1 and len(word) > 1:
                found.append(self._scored(cells[end - len(word) : end], word))
            if child > 1 and end < SIZE and len(rack) > 1:
                self._extend(cells, end, word, child, rack.replace(letter, "", 1), found)

    def _scored(self, cells: list[Cell], word: str) -> Found:
        main, factor, crossing, tiles = 0, 1, 0, []
        for cell, letter in zip(cells, word, strict=True):
            if cell.letter:
                main += cell.points
                continue
            points = self._values[letter] * cell.letter_factor
            main, factor = main + points, factor * cell.word_factor
            if cell.fitting is not None:
                crossing += (cell.points + points) * cell.word_factor
            tiles.append(Laid(cell.square, Tile(letter)))
        return Found(main * factor + crossing + BONUS * (len(tiles) == RACK_SIZE), tuple(tiles))


def _is_anchor(cells: list[Cell], at: int) -> bool:
    """Whether the square is empty and touches a tile. Every play covers such a square."""
    beside = cells[max(at - 1, 0) : at + 2]
    is_touching = cells[at].fitting is not None or any(cell.letter for cell in beside)
    return is_touching and not cells[at].letter


@cache
def _empty_lines(direction: Direction) -> list[list[Cell]]:
    def cell(square: Square) -> Cell:
        premium = premium_at(square)
        return Cell(square, "", 0, None, premium.letter_factor, premium.word_factor)

    firsts = (Square(0, 0).step(direction.other, number) for number in range(SIZE))
    return [[cell(first.step(direction, count)) for count in range(SIZE)] for first in firsts]


def _run(tiles: list[Tile | None]) -> list[Tile]:
    """The tiles up to the first empty square."""
    return [tile for tile in takewhile(bool, tiles) if tile]
