import pytest

from tests.commands import run

EMPTY = "/".join(["15"] * 15)
CAT = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15"


def score(board, rack, square, word, *options):
    return run("score", f"{board} {rack}/ 0/0 0", square, word, "--json", *options)


@pytest.mark.parametrize(
    ("board", "rack", "square", "word", "points", "words"),
    [
        (EMPTY, "EIQTU", "8D", "QUITE", 48, ["QUITE"]),
        (EMPTY, "EI?TU", "8D", "qUITE", 8, ["QUITE"]),
        (EMPTY, "", "H8", "CAT", 10, ["CAT"]),
        (CAT, "AEIRSTX", "8G", "...S", 6, ["CATS"]),
        (CAT, "AEIRSTX", "8G", "CATS", 6, ["CATS"]),
        (CAT, "AEINRST", "J2", "RETAINS", 67, ["RETAINS", "CATS"]),
    ],
)
def test_a_legal_move_gives_its_score_and_words(board, rack, square, word, points, words):
    outcome = score(board, rack, square, word, "--tiles", "en-classic")
    assert (outcome.code, outcome.json) == (0, {"legal": True, "score": points, "words": words})


@pytest.mark.parametrize(
    ("board", "square", "word", "reason"),
    [
        (EMPTY, "8H", "A", "too_short"),
        (EMPTY, "1A", "SAT", "off_centre"),
        (CAT, "9J", "AS", "unconnected"),
        (CAT, "8G", "...X", "unknown_word"),
        (CAT, "8G", "...SUP", "not_on_rack"),
        (CAT, "8G", "...s", "not_on_rack"),
        (CAT, "8G", "CAT", "no_tiles"),
        (CAT, "8G", "SATE", "occupied"),
        (CAT, "8N", "SAT", "off_board"),
    ],
)
def test_an_illegal_move_gives_its_reason_and_exit_code_1(board, square, word, reason):
    outcome = score(board, "AEIRSTX", square, word, "--tiles", "en-classic")
    assert (outcome.code, outcome.json["legal"], outcome.json["reason"]) == (1, False, reason)


def test_greek_letters_choose_the_greek_tiles():
    assert score(EMPTY, "ΝΕΡΟ", "8G", "ΝΕΡΟ").json == {
        "legal": True,
        "score": 10,
        "words": ["ΝΕΡΟ"],
    }


def test_tiles_and_words_may_be_files(tmp_path):
    tiles, words = tmp_path / "mine.toml", tmp_path / "mine.txt"
    tiles.write_text('name = "z"\nlanguage = "en"\n[tiles]\nZ = { count = 20, value = 7 }\n')
    words.write_text("zz\n")
    assert score(EMPTY, "ZZ", "8G", "ZZ", "--tiles", tiles, "--words", words).json["score"] == 28


def test_people_get_a_sentence():
    assert run("score", f"{CAT} S/ 0/0 0", "8J", "S").out == "5 points: CATS 5\n"
    assert run("score", f"{CAT} X/ 0/0 0", "8J", "X").out == "CATX is not in the word list.\n"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("15/15", "S", "8J", "S"), "15 rows"),
        ((CAT, "S", "8Z", "S"), "8Z"),
        ((CAT, "S", "8J", "7"), "“7”"),
        ((CAT, "S", "8J", "S", "--tiles", "klingon"), "en-classic"),
        ((CAT, "S", "8J", "S", "--tiles", "absent.toml"), "absent.toml"),
        ((CAT, "S", "8J", "S", "--words", "absent.txt"), "absent.txt"),
    ],
)
def test_a_wrong_call_is_one_line_and_exit_code_2(args, cause):
    outcome = score(*args)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
