"""The rules that we chose where the published ones are silent."""

import pytest

from stavrolexo.core.rules.board import SQUARES, Laid, Square, Tile, premium_at
from stavrolexo.core.rules.game import Ending, Seat, lose_turn, pass_turn, play
from stavrolexo.core.rules.placement import Illegal, take
from stavrolexo.core.rules.result import Result, resignation, settle
from tests.core.boards import EVERY_WORD, played, position, refusal, scored, square

QUARTER = """
    3L .  .  2C .  .  .  3L
    .  2L .  .  .  3C .  .
    .  .  2L .  .  .  2C .
    2C .  .  2L .  .  .  2C
    .  .  .  .  2L .  .  .
    .  3C .  .  .  3C .  .
    .  .  2C .  .  .  2C .
    3L .  .  2C .  .  .  2L
"""


def passes(game, count):
    for _ in range(count):
        game = pass_turn(game)
    return game


def test_the_premium_squares_are_one_quarter_mirrored_both_ways():
    quarter = [line.split() for line in QUARTER.strip().splitlines()]
    for row, column in SQUARES:
        expected = quarter[min(row, 14 - row)][min(column, 14 - column)]
        assert premium_at(Square(row, column)) == expected


def test_a_word_has_at_least_two_letters():
    assert refusal(played, "a", at="H8").reason is Illegal.TOO_SHORT
    assert scored("a t", at="H8") == {"AT": 4}


def test_a_word_has_no_gap():
    error = refusal(played, "c a . . t")
    assert (error.reason, error.squares) == (Illegal.GAP, (square("I8"), square("J8")))
    assert list(scored("c A t")) == ["CAT"]


def test_two_word_premiums_multiply():
    assert scored("r e t A i n s", at="E5") == {"RETAINS": 7 * 2 * 2}
    assert scored("n o t A T i o n", at="A1") == {"NOTATION": 8 * 3 * 3}


def test_a_lost_turn_replaces_nothing():
    game, _ = position("C A T")
    after = lose_turn(game)
    assert (after.board, after.bag_size, after.rack_sizes) == (game.board, game.bag_size, (7, 7))
    assert (after.turns[-1].replaced, after.turns[-1].drawn) == (0, 0)


def test_the_game_ends_when_the_bag_is_empty_and_a_player_has_no_tiles():
    assert played("c a t", bag_size=0, rack_sizes=(3, 7)).ending is Ending.WENT_OUT
    assert played("c a t", bag_size=0, rack_sizes=(4, 7)).ending is None
    assert played("r e t a i n s", bag_size=1).ending is None


def test_the_game_ends_after_six_turns_in_a_row_that_lay_no_tile():
    five = lose_turn(pass_turn(passes(position()[0], 3), 7))
    assert five.ending is None
    assert lose_turn(five).ending is pass_turn(five).ending is Ending.IDLE


def test_laying_tiles_restarts_the_count_even_if_they_score_nothing():
    game = played("a* t*", idle_turns=5)
    assert game.scores == (0, 0)
    assert passes(game, 5).ending is None


def test_a_turn_that_ends_the_game_draws_nothing():
    last = pass_turn(position(idle_turns=5)[0], 4).turns[-1]
    assert (last.replaced, last.drawn) == (0, 0)


@pytest.mark.parametrize("seat", Seat)
def test_a_player_who_went_out_gains_what_the_other_loses(seat):
    game = played("c a t", on_turn=seat, bag_size=0, rack_sizes=seat.pair(3, 2))
    expected = Result(Ending.WENT_OUT, seat.pair(18, -8), seat.pair(8, -8), seat)
    assert settle(game, seat.pair("", "?X")) == expected


@pytest.mark.parametrize("seat", Seat)
def test_a_resignation_makes_no_adjustment_and_loses_even_when_ahead(seat):
    game, _ = position(scores=seat.pair(200, 50))
    assert resignation(game, {seat}) == Result(Ending.RESIGNED, game.scores, (0, 0), seat.other)


def test_two_resignations_are_a_draw():
    assert resignation(position(scores=(9, 1))[0], set(Seat)).winner is None


def test_greek_is_scored_by_its_own_values():
    assert scored("ψ α ρ ι", tiles="el") == {"ΨΑΡΙ": (10 + 1 + 2 + 1) * 2}


def test_a_blank_scores_nothing_on_later_turns_too():
    assert scored("Z* O O s") == {"ZOOS": 3}


def test_a_blank_still_takes_a_word_premium():
    assert scored("x i*") == {"XI": 16}


@pytest.mark.parametrize(
    ("drawing", "details", "reason"),
    [
        ("C A T", {}, Illegal.NO_TILES),
        ("n o t a t i o n", {}, Illegal.TOO_MANY_TILES),
        ("c a t", {"rack_sizes": (2, 7), "bag_size": 0}, Illegal.TOO_MANY_TILES),
        ("λ α", {}, Illegal.NOT_IN_SET),
        ("a t*", {"tiles": "en"}, Illegal.NOT_IN_SET),
    ],
)
def test_impossible_tiles_are_refused(drawing, details, reason):
    assert refusal(played, drawing, **details).reason is reason


@pytest.mark.parametrize("names", [("H8",), ("J8", "J8")])
def test_a_square_holds_one_tile(names):
    tiles = tuple(Laid(square(name), Tile("S")) for name in names)
    assert refusal(play, position("C A T")[0], tiles, EVERY_WORD).reason is Illegal.OCCUPIED


def test_a_word_does_not_wrap_round_the_edge():
    both_edges = """
        . . . . . . . . . . . . . A t
        O N . . . . . . . . . . . . .
    """
    assert list(scored(both_edges, at="A8")) == ["AT"]


def test_a_tile_leaves_the_rack_once():
    assert take("AAB?", "A?") == "AB"
    assert refusal(take, "AB?", "AA").reason is Illegal.NOT_ON_RACK


def test_no_more_tiles_are_replaced_than_the_rack_holds():
    assert refusal(pass_turn, position()[0], 8).reason is Illegal.TOO_MANY_TILES


def test_a_tile_is_part_of_a_word_each_way_and_an_empty_square_of_none():
    game, _ = position("""
        C A T
        . . O
    """)
    assert game.board.words_through(square("I8")) == ["CAT", "TO"]
    assert game.board.words_through(square("G8")) == ["CAT"]
    assert game.board.words_through(square("J8")) == []
