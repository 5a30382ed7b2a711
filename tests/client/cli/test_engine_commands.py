import pytest

from tests.commands import run

EMPTY = "/".join(["15"] * 15)
CAT = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15"


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("cat\ncats\nat\nas\nνερό\n", encoding="utf-8")
    return path


def test_moves_answers_each_line_with_moves_that_score_accepts(words):
    options = ("--tiles", "en-classic", "--words", words, "--json")
    first = f"{CAT} ?A/ 0/10 0 lex X;"
    outcome = run("moves", "--top", 3, *options, stdin=f"\ufeff{first}\r\n\n{CAT} Q/ 0/0 0")
    some, none = outcome.json_lines
    assert (outcome.code, outcome.err) == (0, "")
    assert none == {"placements": 0, "best_score": 0, "score_sum": 0, "top": []}
    assert [move["score"] for move in some["top"]] == [6, 5, 5]
    assert some["best_score"] == 6
    for move in some["top"]:
        judged = run("score", first, move["square"], move["tiles"], *options).json
        assert judged == {"legal": True, "score": move["score"], "words": move["words"]}


def test_moves_reads_greek_without_being_told_and_prints_for_people(words):
    outcome = run("moves", "--words", words, "--top", 1, stdin=f"{EMPTY} ΝΕΡΟ/ 0/0 0\n")
    assert outcome.out.splitlines()[0] == "ΝΕΡΟ: 8 placements"
    assert outcome.out.splitlines()[1].split()[::2] == ["10", "ΝΕΡΟ"]


@pytest.mark.parametrize("bad", ["nonsense", "15/15 A/ 0/0 0", f"{CAT} ABCDEFGH/ 0/0 0"])
def test_a_bad_position_gets_one_error_that_names_its_line(words, bad):
    lines = f"{CAT} S/ 0/0 0\n{bad}\n"
    outcome = run("moves", "--tiles", "en", "--words", words, "--json", stdin=lines)
    assert (outcome.code, len(outcome.json_lines)) == (2, 1)
    assert outcome.err.startswith("stavrolexo: Line 2: ")
    assert outcome.err.count("\n") == 1


def test_selfplay_reports_the_agreed_keys(words):
    command = ("selfplay", "greedy", "expert", "--games", 5, "--seed", -3, "--words", words)
    result = run(*command, "--tiles", "en", "--jobs", 2, "--json").json
    assert list(result) == ["games", "wins", "draws", "mean_scores", "games_per_second"]
    assert sum(result["wins"]) + result["draws"] == result["games"] == 5
    assert f"{result['mean_scores'][1]:.1f} points a game" in run(*command, "--tiles", "en").out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("wizard", "club"), "wizard"),
        (("club", "club", "--games", "0"), "--games"),
        (("club", "club", "--jobs", "x"), "--jobs"),
        (("club", "club", "--seconds", "nan"), "--seconds"),
        (("club", "club", "--tiles", "fr"), "fr"),
    ],
)
def test_a_wrong_selfplay_call_names_the_cause(args, cause):
    outcome = run("selfplay", *args)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
