"""Positions that other word games have got wrong."""

import pytest

from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.rules.game import Ending, Seat, lose_turn, pass_turn, play
from stavrolexo.core.rules.placement import Illegal
from stavrolexo.core.rules.result import settle
from tests.core.boards import EVERY_WORD, played, position, refusal, scored


def test_one_tile_that_makes_two_words_is_one_move():
    corner = """
        A T
        X i
    """
    game = played(corner, at="H8")
    assert (len(game.turns), game.scores) == (1, (13, 0))
    assert scored(corner, at="H8") == {"XI": 10, "TI": 3}


@pytest.mark.parametrize("start", ["8J", "J8"])
def test_words_come_from_the_board_however_the_move_is_labelled(start):
    game, _ = position("F O R")
    after = play(game, parse_move(game.board, start, "E", game.tile_set), {"FORE"})
    assert after.scores == (7, 0)


def test_no_bonus_leaks_from_a_refused_seven_tile_play():
    game, seven = position("c a t x y z q")
    assert refusal(play, game, seven, {"CAT"}).reason is Illegal.UNKNOWN_WORD
    assert play(game, position("c a t")[1], {"CAT"}).scores == (10, 0)


def test_a_blank_on_a_letter_premium_is_still_worth_nothing():
    assert scored("q u i t e", at="D8") == {"QUITE": 48}
    assert scored("q* u i t e", at="D8") == {"QUITE": 8}


def test_a_lone_tile_and_a_word_in_the_corner_have_their_own_reasons():
    assert refusal(played, "a", at="H8").reason is Illegal.TOO_SHORT
    assert refusal(played, "c a t", at="A1").reason is Illegal.OFF_CENTRE


def test_an_unconnected_word_and_a_gap_have_their_own_reasons():
    apart = """
        C A T . .
        . . . d o
    """
    assert refusal(played, apart).reason is Illegal.UNCONNECTED
    assert refusal(played, "C A T s . a").reason is Illegal.GAP


def test_three_tiles_are_replaced_from_a_bag_of_three_but_not_four():
    game, _ = position("C A T", bag_size=3)
    assert pass_turn(game, 3).bag_size == 3
    assert refusal(pass_turn, game, 4).reason is Illegal.BAG_TOO_SMALL


def test_going_out_ends_the_game_at_once_and_can_turn_the_result():
    game = played("C A T s", scores=(294, 310), bag_size=0, rack_sizes=(1, 2))
    assert (game.scores, game.ending) == ((300, 310), Ending.WENT_OUT)
    result = settle(game, ("", "QR"))
    assert (result.scores, result.winner) == ((311, 299), Seat.HOST)
    further = position("r", at="F8")[1]
    assert refusal(play, game, further, EVERY_WORD).reason is Illegal.GAME_OVER
    assert refusal(pass_turn, game).reason is refusal(lose_turn, game).reason is Illegal.GAME_OVER


def test_after_six_passes_each_loses_their_own_tiles_and_gains_none():
    game, _ = position("C A T", scores=(10, 18), bag_size=0, rack_sizes=(1, 2))
    for _ in range(6):
        game = pass_turn(game)
    result = settle(game, ("Q", "AB"))
    assert (result.scores, result.adjustments, result.winner) == ((0, 14), (-10, -4), Seat.GUEST)


def test_equal_scores_after_the_adjustment_are_a_draw():
    game = played("C A T s", scores=(284, 310), bag_size=0, rack_sizes=(1, 1))
    result = settle(game, ("", "Q"))
    assert (result.scores, result.winner) == ((300, 300), None)
