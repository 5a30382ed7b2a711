"""Every level knows that a sixth idle turn ends the game, and who would then win."""

from dataclasses import replace
from itertools import combinations

import pytest

from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.levels import PRACTICE_LEVELS, Level
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass, Play, View
from tests.core.boards import position
from tests.core.engine import plain

EN = bundled_tile_set("en")
CAT = position("C A T")[0].board


def choice(view, level, seed=0):
    return plain.bundled_player("en").choose(view, level, 0.1, seed)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rack", ["JQUVVWW", "BFQVVWZ"])
def test_a_small_lead_and_heavy_tiles_are_no_reason_to_end_the_game(level, rack):
    view = View(EN, CAT, rack, own_score=12, other_score=8, idle_turns=5)
    assert isinstance(choice(view, level), Play)


@pytest.mark.parametrize("level", Level)
def test_a_certain_win_is_taken(level):
    view = View(EN, CAT, "AEINORS", own_score=24, other_score=4, idle_turns=5)
    assert choice(view, level) == Pass()


@pytest.mark.parametrize("level", [Level.CLUB, Level.EXPERT])
def test_a_loser_does_not_make_the_fifth_idle_turn_either(level):
    view = View(EN, Board(), "IIINUUU", own_score=0, other_score=40, idle_turns=4)
    assert isinstance(choice(view, level), Play)


@pytest.mark.parametrize("level", PRACTICE_LEVELS)
def test_with_the_bag_empty_both_racks_are_counted(level):
    board = position("B B B B B B B B B B B", at="C8")[0].board
    view = replace(
        plain.last_tiles(board, "AC", "D", {"A": 1, "B": 2, "C": 4, "D": 1}), idle_turns=5
    )
    player = plain.player(view.tile_set, {"BA", "BAD"})
    assert player.choose(replace(view, own_score=5), level, 5, 0) == Pass()


def test_the_chance_of_winning_by_it_counts_every_rack_that_the_other_could_hold():
    unseen, values = "AAABBBCCDD", {"A": 1, "B": 2, "C": 4, "D": 10}
    view = plain.last_tiles(Board(), "AABBCCC", unseen, values)
    view = replace(view, other_score=5, idle_turns=5)
    finals = [view.tile_set.rack_value("".join(rack)) - 23 for rack in combinations(unseen, 7)]
    share = sum((final > 0) + (final == 0) / 2 for final in finals) / len(finals)
    assert 0.2 < share < 0.8
    passing = plain.player(view.tile_set, {"AB"}).judge(view, 1, Pass("AB")).played
    assert (passing.action, passing.win) == (Pass(), pytest.approx(share))


@pytest.mark.parametrize("level", PRACTICE_LEVELS)
def test_an_easy_level_goes_out_with_a_common_word_that_it_would_not_usually_play(level):
    view = parse_cgp(
        "4AD6GET/4NOR6V1/1F1Y1E2L1FILES/COLORS1PA1A3E/1R2O3WARS1LA/1C2BUTT1G1I1E1/1END2R1YO1RED1/"
        "M5AGO6/IT2B1I8/1OH1I1NOSE5/P1ANTI2EX5/U1V2TIME6/THERE1SIN6/1A1U3L7/ID1N1WAKE6"
        " C/ 222/212 1",
        EN,
    )
    assert isinstance(choice(view, level), Play)
