import os
import subprocess
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import TileKind, bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.study.daily import LEAD_MIN, NoPuzzle, daily_puzzle
from stavrolexo.core.study.everyday import everyday_words
from stavrolexo.core.study.plays import PlayFinder
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play
from tests.commands import STAVROLEXO, run
from tests.core.engine.plain import all_placements, random_words, tile_set
from tests.core.study.puzzle_checks import faults

SUNDAY = date(2027, 1, 3)


@pytest.mark.parametrize("seed", range(3))
def test_the_plays_found_are_those_that_the_rules_allow(seed):
    random = Random(seed)
    tiles = tile_set({"A": (30, 1), "B": (30, 4), "C": (30, 10), "?": (9, 0)})
    words = random_words(random, "ABC", 70)
    finder, board = PlayFinder(tiles, Lexicon.from_words(words, "x")), Board()
    for turn in range(7):
        rack = "".join(random.choices("ABC", k=3))
        finder.set_board(board)
        found = finder.plays(rack)
        if turn % 3 == 0:
            expected = all_placements(board, rack, tiles, words)
            assert sorted((each.tiles, each.score) for each in found) == sorted(expected.items())
        if found:
            first, *rest = random.choice(found).tiles
            blank = first._replace(tile=first.tile._replace(is_blank=True))
            board = board.with_tiles((blank, *rest))


@pytest.mark.parametrize(("offset", "name"), list(enumerate(bundled_tile_set_names())))
def test_a_puzzle_has_one_best_move_in_everyday_words(offset, name):
    """tests/benchmarks/puzzles.py does this for a year, and asks the engine too."""
    tiles, day = bundled_tile_set(name), SUNDAY - timedelta(offset)
    puzzle = daily_puzzle(tiles, day)
    assert faults(puzzle, day) == []
    finder = PlayFinder(tiles, bundled_lexicon(tiles.language))
    finder.set_board(puzzle.view.board)
    best, second, *_ = finder.plays(puzzle.view.rack)
    assert (best.tiles, best.score) == (puzzle.answer.tiles, puzzle.answer.score)
    assert best.score - second.score >= LEAD_MIN


def test_it_is_the_same_in_another_process_whatever_the_player_has_changed(tmp_path):
    args = ["puzzle", "--date", str(SUNDAY), "--tiles", "en", "--json"]
    first = run(*args)
    assert first.json.keys() == {"cgp", "answer", "score"}
    scored = run("score", first.json["cgp"], *first.json["answer"].split(), "--tiles", "en")
    assert scored.out.startswith(f"{first.json['score']} points")
    word = daily_puzzle(bundled_tile_set("en"), SUNDAY).answer.words[0].text
    assert run("words", "forbid", word).code == 0
    other = os.environ | {"PYTHONHASHSEED": "7", "LANGUAGE": "el", "TZ": "Pacific/Auckland"}
    again = subprocess.run([*STAVROLEXO, *args], env=other, capture_output=True, check=True)
    assert again.stdout.decode().splitlines() == first.out.splitlines()


def test_the_tiles_count_and_not_their_name_or_order():
    tiles = bundled_tile_set("el")
    puzzle = daily_puzzle(tiles, SUNDAY)
    renamed = daily_puzzle(replace(tiles, name="mine", kinds=tiles.kinds[::-1]), SUNDAY)
    assert (renamed.view.board, renamed.answer) == (puzzle.view.board, puzzle.answer)
    assert daily_puzzle(tiles, SUNDAY + timedelta(7)).view.board != puzzle.view.board


def test_too_few_tiles_give_a_clear_error():
    few = replace(bundled_tile_set("en"), vowels="A", kinds=(TileKind("A", 14, 1),))
    with pytest.raises(Problem) as caught:
        daily_puzzle(few, SUNDAY)
    assert caught.value.reason is NoPuzzle.FOR_TILES


@pytest.mark.parametrize("text", ["2027-02-30", "03/01/2027", "soon", ""])
def test_a_bad_date_is_a_wrong_call(text):
    outcome = run("puzzle", "--date", text, "--json")
    assert (outcome.code, outcome.out, "is not a date" in outcome.err) == (2, "", True)


@pytest.mark.parametrize(
    ("language", "kept", "grim"), [("en", "GRAPE", "MURDERED"), ("el", "ΝΕΡΟ", "ΚΑΡΚΙΝΟΣ")]
)
def test_everyday_words_are_neither_offensive_nor_grim(language, kept, grim):
    words = everyday_words(language)
    assert (kept in words, grim in words, grim in bundled_lexicon(language)) == (True, False, True)
    assert not [word for word in words if word in do_not_play(language)]
