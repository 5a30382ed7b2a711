import pytest

from stavrolexo.core.analysis.position import (
    Unplayable,
    check_position,
    read_action,
    read_position,
)
from stavrolexo.core.formats.cgp import BadPosition
from stavrolexo.core.formats.notation import BadNotation
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.placement import Illegal
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass

SETS = [bundled_tile_set(name) for name in ("el", "en", "en-blanks", "en-classic")]
BOARD = "15/" * 7 + "6CAT6" + "/15" * 7
CGP = f"{BOARD} AEINRST/DOG 10/-5 2"


def reason(action, *args):
    with pytest.raises(Problem) as caught:
        action(*args)
    return caught.value.reason


@pytest.mark.parametrize(
    "pasted",
    [
        CGP,
        f"\ufeff {CGP}\r\n",
        f'"{CGP}"',
        f"“{CGP}”",
        f"cgp {CGP} -lex CSW21",
        f"load cgp {CGP} lex NWL20;",
        f"{CGP};",
        CGP.replace(" ", "\xa0"),
        CGP.replace(" ", "\n"),
        CGP.replace("6CAT6/", "6CAT6/\r\n"),
        CGP.replace("15/15 ", "15/\n15 "),
        CGP.replace("AEINRST", "aeinrst"),
    ],
)
def test_a_position_is_read_however_it_was_copied(pasted):
    assert read_position(pasted, SETS).cgp == CGP


@pytest.mark.parametrize(
    ("cgp", "name"),
    [
        (CGP, "en"),
        (CGP.replace("CAT", "ΓΑΤ").replace("AEINRST/DOG", "ΑΕ/"), "el"),
        (CGP.replace("CAT", "CaT"), "en-blanks"),
        (f"{CGP} ld english;", "en-classic"),
        (f"{CGP} lex NWL20;", "en-classic"),
        (f"{CGP} lex NWL20; ld en-blanks;", "en-blanks"),
    ],
)
def test_the_tile_set_follows_from_the_position(cgp, name):
    assert read_position(cgp, SETS).view.tile_set.name == name


@pytest.mark.parametrize(
    ("cgp", "why"),
    [
        (f"{CGP}\n{CGP}", Unplayable.SEVERAL),
        ("hello", BadPosition.FIELDS),
        (CGP.replace("10/-5", "10-5"), BadPosition.SCORES),  # And not that C is no Greek letter.
        (CGP.replace("CAT", "CAΩ"), BadNotation.LETTER),
        (CGP.replace("AEINRST/DOG", "ZZZ/ZZZ"), Unplayable.TILE_COUNT),
        (CGP.replace("AEINRST", ""), Unplayable.NO_RACK),
        (CGP.replace("5 2", "5 6"), Unplayable.OVER),
    ],
)
def test_what_no_game_could_be_in_is_refused_for_its_own_reason(cgp, why):
    assert reason(lambda: check_position(read_position(cgp, SETS))) is why


def test_a_small_letter_is_a_blank_if_the_rack_has_one_for_it():
    view = read_position(f"{BOARD} S?/ 0/0 0", SETS).view
    for text, is_blank in [("8G CATs", True), ("8g ...s", True), ("8g cats", False)]:
        assert read_action(text, view, {"CATS"}).tiles[0].tile.is_blank == is_blank
    greek = read_position(f"{'15/' * 14}15 ΓΑΤΕΣ/ 0/0 0", SETS).view
    assert read_action("8h γάτες", greek, {"ΓΑΤΕΣ"}) == read_action("8H ΓΑΤΕΣ", greek, {"ΓΑΤΕΣ"})


def test_a_move_is_read_as_gcg_writes_it():
    view, words = read_position(CGP, SETS).view, {"CATS"}
    texts = "8G ...S", " 8g CATS ", "8G (CAT)S", "8g cats"
    plays = {read_action(text, view, words) for text in texts}
    assert [tile.letter for play in plays for _, tile in play.tiles] == ["S"]
    assert read_action("-", view, words) == read_action("Pass", view, words) == Pass()
    assert read_action("-ae", view, words) == Pass("AE")
    for text, why in [
        ("8G CATE", Illegal.UNKNOWN_WORD),
        ("8G CATZ", Illegal.NOT_ON_RACK),
        ("-Q", Illegal.NOT_ON_RACK),
        ("CATS", Unplayable.MOVE),
        ("", Unplayable.MOVE),
    ]:
        assert reason(read_action, text, view, words) is why
