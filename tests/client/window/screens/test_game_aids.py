"""Take-back, playing on, waiting for a friend, and the ways out of each."""

from dataclasses import replace

import pytest

from stavrolexo.client.match.practice import start_practice
from stavrolexo.client.match.snapshot import Phase, WordRequest
from stavrolexo.client.window.screens.game.play_on import play_on
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.practice import PracticeScene
from stavrolexo.client.window.shared.word_finder import FinderScene
from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Ending, Seat, lose_turn
from stavrolexo.protocol.faults import Cheat
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.client.matches import our_turn, take_turn, with_quick_computer
from tests.client.window.driver import driving
from tests.client.window.fakes import OPENINGS, FakeMatch, GameDriver, after_moves, ended, playing
from tests.client.window.plain import protocol_in
from tests.protocol.session_pair import TOY_TILES, TOY_WORDS, toy_tiles


def link(reason):
    return Problem(LinkTrouble[reason], address="192.0.2.1", name="Νίκος")


@pytest.fixture
def game():
    with playing() as driver:
        yield driver


def test_the_first_take_back_asks_and_puts_board_and_rack_back(monkeypatch):
    with_quick_computer(monkeypatch)
    match = start_practice(toy_tiles(14), TOY_WORDS, Level.CLUB, None, "Άννα", "Bot")
    with playing(match) as game:
        our_turn(match)
        game.send()
        before = (sorted(game.rack), game.board_input.draft.board)
        assert not game.find("Take back my move").enabled
        for keys in (["ctrl+z", "return"], ["ctrl+z"]):
            take_turn(match)
            our_turn(match)
            game.send()
            game.drag(game.slot(0), game.square("A1"))
            game.app.close_above(game.game)  # It may have been the blank.
            game.key(*keys)
            game.wait_until(lambda: game.board_input.draft.board == before[1])
            assert (sorted(game.rack), game.laid, game.scene) == (before[0], {}, game.game)
            assert "With help" in game.text


def test_the_word_finder_is_help_and_stops_the_clock(game):
    game.publish(level=Level.CLUB)
    game.click(game.app.texts("finder.title"))
    assert isinstance(game.scene, FinderScene)
    game.scene.close()
    assert game.match.calls == [("note_help",), ("ask_pause",), ("end_pause",)]


def test_a_friends_game_has_no_take_back_and_no_word_finder(game):
    game.publish("8H CAT", "")
    game.key("ctrl+z")
    game.game.controller.find_words()
    assert game.app.texts("finder.title") not in game.text
    assert ("Take back" in game.text, game.match.calls, game.scene) == (False, [], game.game)


@pytest.mark.parametrize("language", ["en", "el"])
def test_a_position_is_played_on_at_the_chosen_level(monkeypatch, language):
    with_quick_computer(monkeypatch)
    view = parse_cgp(f"{'15/' * 7}7AB6{'/15' * 7} AABBCAB/ 120/95 0", TOY_TILES)
    with driving(language=language) as window:
        texts = window.app.texts
        play_on(window.app, view, lexicon=TOY_WORDS)
        assert window.layout_faults() == []
        window.click(texts("level.expert"))
        window.key("return")
        window.wait_until(lambda: isinstance(window.scene, GameScene))
        game = GameDriver(window.app, window.scene.match)
        assert (sorted(game.rack), game.game.snapshot.level) == (sorted(view.rack), Level.EXPERT)
        game.drag(game.slot(0), game.square("J8"))
        game.key("return")
        game.wait_until(lambda: len(game.game.snapshot.game.turns) == 2)
        rows = game.game.controller.history.items
        assert [row.total - row.points for row in rows] == [120, 95]
        game.match.resign()
        game.wait_until(
            lambda: texts("game.end.retry") in game.text and game.scene is not game.game
        )
        assert texts("local_game.unsigned.position") in game.text
        assert game.layout_faults() == []


def test_practice_leads_to_setting_up_a_position_and_playing_it(monkeypatch):
    with_quick_computer(monkeypatch)
    with driving(PracticeScene) as window:
        window.click("From a position…")
        window.type("cat")
        window.click(window.app.texts("review.play_on_here"))
        window.key("return")
        window.wait_until(lambda: isinstance(window.scene, GameScene))
        assert "".join(tile.letter for _, tile in window.scene.snapshot.game.board) == "CAT"


def test_an_impossible_position_is_refused_in_words():
    view = parse_cgp(f"{'15/' * 7}7AB6{'/15' * 7} AAAAAAA/ 0/0 0", TOY_TILES)
    with driving() as window:
        play_on(window.app, view)
        assert window.app.last_toast.text.endswith("than the set holds: A.")
        assert len(window.app.scenes) == 1


def test_a_practice_game_that_paused_itself_says_why(game):
    game.publish(level=Level.CLUB, game=lose_turn(game.match.snapshot.game), is_paused=True)
    assert "the game is waiting for you" in game.text


def test_send_sends_with_or_without_a_connection(game):
    game.publish(is_connected=False)
    assert not game.find("Send").enabled
    game.click("Message")
    game.type("one")
    game.click("Send")
    game.type("two")
    game.key("return")
    assert game.match.calls == [("say", "one"), ("say", "two")]


@pytest.mark.parametrize(
    ("changes", "said", "unsaid"),
    [
        ({"is_overdue": True}, "Νίκος is late", "End the game"),
        ({"is_overdue": True, "awaits_step": True}, "not responding", "is late"),
        ({"is_overdue": True, "can_claim": True}, "End the game", "If nothing comes"),
        ({"is_connected": False}, "Connection lost", "not here now"),
        ({"is_connected": False, "problem": link("REFUSED")}, "Connection lost", "192.0.2.1"),
        ({"is_connected": False, "problem": link("THEY_ARE_NEWER")}, "Please update", "is late"),
        (
            {"is_connected": False, "problem": link("LEFT")},
            "Νίκος left. The game is kept.",
            "Connection lost",
        ),
    ],
)
def test_a_wait_is_explained(game, changes, said, unsaid):
    game.publish("", **changes)
    assert said in game.text and unsaid not in game.text


@pytest.mark.parametrize(
    ("wait_ms", "said"), [(40_000, "1 minute"), (5 * 3_600_000, "5 hours"), (10**9, "12 days")]
)
def test_a_late_friend_can_be_given_up_on_after_a_stated_time(game, wait_ms, said):
    game.publish("", is_overdue=True, claim_at_ms=game.app.now_ms + wait_ms)
    assert f"end the game in {said}." in game.text


def test_with_no_clock_an_absent_friend_is_no_trouble(game):
    game.publish(is_connected=False, terms=replace(game.match.snapshot.terms, turn_seconds=None))
    assert "Νίκος is not here now" in game.text and "Connection lost" not in game.text
    for reason, said in {"LEFT": "Νίκος is not here now", "RELAY_DOWN": "Other homes"}.items():
        game.publish(problem=link(reason))
        assert said in game.text


def test_a_move_made_while_the_friend_is_away_says_why_no_tiles_came(game):
    game.publish(is_connected=False, terms=replace(game.match.snapshot.terms, turn_seconds=None))
    assert "You can play and write" in game.text
    for phase in (Phase.DRAWING, Phase.SHUFFLING):
        game.publish(game=after_moves(FakeMatch().snapshot.game, "8H CAT"), phase=phase)
        assert "you get your new tiles" in game.text and "Getting ready" not in game.text
    game.publish(phase=Phase.PLAYING)
    assert "The game goes on when you are both here" in game.text


def test_help_with_a_lost_connection_is_plain_and_goes_when_the_friend_is_back(game):
    game.publish(is_connected=False)
    game.click("Cannot connect?")
    assert "carries on by itself" in game.text and protocol_in(game.text) == []
    game.publish(is_connected=True)
    assert game.scene is game.game


def test_no_sentence_speaks_of_a_clock_or_of_tiles_that_are_not_there(game):
    game.publish(word_request=WordRequest(Seat.HOST, ("ZZ",)))
    assert "Your clock runs on" in game.text
    game.publish(terms=replace(game.match.snapshot.terms, turn_seconds=None))
    assert "You asked to play ZZ" in game.text and "Your clock" not in game.text
    game.publish(phase=Phase.OPENING, rack="", word_request=None)
    assert "on their way" in game.text and "arrange your rack" not in game.text


def test_the_rules_are_no_longer_offered_to_someone_who_has_played_a_word():
    with playing(FakeMatch(moves=[""]), knows_rules=False) as game:
        game.publish("8H CAT")
        assert "first game" in game.text
        game.publish("8H CATS")
        assert "first game" not in game.text and game.app.settings.knows_rules


def test_a_newcomer_sees_the_rack_at_once_and_is_offered_the_rules():
    with playing(knows_rules=False) as game:
        assert game.scene is game.game
        game.click("How to play")
        game.key("return")
        assert (game.scene, "first game" in game.text) == (game.game, False)


def test_the_game_can_be_quit_with_no_title_bar(game):
    game.click("Back to the menu")
    game.click("Quit Stavrolexo")
    assert (game.app.scenes, game.match.calls) == ([], [("close",)])


def test_enter_follows_the_blue_button_when_the_rematch_appears(game):
    start = game.match.snapshot
    game.publish(**ended(start, Ending.RESIGNED, status=Status.UNAUDITED, revealed=(True, False)))
    game.publish(**ended(start, Ending.RESIGNED))
    game.key("return")
    assert game.match.calls == [("ask_rematch",)]


@pytest.mark.parametrize(("keys", "no"), [([], "No, thanks"), (["escape"], "No")])
def test_a_rematch_request_can_be_answered_no(game, keys, no):
    game.publish(**ended(game.match.snapshot, Ending.IDLE), rematch_asked_by=Seat.GUEST)
    game.key(*keys)
    assert "Νίκος wants a rematch" in game.text
    game.click(no)
    assert game.match.calls == [("decline_rematch",)]


def test_the_end_says_fair_in_one_sentence_and_the_rest_on_a_click(game):
    game.publish(**ended(game.match.snapshot, Ending.WENT_OUT, (5, -5)))
    assert "The game was fair." in game.text and "shuffle" not in game.text
    game.click("Details")
    assert "shuffle" in game.text


@pytest.mark.parametrize(
    ("report", "said"),
    [
        (
            {"claimants": (Seat.GUEST,), "owed_by": Seat.GUEST},
            "Νίκος left the game. You were ahead",
        ),
        ({"claimants": (Seat.GUEST,), "owed_by": Seat.HOST}, "Νίκος stopped waiting"),
        (
            {"status": Status.CHEATED, "culprit": Seat.GUEST, "problem": Problem(Cheat.BAD_SEED)},
            "You won!",
        ),
    ],
)
def test_an_end_without_a_result_never_blames_the_player(game, report, said):
    game.publish("8H CAT")
    report = {"status": Status.UNFINISHED, "result": None} | report
    game.publish(**ended(game.match.snapshot, Ending.IDLE, **report))
    assert said in game.text and "You left" not in game.text


def test_no_winner_is_named_while_the_other_rack_is_on_its_way(game):
    start = game.match.snapshot
    waiting = {"status": Status.UNAUDITED, "revealed": (True, False), "charged": (Seat.GUEST,)}
    game.publish(**ended(start, Ending.IDLE, (-9, -60), **waiting))
    assert "Counting the tiles" in game.text and "You won" not in game.text
    game.publish(**ended(start, Ending.IDLE, (-9, -7)))
    assert "You lost" in game.text


@pytest.mark.parametrize("language", ["en", "el"])
@pytest.mark.parametrize("name", ["Κωνσταντίνος", "W" * 32])
def test_every_notice_fits_the_smallest_window(language, name):
    match = FakeMatch(language, "", moves=OPENINGS[language][:5], names=("Μαρία", name))
    start = match.snapshot
    left = {"status": Status.UNFINISHED, "result": None, "claimants": (Seat.HOST,)}
    states = [
        {"is_connected": False, "terms": replace(start.terms, turn_seconds=None)},
        {
            "is_connected": False,
            "problem": link("RELAY_DOWN"),
            "is_overdue": True,
            "claim_at_ms": 1,
        },
        {"is_overdue": True, "awaits_step": True, "claim_at_ms": 1},
        {"is_overdue": True, "can_claim": True},
        {"level": Level.CLUB, "is_assisted": True, "is_paused": True, "game_number": 2},
        ended(start, Ending.RESIGNED, **left),
        ended(start, Ending.RESIGNED) | {"rematch_asked_by": Seat.GUEST, "game_number": 2},
        ended(start, Ending.RESIGNED) | {"is_rematch_declined": True},
    ]
    for changes in states:
        match.snapshot = start
        match.change(**changes)
        with playing(match, language=language) as game:
            assert game.layout_faults() == [], changes
            game.app.close_above(game.game)
            assert game.layout_faults() == [], changes
