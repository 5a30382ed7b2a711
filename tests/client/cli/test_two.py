"""`two`, and the other commands on a game between two at one screen."""

import json
from contextlib import closing

import pytest

from stavrolexo.client.cli.main import main
from stavrolexo.client.match.practice import resume_local
from stavrolexo.client.window import launch
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.view import Pass
from tests.client.matches import eventually, take_turn
from tests.client.one_screen_games import stacked_game
from tests.client.window.driver import driving
from tests.commands import run


@pytest.fixture
def opened(monkeypatch):
    """Runs a command, and gives the game that its window first shows."""
    shown = []

    def open_window(first, _trouble):
        with driving(first) as window:
            shown.append(window.scene.snapshot)
        return 0

    def opened(*args):
        assert main(list(args)) == 0
        return shown.pop()

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(launch, "open_window", open_window)
    return opened


def stored(is_over):
    with closing(resume_local(stacked_game())) as match:
        match.uncover()
        eventually(lambda: match.snapshot.is_our_turn)
        take_turn(match, Pass("CDRST"))
        if is_over:
            match.resign_for(Seat.HOST)
    return match.snapshot.record


def test_two_opens_a_covered_game_which_resume_finds_and_whose_players_are_remembered(opened):
    first = opened("two", "--names", "Ann", "ann", "--turn-seconds", "0", "--tiles", "el")
    assert (first.names, first.terms.turn_seconds) == (("Ann 1", "ann 2"), None)
    assert (first.is_covered, first.terms.tile_set.language) == (True, "el")
    assert opened("resume").record == first.record
    second = opened("two")
    assert (second.names, second.terms.turn_seconds) == (first.names, None)
    assert second.record != first.record


def test_the_first_game_has_two_minutes_a_turn(opened):
    game = opened("two")
    assert (game.names[1], game.terms.turn_seconds) == ("Player 2", 120)


def test_a_bot_is_given_neither_seat():
    outcome = run("resume", stacked_game(), "--bot", "club")
    assert outcome.code == 2 and "two people at one screen" in outcome.err


@pytest.mark.parametrize(("is_over", "status"), [(False, "unfinished"), (True, "unaudited")])
def test_verify_never_calls_it_fair_and_says_why(is_over, status):
    outcome = run("verify", stored(is_over), "--json")
    told = json.loads(outcome.out)
    assert (outcome.code, told["status"], told["keys"]) == (3, status, [])
    assert told["winner"] == ("guest" if is_over else None)
    assert "at one screen" in told["message"] and "was fair" not in told["message"]


@pytest.mark.parametrize("is_over", [False, True])
def test_export_names_tiles_only_after_the_end(is_over, tmp_path):
    assert run("export", stored(is_over), tmp_path / "out.gcg").code == 0
    text = (tmp_path / "out.gcg").read_text(encoding="utf-8")
    assert ("CDRST" in text, "HILMOPU" in text, "Μαρία" in text) == (is_over, is_over, True)


def test_a_game_in_play_is_not_analysed():
    outcome = run("analyze", stored(is_over=False))
    assert (outcome.code, outcome.out) == (2, "")
