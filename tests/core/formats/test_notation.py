import pytest

from stavrolexo.core.formats.cgp import BadPosition, format_cgp, parse_cgp
from stavrolexo.core.formats.notation import BadNotation, format_move, parse_move, parse_start
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Direction, Square
from stavrolexo.core.rules.placement import Illegal
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import View
from tests.core.boards import played, position

CLASSIC = bundled_tile_set("en-classic")
CAT = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 AEIRSTX/ 0/10 0"


def reason_of(parse, *args):
    with pytest.raises(Problem) as caught:
        parse(*args)
    return caught.value.reason


@pytest.mark.parametrize(
    ("text", "square", "direction"),
    [
        ("8G", Square(7, 6), Direction.ACROSS),
        ("G8", Square(7, 6), Direction.DOWN),
        ("15o", Square(14, 14), Direction.ACROSS),
        ("Η8", Square(7, 7), Direction.DOWN),  # A Greek eta.
    ],
)
def test_the_row_comes_first_across_and_the_column_first_down(text, square, direction):
    assert parse_start(text) == (square, direction)


@pytest.mark.parametrize("text", ["", "8", "G", "0A", "16A", "P8", "8G8", "８G", "8G\n"])
def test_what_is_not_a_square_is_refused(text):
    assert reason_of(parse_start, text) is BadNotation.SQUARE


@pytest.mark.parametrize(("start", "word"), [("8G", "...S"), ("8G", "CATS"), ("8J", "S")])
def test_a_tile_on_the_board_is_a_dot_or_is_spelled_out(start, word):
    game, tiles = position("C A T s")
    assert parse_move(game.board, start, word, CLASSIC) == tiles


def test_a_small_letter_is_a_blank():
    game, tiles = position("φ ω σ*", tiles="el-blanks")
    assert parse_move(game.board, "8G", "ΦΩς", game.tile_set) == tiles
    assert format_move(played("C A T s*").turns[0].move) == ("8G", "...s")
    assert reason_of(parse_move, game.board, "8G", "Φως", bundled_tile_set("el")) is (
        BadNotation.NO_BLANKS
    )


@pytest.mark.parametrize(
    ("start", "word", "reason"),
    [
        ("8G", "COTS", Illegal.OCCUPIED),
        ("8G", "....", Illegal.NO_TILE_THERE),
        ("8N", "DOG", Illegal.OFF_BOARD),
        ("8J", "Σ", BadNotation.LETTER),
        ("8J", "?", BadNotation.LETTER),
    ],
)
def test_a_move_that_does_not_fit_the_board_is_refused(start, word, reason):
    assert reason_of(parse_move, position("C A T")[0].board, start, word, CLASSIC) is reason


@pytest.mark.parametrize("line", [CAT, f"\ufeff  {CAT}\r\n", f"{CAT} lex NWL23; ld english;"])
def test_cgp_gives_the_board_the_movers_rack_and_the_scores(line):
    view = parse_cgp(line, CLASSIC)
    assert view == View(CLASSIC, position("C A T")[0].board, "AEIRSTX", 0, 10, 0)
    assert format_cgp(view) == CAT


def test_cgp_keeps_blanks_both_racks_and_scores_below_zero():
    view = View(CLASSIC, position("O* O o", at="A15")[0].board, "?Q", -4, 12, 3)
    assert format_cgp(view, "AB") == "15/" * 14 + "oO13 ?Q/AB -4/12 3"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (" 0/10 0", "", BadPosition.FIELDS),
        ("6CAT6/15", "6CAT6", BadPosition.ROWS),
        ("6CAT6", "6CAT7", BadPosition.WIDTH),
        ("6CAT6", "9" * 500, BadPosition.WIDTH),
        ("CAT", "CΛT", BadNotation.LETTER),
        ("AEIRSTX/", "AEIRSTX", BadPosition.RACKS),
        ("AEIRSTX/", "AEIRSTXY/", BadPosition.RACKS),
        ("AEIRSTX/", "AEIRSTﬃ/", BadNotation.LETTER),
        ("0/10", "0-10", BadPosition.SCORES),
        ("10 0", "10 x", BadPosition.IDLE_TURNS),
    ],
)
def test_a_wrong_cgp_is_refused_with_its_cause(old, new, reason):
    assert reason_of(parse_cgp, CAT.replace(old, new), CLASSIC) is reason
