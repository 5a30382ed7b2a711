"""Two people at one window, over a real match."""

from dataclasses import replace

import pygame
import pytest

from stavrolexo.client.games.local_file import load_local
from stavrolexo.client.match import practice_clock
from stavrolexo.client.window.screens.game import controller, one_screen
from stavrolexo.client.window.screens.game.ending import EndDialog
from stavrolexo.client.window.screens.my_games.scene import LibraryScene
from stavrolexo.client.window.screens.one_screen import OneScreenScene
from stavrolexo.client.window.screens.review.scene import ReviewScene
from stavrolexo.core.clock import now_ms
from stavrolexo.core.rules.game import Seat
from tests.client.one_screen_games import NAMES, RACKS, stacked_game
from tests.client.window.driver import VIEWS, driving
from tests.client.window.one_screen import pair_at, two_playing

HAND_OVER_MS = one_screen.HAND_OVER_MS


@pytest.fixture(autouse=True)
def _no_wait_to_hand_over(monkeypatch):
    monkeypatch.setattr(one_screen, "HAND_OVER_MS", 0)
    monkeypatch.setattr(one_screen, "AFTER_TIMEOUT_MS", 0)


@pytest.fixture
def run_out(monkeypatch):
    """Lets the time of the player on turn run out."""
    skipped = []
    monkeypatch.setattr(practice_clock, "now_ms", lambda: now_ms() + sum(skipped))
    monkeypatch.setattr(practice_clock, "GAP_MAX_MS", 10**9)

    def run_out(pair):
        turns = len(pair.snapshot.game.turns)
        skipped.append(121_000)
        pair.match.transport.wake()
        pair.wait_until(lambda: len(pair.snapshot.game.turns) > turns)

    return run_out


def frame(pair):
    pair.app.pointer = None
    pair.send()
    return hash(pygame.image.tobytes(pair.app.canvas.surface, "RGB"))


def covered_frames(pair, run_out):
    """What the window shows after each way in which a rack comes to be covered."""

    def lay_first_tile():
        pair.uncover()
        pair.drag(pair.slot(0), pair.square("A1"))
        pair.app.close_above(pair.game)  # A blank asks for its letter.

    yield "start", frame(pair)
    pair.uncover()
    pair.play("H8", "cat")
    yield "played", frame(pair)
    pair.uncover()
    pair.replace("12")
    yield "replaced", frame(pair)
    for name, meanwhile in {
        "laid": lambda: None,
        "dragging": lambda: (pair.press(pair.slot(3)), pair.hover(pair.square("C3"))),
        "passing": lambda: (pair.key("ctrl+p"), pair.type("2")),
        "checking": lambda: (pair.key("ctrl+d"), pair.type(pair.rack[:3])),
    }.items():
        lay_first_tile()
        meanwhile()
        run_out(pair)
        yield name, frame(pair)
        pair.release(pair.square("C3"))
    assert pair.scene is pair.game


def test_a_covered_screen_is_the_same_whatever_the_racks_and_the_bag_hold(run_out):
    seen = []
    for racks, bag in ((RACKS, "EEEEE"), (("ZCQAXTV", "BJKWYFG"), "NNOOO")):
        with two_playing(stacked_game(racks, bag)) as pair:
            seen.append(dict(covered_frames(pair, run_out)))
            pair.uncover()
            seen[-1]["uncovered"] = frame(pair)
    assert [name for name in seen[0] if seen[0][name] != seen[1][name]] == ["uncovered"]


def test_a_player_sees_the_same_whatever_the_other_rack_and_the_bag_hold():
    seen = set()
    for other, bag in (("CATSERD", "EEEE"), ("ZCQAXTV", "NNNN")):
        with two_playing(stacked_game((other, "HOUMPIL"), bag, seconds=None)) as pair:
            pair.uncover()
            pair.play("H8", "cat")
            pair.uncover()
            assert pair.rack == "HOUMPIL"
            seen.add(frame(pair))
    assert len(seen) == 1


def test_each_player_finds_their_tiles_as_they_left_them():
    with two_playing(stacked_game(next_tiles="XYZ")) as pair:
        pair.uncover()
        pair.key("ctrl+o")
        pair.play("H8", "cat")
        pair.uncover()
        pair.lay("H9", "ho")
        pair.key("ctrl+b")
        pair.wait_until(lambda: pair.snapshot.is_covered)
        assert (pair.rack, pair.laid) == ("", {})
        pair.uncover()
        assert (pair.rack, pair.laid) == ("UMPIL", {"H9": "H", "I9": "O"})
        pair.replace()
        pair.uncover()
        assert (pair.rack, pair.laid) == ("XYDERSZ", {})


def test_a_second_enter_uncovers_nothing_and_a_later_one_does(monkeypatch):
    time_ms = [now_ms()]
    monkeypatch.setattr("stavrolexo.client.window.toolkit.app.now_ms", lambda: sum(time_ms))
    with two_playing() as pair:
        pair.uncover()
        monkeypatch.setattr(one_screen, "HAND_OVER_MS", HAND_OVER_MS)
        pair.play("H8", "cat")
        with monkeypatch.context() as patch:
            patch.setattr(pair.match, "uncover", lambda: pytest.fail("too soon"))
            pair.key("return")
            pair.click(pair.cover)
        time_ms.append(HAND_OVER_MS)
        pair.key("return")
        pair.wait_until(lambda: pair.rack == RACKS[1])


def test_there_is_no_hint_finder_take_back_or_copying(monkeypatch):
    monkeypatch.setattr(controller, "copy_text", pytest.fail)
    with two_playing() as pair:
        for _ in Seat:
            pair.uncover()
            pair.replace()
        pair.uncover()
        pair.key("ctrl+i", "ctrl+z", "ctrl+c")
        pair.game.controller.find_words()
        assert (pair.scene, pair.game.controller.hints) == (pair.game, None)
        assert not any(word in pair.text for word in ("Hint", "finder", "Take back"))


@pytest.mark.parametrize(("answer", "turns"), [("Yes", 1), ("No", 0)])
def test_the_other_player_is_asked_to_allow_a_word_with_the_rack_covered(answer, turns):
    with two_playing() as pair:
        pair.uncover()
        pair.play("H8", "tca")
        pair.click("Ask to allow it")
        pair.wait_until(lambda: pair.snapshot.is_covered)
        assert "Νίκος, do you allow TCA?" in pair.text and pair.rack == ""
        pair.click(answer)
        pair.uncover()
        pair.key("return")
        pair.settle()
        assert len(pair.played.turns) == turns


def test_a_question_about_a_word_ends_with_the_turn(run_out):
    with two_playing() as pair:
        pair.uncover()
        pair.play("H8", "tca")
        pair.click("Ask to allow it")
        run_out(pair)
        assert (pair.scene, pair.snapshot.allowed_words) == (pair.game, set())
        assert "Μαρία ran out of time" in pair.text


@pytest.mark.parametrize("loser", Seat)
def test_either_may_resign_and_the_winner_is_named_and_a_rematch_begins_covered(loser):
    with two_playing() as pair:
        pair.uncover()
        pair.click("Resign")
        pair.wait_until(lambda: pair.snapshot.is_covered)
        pair.click(NAMES[loser])
        pair.wait_until(lambda: isinstance(pair.scene, EndDialog))
        for _ in ("the result", "the board"):
            assert f"{NAMES[loser.other]} w" in pair.text and "You" not in pair.text
            pair.app.close_above(pair.game)
            pair.send()
        pair.click("Rematch")
        pair.wait_until(lambda: pair.snapshot.game_number == 2)
        assert (pair.snapshot.game.on_turn, pair.rack) == (Seat.GUEST, "")
        pair.uncover()
        assert sorted(pair.rack) == sorted(pair.played.racks[Seat.GUEST])


def test_a_game_is_set_up_from_the_menu_left_and_carried_on_from_the_menu_and_my_games():
    with driving(name="Ann", tiles="en") as window:
        window.click("Two at one screen")
        window.type("Bo")
        window.click(window.app.texts("faces.pick"))
        window.click(window.app.texts("faces.name.boy"))
        window.click("5 minutes")
        window.click("Start the game")
        pair = pair_at(window)
        file = load_local(pair.snapshot.record)
        assert (file.names, file.faces[1], file.terms.turn_seconds) == (("Ann", "Bo"), "boy", 300)
        for carry_on in (from_menu, from_my_games):
            pair.uncover()
            rack = pair.rack
            pair.game.close()
            carry_on(window)
            pair = pair_at(window)
            assert (pair.snapshot.record, pair.rack) == (file.path, "")
            pair.uncover()
            assert pair.rack == rack
            pair.replace()


def from_menu(window):
    window.wait_until(lambda: "Ann – Bo" in window.text)
    window.click(window.app.texts("menu.resume"))


def from_my_games(window):
    window.click("My games")
    window.wait_until(lambda: "At one screen" in window.text)
    window.click("Carry on")


def test_an_unfinished_game_is_reviewed_the_same_whatever_the_racks_hold():
    seen = set()
    for racks in (RACKS, ("ZCQAXTV", "BJKWYFG")):
        with two_playing(stacked_game(racks)) as pair:
            pair.uncover()
            pair.play("H8", "cat")
            pair.uncover()
            pair.replace("12")
            pair.app.remove(pair.game, LibraryScene(pair.app))
            pair.wait_until(lambda: "At one screen" in pair.text)
            pair.click("Review")
            pair.wait_until(lambda: isinstance(pair.scene, ReviewScene) and pair.scene.panel)
            pair.wait_until(lambda: pair.scene.panel.verdict != pair.app.texts("review.checking"))
            frames = []
            for key in ("home", "right", "right"):
                pair.key(key)
                frames.append(frame(pair))
            seen.add(tuple(frames))
    assert len(seen) == 1


@pytest.mark.parametrize("language", ["el", "en"])
def test_every_step_fits_with_the_longest_names(language):
    names, faults = ("Κωνσταντίνος Π.", "W" * 16), {}

    def check(name):
        for size, text_size in VIEWS:
            pair.app.settings = replace(pair.app.settings, text_size=text_size)
            pair.resize(size)
            if found := pair.layout_faults(may_be_cut=names):
                faults[name, size, text_size] = found

    with two_playing(stacked_game(names=names), language=language) as pair:
        texts = pair.app.texts
        check("start")
        pair.uncover()
        pair.play("H8", "redcats")
        pair.click(texts("game.ask_friend"))
        pair.wait_until(lambda: pair.snapshot.is_covered)
        check("allow")
        pair.click(texts("game.banner.yes"))
        pair.uncover()
        pair.key("return")
        pair.settle()
        check("played")
        pair.click(texts("game.resign"))
        check("resign")
        pair.click(names[0])
        pair.wait_until(lambda: isinstance(pair.scene, EndDialog))
        check("end")
        pair.key("escape")
        check("over")
        pair.app.remove(pair.game, OneScreenScene(pair.app))
        check("set-up")
        assert not pair.scene.pane.overflow
    assert faults == {}


def test_enter_starts_the_game_from_the_choice_of_tiles():
    with driving(OneScreenScene) as d:
        d.key("tab", "return")
        d.wait_until(lambda: not isinstance(d.scene, OneScreenScene), 20)
