"""Starts the first release's `stavrolexo`, once it is copied beside that release's package.

Its computer player is replaced, since compiling that engine would take longer than the games.
"""

import sys
from concurrent.futures import Future
from itertools import permutations, product
from pathlib import Path

from stavrolexo.client.cli.main import main
from stavrolexo.client.match import bot
from stavrolexo.core import placement
from stavrolexo.core.board import CENTRE, Direction, Laid, Tile
from stavrolexo.core.view import Pass, Play


class SimpleComputer:
    """Replaces a tile on its first turn, and later lays the first one or two that fit."""

    def __init__(self, _tile_set, lexicon, _level):
        self.lexicon = lexicon
        self.has_replaced = False

    def choose(self, view, *_):
        replaces, self.has_replaced = not self.has_replaced and view.bag_size >= 7, True
        answer = Future()
        answer.set_result(Pass(view.rack[0]) if replaces else next(self.plays(view), Pass()))
        return answer

    def plays(self, view):
        taken = [square for square, _ in view.board] or [CENTRE]
        runs = [*permutations(view.rack, 2), *view.rack]
        for letters, square, way, offset in product(runs, taken, Direction, (1, -2, -1)):
            tiles = tuple(
                Laid(square.step(way, offset + n), Tile(x)) for n, x in enumerate(letters)
            )
            try:
                scored = placement.score_placement(view.board, tiles, view.tile_set)
                placement.check_words(scored, self.lexicon)
            except placement.IllegalMove:
                continue
            yield Play(tiles)

    def close(self):
        pass


if __name__ == "__main__":
    assert Path(placement.__file__).is_relative_to(Path(__file__).parent)
    assert "stavrolexo.core.compat" not in sys.modules
    bot.Computer = SimpleComputer
    sys.exit(main())
