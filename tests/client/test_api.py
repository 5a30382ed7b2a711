"""The declared API, and the page that describes it."""

import doctest
import re
import shutil

import pytest

from stavrolexo.client import api
from tests.needs import ROOT
from tests.test_first_release import EXCHANGE, FINISHED

PAGE = ROOT / "docs" / "api.md"
EMPTY = "/".join(["15"] * 15)


def test_the_examples_on_the_page_run(home, tmp_path, monkeypatch):
    shutil.copy(
        shutil.copytree(EXCHANGE.folder / "home", home) / FINISHED, tmp_path / "game.stavrolexo"
    )
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 15) == (0, True)


def test_the_page_names_everything_that_is_exported():
    assert set(api.__all__) <= set(re.findall(r"`(\w+)`", PAGE.read_text(encoding="utf-8")))


def test_every_move_is_listed_and_reads_back_with_its_score(tmp_path):
    (tmp_path / "few.txt").write_text("at\ncat\n")
    tiles = api.load_tiles("en-classic")
    words = api.load_words(tiles, tmp_path / "few.txt")
    engine, view = api.Engine(tiles, words), api.parse_cgp(f"{EMPTY} ACT/ 0/0 0", tiles)
    moves = engine.moves(view)
    assert len(moves) == 2 * (2 + 3)
    assert (len(engine.moves(view, 3)), engine.moves(view, 0)) == (3, ())
    for move in moves:
        again = api.parse_move(view, api.format_move(view, move.action))
        assert api.score(view, again, words).score == move.score
    stuck = api.parse_cgp(f"{EMPTY} QZ/ 0/0 0", tiles)
    assert engine.moves(stuck) == ()
    assert api.format_move(stuck, engine.choose(stuck, "greedy")) == "-QZ"


@pytest.mark.parametrize("text", ["", "8G", "CAT", "8G CAT DOG", "8G DOG"])
def test_a_bad_move_is_a_problem_with_a_sentence(text):
    tiles = api.load_tiles("en")
    view = api.parse_cgp(f"{EMPTY} ACT/ 0/0 0", tiles)
    with pytest.raises(api.Problem) as caught:
        api.score(view, api.parse_move(view, text), api.load_words(tiles))
    assert api.explain(caught.value) != api.explain(caught.value, "el")
