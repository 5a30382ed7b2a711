"""A position to solve, and one go at it: three tries, three hints."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from stavrolexo.client.text.texts import Texts
from stavrolexo.core.formats.cgp import format_cgp, parse_cgp
from stavrolexo.core.formats.notation import format_move, parse_move
from stavrolexo.core.rules.placement import Scored, rack_letters, score_placement, take
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import View

TRIES = 3
HINTS = 3
_TILES_HINTED = 2


def written(move: Scored) -> str:
    """As in GCG, with a dot for a tile that was on the board."""
    return " ".join(format_move(move))


@dataclass(frozen=True)
class Exercise:
    """Kept as text, and read only when it is shown. Reading it may raise Problem."""

    tile_set: TileSet
    cgp: str
    moves: tuple[str, ...]  # The best, and any others that are as good.

    @classmethod
    def of(cls, view: View, *answers: Scored) -> "Exercise":
        return cls(view.tile_set, format_cgp(view), tuple(map(written, answers)))

    @cached_property
    def view(self) -> View:
        return parse_cgp(self.cgp, self.tile_set)

    @cached_property
    def answers(self) -> tuple[Scored, ...]:
        return tuple(map(self.read, self.moves))

    def read(self, move: str) -> Scored:
        start, _, word = move.partition(" ")
        tiles = parse_move(self.view.board, start, word, self.tile_set)
        take(self.view.rack, rack_letters(tiles))
        return score_placement(self.view.board, tiles, self.tile_set)

    def accepts(self, move: Scored) -> bool:
        """The same tiles on the same squares, for as many points, are as good in any order."""
        return any(
            _footprint(move) == _footprint(answer) and move.score >= answer.score
            for answer in self.answers
        )


def _footprint(move: Scored) -> object:
    return [square for square, _ in move.tiles], sorted(rack_letters(move.tiles))


class Try(NamedTuple):
    move: str  # With its whole word spelled out.
    score: int
    is_right: bool


@dataclass(frozen=True)
class Attempt:
    """Nothing changes one that is over, so a second window cannot add a fourth try."""

    tries: tuple[Try, ...] = ()
    hints: int = 0
    gave_up: bool = False

    @property
    def is_solved(self) -> bool:
        return any(each.is_right for each in self.tries)

    @property
    def is_over(self) -> bool:
        return self.is_solved or self.gave_up or len(self.tries) >= TRIES

    def tried(self, new: Try) -> "Attempt":
        is_void = self.is_over or new in self.tries
        return self if is_void else replace(self, tries=(*self.tries, new))

    def hinted(self) -> "Attempt":
        return self if self.is_over else replace(self, hints=min(self.hints + 1, HINTS))

    def given_up(self) -> "Attempt":
        return self if self.is_over else replace(self, gave_up=True)


def hints_for(best: Scored, texts: Texts) -> list[str]:
    """Each says more than the last: how big the move is, where it goes, and how it begins."""
    word = best.words[0]
    last_given = best.tiles[: min(_TILES_HINTED, len(best.tiles) - 1) or 1][-1]
    start = word.text[: word.squares.index(last_given.square) + 1]
    return [
        texts("puzzle.hints.size", count=len(best.tiles), points=best.score),
        texts("puzzle.hints.place"),
        texts("puzzle.hints.start", letters=start),
    ]
