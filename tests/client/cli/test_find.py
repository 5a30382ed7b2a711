import pytest

from tests.commands import run


def found(*args):
    outcome = run("find", *args, "--json")
    assert (outcome.code, outcome.err) == (0, "")
    assert all(line.keys() == {"word"} for line in outcome.json_lines)
    return [line["word"] for line in outcome.json_lines]


@pytest.fixture
def few_words(tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("at\ncat\nact\ncats\ncut\nscat\n")
    return path


def test_a_blank_counts_even_with_tiles_that_have_none():
    words = found("--rack", "SATINE?", "--tiles", "en")
    assert {"AUNTIES", "INSTEAD", "RETAINS"} <= set(words)
    assert {len(word) for word in words} == {7}


def test_racks_and_patterns_on_a_list_of_ones_own(few_words):
    assert found("--rack", "tac", "--words", few_words) == ["ACT", "CAT"]
    assert found("--rack", "tacz", "--shorter", "--words", few_words) == ["ACT", "CAT", "AT"]
    assert found("--pattern", "c?t*", "--words", few_words) == ["CAT", "CATS", "CUT"]
    assert found("--pattern", "z*", "--words", few_words) == []


@pytest.mark.parametrize("typed", ["γάτες", "ΓATEΣ", "σετάγ", "γάτε;", "γάτε\u037e"])
def test_greek_is_found_however_it_is_typed_and_whatever_the_usual_tiles(typed):
    assert "ΓΑΤΕΣ" in found("--rack", typed)


def test_the_players_own_words_count():
    run("words", "allow", "zzyzx")
    assert found("--pattern", "ZZY*X") == ["ZZYZX"]


def test_people_see_hooks_and_meanings(few_words):
    lines = run("find", "--rack", "cat", "--words", few_words).out.splitlines()
    assert lines[0] == "2 words"
    assert lines[2].startswith("s CAT s  (n.) ")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "--rack"),
        (["--rack", "A", "--pattern", "A"], "not allowed"),
        (["--pattern", "A*", "--shorter"], "goes with --rack"),
        (["--rack", ""], "at least one letter"),
        (["--rack", "CA7"], "“7”"),
        (["--rack", "CA*"], "pattern"),
        (["--rack", "SATINE", "--tiles", "el"], "“S”"),
    ],
)
def test_a_wrong_call_is_one_clear_line(args, cause):
    outcome = run("find", *args)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
