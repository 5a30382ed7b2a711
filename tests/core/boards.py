"""Positions drawn as boards. Capitals are already on the board; small letters are being played."""

from dataclasses import replace

import pytest

from stavrolexo.core.formats.notation import parse_start
from stavrolexo.core.rules.board import Board, Laid, Square, Tile
from stavrolexo.core.rules.game import Seat, new_game, play
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.text import normalise


class EveryWord:
    def __contains__(self, word):
        return True


EVERY_WORD = EveryWord()


def square(name):
    return parse_start(name)[0]


def position(drawing="", at="G8", tiles="en-classic", **changes):
    """A game with the host on turn, and the tiles being laid.

    `at` is the drawing's top left square. A star after a letter makes it a blank.
    """
    corner, old, new = square(at), [], []
    for row, line in enumerate(drawing.strip().splitlines(), corner.row):
        for column, cell in enumerate(line.split(), corner.column):
            if cell != ".":
                laid = Laid(Square(row, column), Tile(normalise(cell[0]), cell.endswith("*")))
                (new if cell[0].islower() else old).append(laid)
    game = new_game(bundled_tile_set(tiles), Seat.HOST)
    game = replace(game, board=Board().with_tiles(tuple(old)), bag_size=game.bag_size - len(old))
    return replace(game, **changes), tuple(new)


def played(drawing, **details):
    """The game after the small letters are laid, whatever they spell."""
    return play(*position(drawing, **details), EVERY_WORD)


def scored(drawing, **details):
    """The words that the small letters form, each with its score."""
    return {word.text: word.score for word in played(drawing, **details).turns[-1].move.words}


def refusal(action, *args, **details):
    with pytest.raises(IllegalMove) as caught:
        action(*args, **details)
    return caught.value
