from random import Random

import pytest

from stavrolexo.core.engine.data.squares import LINES
from stavrolexo.core.engine.jit.interpreting import interpret
from stavrolexo.core.engine.jit.structs import new
from stavrolexo.core.engine.search.line_moves import Walk, find_options
from stavrolexo.core.rules.view import View
from tests.core.engine import plain

TILES = plain.tile_set({"A": (40, 1), "B": (40, 2), "C": (40, 4), "D": (40, 10), "?": (20, 0)})


@pytest.mark.parametrize("rack", ["A", "?", "CB", "AA?", "D??", "ABBCD", "AABBCCD"])
def test_a_walk_finds_each_of_the_generators_placements_once(rack):
    random = Random(rack)
    words = plain.random_words(random, "ABCD", 60) | {"ABCDABC", "CABCDABC"}
    view = View(TILES, plain.scattered_board(random, TILES, 30), rack)
    player = plain.player(TILES, words)
    data, position = player.builder.data, player.builder.position_for(view)
    grid, walk, found = position.grid, new(Walk), []
    for line in range(LINES):
        interpret(find_options, data.graph, data.tables, grid, line, position.racks[0], walk)
        options = walk.found[: walk.count]
        found += [(player.builder.codebook.action(grid, each), each.score) for each in options]
    survey = player.survey(view, 5000)
    assert len(found) == survey.placements > 0
    assert set(found) == {(move.action, move.score) for move in survey.top}
