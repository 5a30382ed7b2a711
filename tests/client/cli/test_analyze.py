"""`analyze` where static equity is wrong, and on one position."""

import pytest

from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.formats.gcg.reader import parse_gcg
from tests.client.cli.test_game_commands import refused
from tests.client.endings import ENDGAME, PART_RACK, SIXTH_PASS
from tests.commands import run

OPENING = "15/" * 14 + "15 AEINRST/ 0/0 0"


@pytest.fixture
def analyse(tmp_path):
    def analyse(game, *args):
        (tmp_path / "game.gcg").write_text(game)
        return run("analyze", tmp_path / "game.gcg", *args)

    return analyse


@pytest.fixture
def few_words(tmp_path):
    (tmp_path / "few.txt").write_text("rat\nrats\nretains\nerasion\ntar\nat\n")
    return "--words", tmp_path / "few.txt"


def test_staying_in_can_beat_going_out(analyse):
    early, *_, last = analyse(ENDGAME, "--json").json["turns"]
    assert (last["exact"], last["cost"], last["played"]["equity"]) == (True, 0, 30)
    assert max(move["equity"] for move in last["best"] if not move["leave"]) == 19
    assert last["played"]["line"] == ["4L IN", "12A .I.T"]
    assert not early["exact"] and 0 < early["played"]["win"] < 1

    cgp = format_cgp(parse_gcg(ENDGAME.encode()).positions[-2].view(1))
    found = run(
        "analyze", "--position", cgp, "--tiles", "en-classic", "--move", "D2 TEWIT", "--json"
    ).json
    assert (found["tiles"], found["exact"], found["cost"]) == ("en-classic", True, 11)
    assert (found["best"][0]["move"], found["played"]["win"]) == ("5K ET", 1)


@pytest.mark.parametrize("seconds", [0, 0.1])
def test_the_pass_that_wins_for_certain_is_no_mistake(analyse, few_words, seconds):
    last = analyse(SIXTH_PASS, *few_words, "--seconds", seconds, "--json").json["turns"][-1]
    assert (last["cost"], last["played"]["win"], last["best"][0]["move"]) == (0, 1, "-")
    assert (last["mistake"], last["missed_seven_tiles"]) == (False, None)


def test_the_known_part_of_a_last_rack_does_not_go_out(analyse, tmp_path):
    (tmp_path / "few.txt").write_text("caeoma\ncomae\ncoma\n")
    last = analyse(PART_RACK, "--words", tmp_path / "few.txt", "--json", "--top", 1).json["turns"][
        -1
    ]
    assert (last["rack"], last["rack_size"], last["whole_rack"]) == ("CAEA", 5, False)
    assert all(move["equity"] <= move["score"] for move in (last["played"], *last["best"]))
    assert (last["exact"], len(last["best"]), last["played"]["win"]) == (False, 1, None)


def test_a_withdrawn_word_is_said_to_be_challenged_off(analyse, few_words):
    game = ">a: AEINRST 8G TIR +6 6\n>a: AEINRST -- -6 0\n"
    shown = analyse(game, *few_words).out
    assert "8G TIR, challenged off" in shown and "TIR was challenged off the board" in shown
    assert "Pass" not in shown
    [turn] = analyse(game, *few_words, "--json").json["turns"]
    assert (turn["challenged_off"], turn["played"]["move"]) == ("8G TIR", "-")


def test_one_position_is_judged_with_or_without_a_move(few_words):
    call = ("analyze", "--position", OPENING, "--tiles", "en-classic", *few_words)
    found = run(*call, "--json").json
    assert (found["exact"], found["played"], found["cost"]) == (False, None, None)
    assert {"move", "score", "leave", "equity", "win"} <= found["best"][0].keys()
    assert found["best"][0]["move"].endswith("RETAINS") and found["best"][0]["win"] > 0.5
    found = run(*call, "--move=-RT", "--seconds", 1, "--json").json
    assert (found["played"]["leave"], found["mistake"]) == ("AEINS", True)
    assert "Unseen tiles: AAAAAAAABB" in run(*call, "--move", "8G RAT").out


def test_a_wrong_call_or_position_is_one_line(few_words):
    position = ("analyze", *few_words, "--position")
    assert "either a FILE or --position" in refused("analyze")
    assert "either a FILE or --position" in refused(*position, OPENING, "game.gcg")
    assert "goes with --position" in refused("analyze", "game.gcg", "--move", "8G RAT")
    assert "four parts" in refused(*position, "")
    assert "too many “Q”" in refused(*position, OPENING.replace("AEINRST", "QQQQQQQ"))
    assert "TIN is not in the word list" in refused(*position, OPENING, "--move", "8G TIN")
    assert "--seconds" in refused(*position, OPENING, "--seconds", "nan")
