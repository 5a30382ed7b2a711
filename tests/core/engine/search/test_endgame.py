from collections import Counter
from random import Random

import pytest

from stavrolexo.core.levels import Level
from stavrolexo.core.rules.placement import rack_letters, take
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass, View
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.boards import position
from tests.core.engine import plain

VALUES = {"A": 1, "B": 2, "C": 4, "D": 10, "?": 0}


def endgame(board, rack, other, idle_turns=0):
    """A view whose tile set is just the tiles in sight and the other rack."""
    counts = Counter(rack + other + rack_letters(tuple(board)))
    tiles = plain.tile_set({letter: (count, VALUES[letter]) for letter, count in counts.items()})
    return View(tiles, board, rack, idle_turns=idle_turns)


@pytest.mark.parametrize("seed", range(30))
def test_the_search_equals_plain_minimax(seed):
    random = Random(seed)
    letters = plain.tile_set(dict.fromkeys("ABCD", (4, 1)))
    words = plain.random_words(random, "ABCD", 14, longest=4)
    rack = "".join(random.choices("AABBCCD?", k=2))
    other = "".join(random.choices("ABCD", k=random.randint(2, 3)))
    view = endgame(
        plain.scattered_board(random, letters, 10), rack, other, random.choice((0, 4, 5))
    )
    player = plain.player(view.tile_set, words)

    def placements(board, tiles):
        survey = player.survey(View(view.tile_set, board, tiles), 2000)
        assert survey.placements == len(survey.top)
        return {move.action.tiles: move.score for move in survey.top}

    gain = plain.minimax(placements, view.tile_set)
    solution = player.solve(view, 60)
    assert (solution.gain, solution.exact) == (gain(view.board, rack, other, view.idle_turns), True)
    if isinstance(solution.action, Pass):
        assert solution.gain == -gain(view.board, other, rack, view.idle_turns + 1)
    else:
        laid = solution.action.tiles
        reply = gain(view.board.with_tiles(laid), other, take(rack, rack_letters(laid)), 0)
        assert solution.gain == placements(view.board, rack)[laid] - reply


def test_the_master_passes_when_its_only_move_would_let_the_other_go_out():
    board = position("B B B B B B B B B B B", at="C8")[0].board
    view = endgame(board, "AC", "D")
    player = plain.player(view.tile_set, {"BA", "BAD"})
    assert player.choose(view, Level.EXPERT, 5, 1) != Pass()
    assert player.choose(view, Level.MASTER, 5, 1) == Pass()


def test_it_says_when_time_ran_out_before_it_was_exact():
    tiles, words = bundled_tile_set("en"), bundled_lexicon("en")
    expert, game = plain.bundled_player("en"), plain.RefereedGame(tiles, words, 3)
    while game.game.bag_size:
        game.act(expert.choose(game.view, Level.EXPERT, 0, 0))
    hurried = expert.solve(game.view, 0)
    assert not hurried.exact
    game.act(hurried.action)
