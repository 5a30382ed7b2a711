"""The game screen, over a match that does as it is told."""

from dataclasses import replace
from types import SimpleNamespace

import pygame
import pytest
from pygame.event import Event

from stavrolexo.client.match.snapshot import ChatLine, Countdown, Phase, WordRequest
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.window.screens.game.prediction import PATIENCE_MS
from stavrolexo.client.window.screens.menu import MenuScene
from stavrolexo.client.window.shared.guides import RulesCard
from stavrolexo.core.clock import now_ms
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Ending, Seat, lose_turn, new_game
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol.log.report import Status
from tests.client.window.driver import VIEWS
from tests.client.window.fakes import ENGLISH_OPENING, GREEK_OPENING, FakeMatch, ended, playing

QUIT = Event(pygame.QUIT)


@pytest.fixture
def game():
    with playing() as driver:
        yield driver


@pytest.fixture
def let_pass(monkeypatch):
    """Moves the window's clock on."""
    time_ms = [now_ms()]
    monkeypatch.setattr("stavrolexo.client.window.toolkit.app.now_ms", lambda: time_ms[0])
    return lambda ms: time_ms.append(time_ms.pop() + ms)


def board_letters(game):
    return "".join(tile.letter for _, tile in game.board_input.draft.board)


def test_the_move_being_built_shows_each_word_and_its_points():
    with playing(FakeMatch("en-classic", "IABCDEF", ["8H AT", "H8 AX"])) as game:
        game.drag(game.slot(0), game.square("I9"))
        assert "13 points 10 XI 3 TI" in game.text
        assert game.board_input.badge.is_valid


@pytest.mark.parametrize(("size", "text_size"), VIEWS)
def test_a_move_of_many_words_lists_them_all_whole(size, text_size):
    match = FakeMatch("el", "ΩΨΜΦΔΞΑ", GREEK_OPENING)
    with playing(match, size=size, text_size=text_size, language="el") as game:
        game.click(game.square("D7"))
        game.type("ΩΨΜΦΔΞΑ")
        words = {"ΩΨΜΦΔΞΡΑ", "ΩΘ", "ΨΑ", "ΜΛΟΓΟΣ", "ΦΑ", "ΔΣ", "ΞΣ", "Μπόνους"}
        assert game.layout_faults() == [] and words <= set(game.text.split())


def test_sent_tiles_stay_on_the_board_until_the_match_shows_them(game):
    game.type("cat")
    game.key("return", "return")
    assert (board_letters(game), game.rack, len(game.match.calls)) == ("CAT", "SERD", 1)
    assert game.board_input.refusal is None
    game.publish("8H CAT", rack="SERDQQE")
    assert (board_letters(game), game.rack[3:]) == ("CAT", "SERD")


def test_a_move_that_was_too_late_comes_back(game):
    game.type("cat")
    game.key("return")
    game.publish(game=lose_turn(game.match.snapshot.game))
    assert (board_letters(game), game.rack) == ("", "CATSERD")
    assert "Your time ran out" in game.app.last_toast.text


def test_a_move_that_the_match_never_takes_comes_back(let_pass, game):
    game.type("cat")
    game.key("return")
    let_pass(PATIENCE_MS)
    game.send()
    assert (board_letters(game), game.rack) == ("", "CATSERD")


def test_nothing_is_sent_out_of_turn(game):
    game.publish("")
    game.type("cat")
    game.key("return", "ctrl+p")
    assert (game.match.calls, game.scene) == ([], game.game)
    assert "not your turn" in game.text


@pytest.mark.parametrize(("keys", "sent"), [([], 1), (["backspace"], 0)])
def test_a_move_submitted_during_the_shuffle_is_sent_after_it_unless_changed(game, keys, sent):
    game.publish(phase=Phase.SHUFFLING)
    game.type("cats")
    game.key("return", *keys)
    assert (game.match.calls, game.board_input.refusal) == ([], None)
    game.publish(phase=Phase.PLAYING)
    assert len(game.match.calls) == sent


def test_no_more_tiles_can_be_replaced_than_the_bag_holds(game):
    game.publish(game=replace(game.match.snapshot.game, bag_size=2))
    game.key("ctrl+p")
    game.type("cat")
    assert "only 2 tiles" in game.text
    game.key("return")
    assert game.match.calls == [("act", Pass("CA"), 0)]


def test_the_sixth_pass_warns_that_it_ends_the_game(game):
    game.publish(game=replace(game.match.snapshot.game, idle_turns=5))
    game.key("ctrl+p")
    assert "passing ends the game" in game.text


def test_the_last_move_is_marked_until_the_pointer_is_on_another():
    with playing(FakeMatch(moves=ENGLISH_OPENING[:4])) as game:
        turns = game.match.snapshot.game.turns
        assert game.board_input.marked == turns[-1].move.words[0].squares
        game.hover(game.game.controller.history.row_rect(1))
        assert game.board_input.marked == turns[1].move.words[0].squares


def test_a_word_on_the_board_or_in_the_history_shows_its_meaning():
    with playing(FakeMatch("el", "ΑΒΓ", ["8D ΘΑΛΑΣΣΑ"])) as game:
        for place in (game.square("F8"), game.game.controller.history.row_rect(0)):
            game.click(place)
            assert "θάλασσα: " in game.text
            game.click(game.square("A1"))
            assert game.scene is game.game


def test_the_tracker_counts_what_is_unseen(game):
    assert "90 Tiles in the bag" in game.text
    assert "41 vowels · 56 consonants A 8 B 2 C 2" in game.text


def test_the_checker_judges_a_word_and_lists_the_short_ones(game):
    game.click("Dictionary")
    game.type("quiz")
    assert "QUIZ is a valid word" in game.text
    assert {"QI", "ZA", "OX"} <= set(game.text.split())
    game.type("q")
    assert "QUIZQ is not" in game.text


def test_a_refused_word_can_be_allowed_by_the_friend(game):
    game.type("cta")
    game.key("return")
    game.click("Ask to allow it")
    assert game.match.calls == [("ask_words", ("CTA",))]
    game.publish(word_request=WordRequest(Seat.HOST, ("CTA",), is_declined=True))
    assert "did not allow CTA" in game.text
    game.publish(word_request=None, allowed_words=frozenset({"CTA"}))
    game.key("return")
    assert game.match.calls[-1][0] == "act"


@pytest.mark.parametrize(
    ("changes", "clicks", "call"),
    [
        ({"pause_asked_by": Seat.GUEST}, ["Yes"], ("answer_pause", True)),
        ({"pause_asked_by": Seat.GUEST}, ["No"], ("answer_pause", False)),
        ({"is_paused": True}, ["Resume"], ("end_pause",)),
        ({"word_request": WordRequest(Seat.GUEST, ("ZZ",))}, ["Yes"], ("answer_words", True)),
        ({"word_request": WordRequest(Seat.GUEST, ("ZZ",))}, ["No"], ("answer_words", False)),
        ({"can_claim": True}, ["End the game", "End it"], ("claim",)),
        ({"can_claim": True, "is_connected": False}, ["End the game", "End it"], ("claim",)),
        ({}, ["Pause"], ("ask_pause",)),
        ({}, ["Resign", "Resign"], ("resign",)),
        ({}, ["Back to the menu", "Ask for a pause"], ("ask_pause",)),
    ],
)
def test_each_answer_reaches_the_match(game, changes, clicks, call):
    game.publish(**changes)
    for label in clicks:
        assert game.match.calls == []
        game.click(label)
    assert game.match.calls == [call]


def test_a_match_that_has_died_says_so(game):
    game.match.is_running = False
    game.send()
    assert "stopped unexpectedly" in game.text


def test_holding_enter_does_not_answer_the_dialog_that_it_opened(game, monkeypatch):
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: {pygame.K_RETURN: True})
    game.game.focus = game.find("Pass")
    game.key("return", "return")
    assert (game.scene.title, game.match.calls) == ("Pass", [])
    game.send(Event(pygame.KEYUP, key=pygame.K_RETURN))
    game.key("return")
    assert len(game.match.calls) == 1


def test_every_control_is_reached_by_tab(game):
    game.publish(pause_asked_by=Seat.GUEST)
    reached = set()
    for _ in game.scene.widgets:
        game.key("tab")
        reached.add(game.scene.focus.name)
    assert {"table", "Yes", "No", "Message", "Pass", "Dictionary", "Shuffle", "Resign"} <= reached


def test_the_clock_is_right_after_the_window_stalls_for_half_a_minute(let_pass, game):
    game.publish(clock=Countdown(120_000, game.app.now_ms, is_running=True))
    let_pass(30_000)
    game.send()
    assert "1 : 3 0" in game.text


def test_a_window_in_the_background_asks_for_attention_when_the_turn_comes(game):
    game.app.window.focused = False
    game.publish("")
    assert game.app.window.flashes == 0
    game.publish("")
    assert game.app.window.flashes == 1


def test_chat_is_sent_shown_and_muted(game):
    game.click("Message")
    game.type("cat")
    game.key("return")
    assert (game.match.calls, game.laid) == ([("say", "cat")], {})
    game.publish(chat=(ChatLine(Seat.GUEST, "meow"),))
    assert "meow" in game.text
    game.click("Mute the chat")
    assert "meow" not in game.text


def test_a_computer_that_is_still_compiling_says_so(game):
    game.match.computer = SimpleNamespace(ready=False, close=lambda: None)
    game.publish(level=Level.CLUB)
    assert "warming up" not in game.text
    game.publish("8H CAT")
    assert "warming up" in game.text
    game.match.computer.ready = True
    game.send()
    assert "You played CAT" in game.text


def test_a_question_is_announced_only_on_a_page_that_hides_its_banner(game):
    game.publish(pause_asked_by=Seat.GUEST)
    assert game.app.last_toast is None
    game.app.push(MenuScene(game.app))
    game.publish(rematch_asked_by=Seat.GUEST)
    assert "asking you something" in game.text


def test_the_end_shows_the_adjustment_and_then_the_verdict(game):
    game.publish(game=replace(game.match.snapshot.game, scores=(300, 310)))
    waiting = {"status": Status.UNAUDITED, "revealed": (True, False)}
    game.publish(**ended(game.match.snapshot, Ending.WENT_OUT, (11, -11), **waiting))
    assert "You won!" in game.text
    assert "Μαρία 311 300 +11 for tiles left Νίκος 299 310 -11 for tiles left" in game.text
    provisional = game.text
    game.publish(**ended(game.match.snapshot, Ending.WENT_OUT, (11, -11)))
    assert game.text != provisional
    game.click("Rematch")
    assert game.match.calls == [("ask_rematch",)]


def test_equal_scores_are_a_draw_on_both_screens():
    for seat in Seat:
        with playing(FakeMatch(seat=seat)) as game:
            game.publish(**ended(game.match.snapshot, Ending.IDLE, (-9, -9)))
            assert "It is a draw" in game.text


def test_a_rematch_starts_afresh_with_the_running_score(game):
    fresh = game.match.snapshot
    game.publish("8H CAT", **ended(fresh, Ending.RESIGNED))
    game.match.snapshot = fresh
    game.publish(game=new_game(fresh.terms.tile_set, Seat.HOST), game_number=2, series=(1, 0))
    assert (game.scene, board_letters(game)) == (game.game, "")
    assert "1–0" in game.text


def test_quitting_says_that_the_game_is_kept_and_a_second_time_quits(game):
    game.send(QUIT)
    assert "The game is saved" in game.text
    assert game.match.calls == []
    game.send(QUIT)
    assert (game.app.scenes, game.match.calls) == ([], [("close",)])


def test_the_rules_are_taught_once_while_the_computer_waits():
    with playing(FakeMatch(level=Level.CASUAL, phase=Phase.OPENING), knows_rules=False) as game:
        assert isinstance(game.scene, RulesCard)
        game.publish(phase=Phase.PLAYING)
        game.key("return")
        assert game.match.calls == [("ask_pause",), ("end_pause",)]
        assert (game.scene, load_settings()[0].knows_rules) == (game.game, True)


@pytest.mark.parametrize("motion", [True, False])
def test_tiles_slide_and_scores_count_up_unless_motion_is_off(let_pass, motion):
    with playing(motion=motion) as game:
        game.publish("", "8H QUIETLY")
        score = game.match.snapshot.game.scores[Seat.GUEST]
        is_there = game.square("H8") in game.board_input.places.values()
        assert is_there == (f"{score} Νίκος" in game.text) == (not motion)
        assert "All seven! +50" in game.text
        let_pass(3000)
        game.send()
        assert game.square("H8") in game.board_input.places.values()
        assert f"{score} Νίκος" in game.text
        assert "All seven" not in game.text
