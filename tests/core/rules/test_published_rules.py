"""One test, or a few, for each published rule that the rules engine decides."""

import pytest

from stavrolexo.core.rules.board import SQUARES, Square
from stavrolexo.core.rules.game import (
    TURN_SECONDS,
    Seat,
    TurnKind,
    lose_turn,
    new_game,
    pass_turn,
    play,
)
from stavrolexo.core.rules.placement import Illegal
from stavrolexo.core.rules.tiles import bundled_tile_set
from tests.core.boards import EVERY_WORD, played, position, refusal, scored, square


def test_the_board_is_fifteen_by_fifteen():
    assert len(SQUARES) == 225
    assert scored("A t", at="N15") == {"AT": 6}
    assert refusal(played, "A t e", at="N15").reason is Illegal.OFF_BOARD
    assert not any(Square(*each).on_board for each in [(-1, 0), (0, -1), (15, 0), (0, 15)])


@pytest.mark.parametrize("start", ["F8", "G8", "H8"])
def test_the_first_word_covers_the_centre_square(start):
    assert scored("c a t", at=start) == {"CAT": 10}


@pytest.mark.parametrize("start", ["E8", "I8", "G7"])
def test_a_first_word_beside_the_centre_is_refused(start):
    error = refusal(played, "c a t", at=start)
    assert (error.reason, error.squares) == (Illegal.OFF_CENTRE, (square("H8"),))


@pytest.mark.parametrize("name", ["el", "en"])
def test_there_are_104_tiles_and_each_player_is_dealt_seven(name):
    game = new_game(bundled_tile_set(name), Seat.HOST)
    assert (game.rack_sizes, game.bag_size) == ((7, 7), 104 - 14)


@pytest.mark.parametrize(("bag", "rack", "bag_after"), [(9, 7, 6), (3, 7, 0), (2, 6, 0), (0, 4, 0)])
def test_a_rack_is_refilled_to_seven_while_the_bag_lasts(bag, rack, bag_after):
    game = played("c a t", bag_size=bag)
    assert (game.rack_sizes, game.bag_size) == ((rack, 7), bag_after)


@pytest.mark.parametrize("name", ["el", "en"])
def test_every_letter_is_worth_1_2_4_8_or_10(name):
    assert set(bundled_tile_set(name).values.values()) == {1, 2, 4, 8, 10}


def test_two_players_alternate():
    game = lose_turn(pass_turn(pass_turn(played("c a t"), 2)))
    assert [turn.seat for turn in game.turns] == [Seat.HOST, Seat.GUEST] * 2
    assert game.on_turn is Seat.HOST


def test_when_two_minutes_run_out_the_player_loses_the_turn_not_the_game():
    game = lose_turn(position("C A T", scores=(10, 4))[0])
    assert TURN_SECONDS == 120
    assert (game.ending, game.on_turn, game.scores) == (None, Seat.GUEST, (10, 4))
    assert game.turns[-1].kind is TurnKind.TIMEOUT


def test_all_new_tiles_lie_in_one_row_or_one_column():
    bent = """
        C A T s
        . . o .
    """
    column = """
        C A T
        . . o
        . . p
    """
    assert refusal(played, bent).reason is Illegal.NOT_IN_LINE
    assert list(scored(column)) == ["TOP"]


def test_the_word_touches_a_word_already_on_the_board():
    by_a_corner = """
        C A T . .
        . . . t o
    """
    by_a_side = """
        C A T .
        . . o n
    """
    assert refusal(played, by_a_corner).reason is Illegal.UNCONNECTED
    assert list(scored(by_a_side)) == ["ON", "TO"]


def test_extending_a_word_is_allowed():
    assert scored("C A T s") == {"CATS": 6}
    assert scored("s C A T s", at="F8") == {"SCATS": 7}


def test_every_word_formed_must_be_valid():
    game, tiles = position("""
        C A T .
        . t o p
    """)
    assert play(game, tiles, {"TOP", "AT", "TO"}).on_turn is Seat.GUEST
    assert refusal(play, game, tiles, {"TOP", "AT"}).words == ("TO",)
    assert refusal(play, game, tiles, {"AT", "TO"}).words == ("TOP",)


def test_a_bad_word_or_placement_gets_a_message_that_says_which():
    bad_word = refusal(play, *position("c t a"), {"CAT"})
    assert (bad_word.reason, bad_word.words) == (Illegal.UNKNOWN_WORD, ("CTA",))
    assert bad_word.squares == (square("G8"), square("H8"), square("I8"))
    bad_place = refusal(play, *position("c a t", at="A1"), {"CAT"})
    assert (bad_place.reason, bad_place.words) == (Illegal.OFF_CENTRE, ())


def test_after_a_mistake_the_player_tries_again_with_no_penalty():
    game, wrong = position("c t a")
    refusal(play, game, wrong, {"CAT"})
    after = play(game, position("c a t")[1], {"CAT"})
    assert (after.scores, len(after.turns), after.idle_turns) == ((10, 0), 1, 0)


@pytest.mark.parametrize("count", range(8))
def test_pass_ends_the_turn_and_replaces_any_number_of_tiles(count):
    game, _ = position("C A T")
    after = pass_turn(game, count)
    assert (after.on_turn, after.turns[-1].replaced) == (Seat.GUEST, count)
    assert (after.bag_size, after.rack_sizes, after.scores) == (game.bag_size, (7, 7), (0, 0))


@pytest.mark.parametrize("bag", range(7))
def test_the_bag_must_hold_as_many_tiles_as_are_replaced_with_no_seven_tile_minimum(bag):
    game, _ = position("C A T", bag_size=bag)
    assert pass_turn(game, bag).bag_size == bag
    assert refusal(pass_turn, game, bag + 1).reason is Illegal.BAG_TOO_SMALL


@pytest.mark.parametrize(
    ("start", "score"),
    [
        pytest.param("D1", 2 * 8 + 1, id="2C doubles a letter"),
        pytest.param("F2", 3 * 8 + 1, id="3C triples a letter"),
        pytest.param("B2", 2 * (8 + 1), id="2L doubles the word"),
        pytest.param("A1", 3 * (8 + 1), id="3L triples the word"),
        pytest.param("B1", 8 + 1, id="a plain square does neither"),
    ],
)
def test_premiums(start, score):
    assert scored("x I", at=start) == {"XI": score}


def test_the_score_is_the_sum_of_the_letters_of_every_word_formed():
    no_premium_covered = """
        . . . H E
        . . . . x
    """
    assert scored(no_premium_covered, at="D8") == {"EX": 9}
    three_words = """
        H E
        a x
    """
    assert played(three_words, at="E8").scores == (9 + 5 + 9, 0)


def test_a_premium_counts_only_on_the_turn_it_is_covered():
    assert scored("c a t") == {"CAT": 10}
    assert scored("C A T s") == {"CATS": 6}


def test_a_premium_counts_for_each_word_through_it():
    corner = """
        . A
        O x
    """
    assert scored(corner, at="E5") == {"OX": 25, "AX": 25}  # X is on 3C.
    assert scored(corner, at="D4") == {"OX": 18, "AX": 18}  # X is on 2L.


def test_all_seven_tiles_in_one_move_add_fifty_after_the_multipliers():
    assert played("r e t a i n s", at="E8").scores == (7 * 2 + 50, 0)


def test_a_seven_letter_word_from_six_tiles_earns_no_bonus():
    game, tiles = position("r e t A i n s", at="E8")
    assert play(game, tiles, EVERY_WORD).scores == (7, 0)
