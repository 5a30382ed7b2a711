"""A file reads the same for `words add`, for `--words` and in the window, or changes nothing."""

import pytest

from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.window.screens.settings.scene import SettingsScene
from stavrolexo.client.window.screens.settings.word_import import JobDialog
from stavrolexo.client.words.wordlists import installed_names, open_words
from tests.client.window.driver import driving
from tests.commands import run

UNCLEAR = b"animal,cat\nanimal,dog\ndrink,water\n"


def saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return tmp_path / name


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.csv", b"Category,Word\r\nanimal,cat\r\nanimal,dog\r\ndrink,water\r\n", "CAT DOG WATER"),
        ("a.CSV", "λέξη\r\nγάτα\r\nσκύλος\r\n".encode("utf-8-sig"), "ΓΑΤΑ ΣΚΥΛΟΣ"),
        ("a.txt", "γάτα\rσκύλος\rνερό\rψωμί\r".encode("mac-greek"), "ΓΑΤΑ ΝΕΡΟ ΣΚΥΛΟΣ ΨΩΜΙ"),
    ],
)
def test_a_file_gives_the_same_words_imported_or_not(tmp_path, name, data, words):
    path = saved(tmp_path, name, data)
    assert run("words", "add", path).code == 0
    assert list(open_words("a")) == list(open_words(str(path))) == words.split()


def test_the_report_shows_the_first_words_and_the_heading(tmp_path):
    path = saved(tmp_path, "a.csv", "Λέξη\nσκύλος\nγάτα\n".encode())
    report = run("words", "add", path).out
    assert "The first words: ΣΚΥΛΟΣ, ΓΑΤΑ." in report
    assert "Skipped a heading (line 1 “Λέξη”)" in report
    assert run("words", "add", path, "--json").json["headings"] == 1


@pytest.mark.parametrize(
    ("data", "cure"),
    [(UNCLEAR, "--column"), (b"Key=1\n" + b"+yJYAAGM=\n" * 9, "one to a line")],
)
def test_a_doubtful_file_is_refused_either_way_with_its_cure(tmp_path, data, cure):
    path = saved(tmp_path, "a.txt", data)
    for outcome in run("words", "add", path), run("check", "cat", "--words", path):
        assert (outcome.code, outcome.out) == (2, "")
        assert cure in outcome.err
    assert installed_names() == []


def test_the_column_can_be_named(tmp_path):
    assert run("words", "add", saved(tmp_path, "a.txt", UNCLEAR), "--column", "2").code == 0
    assert list(open_words("a")) == ["CAT", "DOG", "WATER"]


def test_letters_that_the_tiles_lack_are_reported_with_the_encoding(tmp_path):
    path = saved(tmp_path, "a.txt", "γάτα\nσκύλος\nνερό\n".encode("cp1253"))
    outcome = run("check", "cat", "--tiles", "en", "--words", path)
    assert outcome.code == 2
    assert "read as WINDOWS-1253" in outcome.err


@pytest.mark.parametrize(("answer", "kept"), [("Keep it", ["a"]), ("Cancel", [])])
def test_the_window_asks_for_the_column_and_shows_the_words_before_it_keeps_them(
    tmp_path, answer, kept
):
    with driving(SettingsScene) as d:
        d.drop(saved(tmp_path, "a.txt", UNCLEAR))
        for click in ("Import", "Column 2: cat, dog, water"):
            d.click(click)
            d.wait_until(lambda: not isinstance(d.scene, JobDialog))
            assert d.layout_faults() == []
        assert "CAT, DOG, WATER" in d.text
        assert installed_names() == []
        d.click(answer)
    assert installed_names() == kept
    assert load_settings()[0].words == "".join(kept)
