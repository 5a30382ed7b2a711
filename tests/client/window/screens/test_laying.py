"""Wherever tiles are laid outside a game, the keys are those of a game."""

import pytest

from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.study import daily
from stavrolexo.client.window.screens.review import analyst
from stavrolexo.client.window.screens.review.position import PositionScene
from stavrolexo.client.window.screens.review.scene import ReviewScene
from stavrolexo.client.window.screens.study.daily import DailyScene
from stavrolexo.client.window.toolkit.widgets import TextView
from stavrolexo.core.analysis.position import Position
from stavrolexo.core.study.daily import Puzzle
from tests.client.study.samples import EXERCISES
from tests.client.window.driver import driving
from tests.client.window.tours import Guesser
from tests.core.boards import square

EXERCISE = EXERCISES["en"]


def puzzle(d, _folder):
    d.app.push(DailyScene(d.app))
    d.wait_until(lambda: d.scene.exercise)


def position(d, _folder):
    d.app.push(PositionScene(d.app, Position(EXERCISE.view)))
    d.wait_until(lambda: d.scene.turn)


def retry(d, folder):
    (folder / "game.gcg").write_text(">anna: TSRNIEA 8G RAT +6 6\n")
    d.app.push(ReviewScene(d.app, open_game(folder / "game.gcg")))
    d.wait_until(lambda: not d.scene.analyst.is_working)
    d.key("ctrl+t")


@pytest.fixture
def d(monkeypatch):
    monkeypatch.setattr(analyst, "Coach", Guesser)
    monkeypatch.setattr(
        daily, "daily_puzzle", lambda *_: Puzzle(EXERCISE.view, EXERCISE.answers[0])
    )
    with driving() as window:
        yield window


def rack(d):
    return [piece.letter for piece in d.scene.board_input.draft.slots if piece]


@pytest.mark.parametrize("screen", [puzzle, position, retry])
def test_the_rack_is_shuffled_and_sorted_and_typing_always_reaches_the_board(d, screen, tmp_path):
    screen(d, tmp_path)
    board = d.scene.board_input
    d.key("ctrl+s", "ctrl+s", "ctrl+o")
    assert rack(d) == sorted(rack(d))
    orders = set()
    for _ in range(4):
        d.key("ctrl+s")
        orders.add(tuple(rack(d)))
    assert len(orders) > 1
    d.click(next(each for each in d.scene.widgets if isinstance(each, TextView)))
    assert d.scene.focus is board
    d.click(board.grid.cell(square("A1")))
    d.key("shift+tab")
    d.type("s")
    assert len(board.draft.laid) == 1 and d.scene.focus is board


def test_the_puzzle_gives_its_three_hints_by_key(d, tmp_path):
    puzzle(d, tmp_path)
    d.key("ctrl+i")
    assert "It lays 5 tiles" in d.text
    d.key(*["ctrl+i"] * 4)
    assert d.scene.attempt.hints == 3


def test_a_position_is_played_on_from_by_key(d, tmp_path):
    position(d, tmp_path)
    d.key("ctrl+return")
    assert d.scene.is_overlay and "Master" in d.text


def test_a_refusal_goes_with_its_tiles(d, tmp_path):
    retry(d, tmp_path)
    d.type("tsr")
    d.key("return")
    assert "TSR is not in the word list" in d.text
    d.key("escape")
    assert "TSR" not in d.text
