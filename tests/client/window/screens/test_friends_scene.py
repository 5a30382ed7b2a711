"""The Friends page and the notices, with a presence that does only what a test tells it to."""

from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from stavrolexo.client.games import game_index
from stavrolexo.client.games.game_index import IndexedGame, Need, Outcome
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.player_record import HeadToHead
from stavrolexo.client.online.friends import Friend, is_blocked, load_friends, remember_friend
from stavrolexo.client.online.presence.happenings import Happened, Happening
from stavrolexo.client.online.presence.service import Circle, FriendNow, NoPresence
from stavrolexo.client.storage.settings import RelayConsent, load_settings
from stavrolexo.client.window.screens.friends import inbox, inviting, scene
from stavrolexo.client.window.screens.friends.layer import inbox_of
from stavrolexo.client.window.screens.friends.scene import FriendsScene
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.settings.scene import SettingsScene
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.presence.messages import Invitation
from tests.client.online.presence.puppet import click_friend
from tests.client.window.driver import VIEWS, driving
from tests.client.window.fakes import FakeMatch, playing
from tests.client.window.plain import faults_in_views, protocol_in

ELENI = Friend(b"e" * 32, "Ελένη", doorbell=b"d" * 32)
THERE = FriendNow(ELENI, is_there=True, is_linked=True)
INVITATION = Invitation(5, "stavrolexo:aaaa", "en", 120)
INVITING = replace(THERE, invitation=INVITATION, is_inviting=True)
LONG_NAME = "Κωνσταντίνος Παπαχριστοδουλάκης."


class FakePresence:
    def __init__(self, *_, **__):
        self.circle, self.happenings, self.calls = Circle(is_loaded=True), SimpleQueue(), []

    def __getattr__(self, name):
        return lambda *args, **more: self.calls.append((name, *args, *more.values()))


class FakeMeeting:
    def __init__(self):
        self.match, self.proposal, self.calls = Future(), Future(), []

    def abandon(self):
        self.calls.append("abandon")

    def agree(self):
        self.calls.append("agree")


@pytest.fixture(autouse=True)
def meeting(monkeypatch):
    meeting = FakeMeeting()
    monkeypatch.setattr(inbox, "Presence", FakePresence)
    monkeypatch.setattr(inbox, "join", lambda *_: meeting)
    monkeypatch.setattr(inviting, "host_for", lambda *_: (meeting, INVITATION))
    return meeting


def see(window, *friends, problem=None):
    presence = inbox_of(window.app).presence
    presence.circle = Circle(friends, problem, is_loaded=True)
    window.send()
    return presence


@contextmanager
def on_page(*friends, **options):
    with driving(FriendsScene, **options) as window:
        yield window, see(window, *friends)


def test_an_invitation_takes_neither_the_keyboard_nor_the_board_nor_the_clock():
    with playing() as game:
        game.click(game.square("H8"))
        game.type("CA")
        presence = see(game, INVITING)
        assert "Ελένη invites you" in game.text and "its clock runs on" in game.text
        card = game.app.floating.widgets[0].rect
        kept = (game.board_input.board_rect, game.game.controller.scoreboard.rect)
        assert card.collidelist([*kept, game.find("Play").rect]) == -1
        game.type("T")
        game.key("return")
        assert [call[0] for call in game.match.calls] == ["act"]
        game.click("Not now")
        assert ("answer", ELENI.key, INVITATION, False) in presence.calls
        assert "invites you" not in game.text and game.scene is game.game


def test_accepting_leaves_the_old_game_only_once_the_new_one_has_begun(meeting):
    with playing() as game:
        see(game, INVITING)
        game.click("Accept")
        meeting.proposal.set_result(SimpleNamespace(terms=game.match.snapshot.terms))
        game.send()
        assert "agree" in meeting.calls and game.scene is game.game
        meeting.match.set_result(new := FakeMatch())
        game.send()
        assert game.scene.match is new and len(game.app.scenes) == 2
        assert ("close",) in game.match.calls


def test_other_terms_than_the_invitations_are_not_agreed_to(meeting):
    with driving() as window:
        see(window, INVITING)
        window.click("Accept")
        terms = replace(FakeMatch().snapshot.terms, turn_seconds=1)
        meeting.proposal.set_result(SimpleNamespace(terms=terms))
        window.send()
        assert meeting.calls == ["abandon"] and "offered another game" in window.text


def test_an_invitation_that_is_taken_back_goes_away_or_is_explained():
    with driving() as window:
        see(window, INVITING)
        see(window, THERE)
        assert "invites you" not in window.text
        see(window, INVITING)
        window.click("Accept")
        see(window, THERE)
        assert "Ελένη is no longer waiting" in window.text


def test_one_click_invites_and_the_game_opens_when_it_is_accepted(meeting):
    with on_page(THERE) as (window, presence):
        click_friend(window, "Ελένη", "text")
        window.wait_until(lambda: ("invite", ELENI.key, INVITATION) in presence.calls)
        meeting.match.set_result(FakeMatch())
        window.send()
        assert isinstance(window.scene, GameScene) and len(window.app.scenes) == 2
        assert ("withdraw", ELENI.key) in presence.calls and meeting.calls == []


@pytest.mark.parametrize(
    ("friend", "words"),
    [
        (ELENI, "Most likely their Stavrolexo is closed"),
        (replace(ELENI, doorbell=b""), "an older version"),
    ],
)
def test_a_friend_who_does_not_answer_is_explained(friend, words, meeting, monkeypatch):
    monkeypatch.setattr(inviting, "LOOK_FOR_MS", 0)
    with on_page(FriendNow(friend)) as (window, presence):
        window.key("down", "return")
        window.wait_until(lambda: "invite" in [call[0] for call in presence.calls])
        assert words in window.text
        window.click("Invite by code")
        assert meeting.calls == ["abandon"] and type(window.scene).__name__ == "HostScene"


def test_a_click_on_a_friend_in_mid_game_offers_that_game_and_invite_starts_another(monkeypatch):
    game, opened = IndexedGame(Path("x"), 0, 0, Status.UNFINISHED, Outcome.IN_PLAY, Need.MOVES), []
    monkeypatch.setattr(scene, "_read_games_in_full", lambda: ({}, {ELENI.key: game}))
    monkeypatch.setattr(inbox, "resume_game", lambda _, record: opened.append(record))
    with on_page(THERE) as (window, _):
        window.wait_until(lambda: window.scene.list.items[0].game)
        click_friend(window, "Ελένη")
        assert "Ελένη has your invitation" in window.text
        window.key("escape", "return")
        window.click("Start another")
        assert "Ελένη has your invitation" in window.text
        window.key("escape")
        click_friend(window, "Ελένη", "text")
        window.click("Carry on")
        assert opened == [game.record]


@pytest.mark.parametrize(("last", "offered"), [("el-blanks", "el-blanks"), ("their own", "en")])
def test_the_tiles_on_offer_are_those_last_played_with_a_friend(last, offered, home):
    game = IndexedGame(home, 0, 0, Status.VERIFIED, Outcome.WON)
    played = [
        {"tiles": "el"},
        {"tiles": last},
        {"tiles": "en-classic", "level": "club"},
        {"tiles": "en-blanks", "origin": Origin.ONE_SCREEN},
    ]
    for day, changes in enumerate(played):
        game_index.store(replace(game, record=home / str(day), played_ns=day, **changes))
    game_index.mark_complete()
    assert (scene._tiles_last_played() or "en") == offered
    with on_page(THERE) as (window, _):
        window.wait_until(lambda: window.scene.tiles == offered)


def test_a_hidden_player_is_asked_before_being_shown():
    with on_page(FriendNow(ELENI), hidden=True) as (window, _):
        click_friend(window, "Ελένη")
        window.key("escape")
        assert window.app.settings.hidden
        click_friend(window, "Ελένη")
        window.click("Show me")
        assert not window.app.settings.hidden and "Looking for Ελένη" in window.text


def test_rename_block_unblock_and_remove():
    remember_friend(ELENI.key, "Ελένη")
    with on_page(THERE) as (window, _):
        click_friend(window, "Ελένη", "more")
        window.type("Γιαγιά")
        window.key("return")
        assert load_friends().friends[ELENI.key].name == "Γιαγιά"
        window.key("f2")
        window.click("Block")
        window.click("Block")
        assert is_blocked(ELENI.key)
        see(window, FriendNow(replace(ELENI, is_blocked=True)))
        window.key("return", "return")
        assert not is_blocked(ELENI.key)
        see(window, THERE)
        for answer, is_kept in (("Cancel", True), ("Remove", False)):
            window.key("delete")
            window.click("Remove")
            window.click(answer)
            assert bool(load_friends().friends) is is_kept


def test_those_who_are_there_come_first_but_never_under_the_pointer():
    nikos = FriendNow(Friend(b"n" * 32, "Νίκος"))
    with on_page(nikos, FriendNow(ELENI)) as (window, _):
        friends = window.scene.list
        window.hover(friends)
        see(window, nikos, THERE)
        assert friends.items[0].now is nikos
        window.hover("Back")
        window.send()
        assert friends.items[0].now is THERE


def test_news_of_a_game_goes_away_by_itself_unless_a_clock_is_running(monkeypatch):
    monkeypatch.setattr(inbox, "NOTICE_MS", 0)
    with driving() as window:
        presence = see(window, THERE)
        for what in (Happened.TURN, Happened.TIMED_TURN):
            presence.happenings.put(Happening(what, ELENI.key, Path("game")))
            window.send()
            assert ("it is your turn" in window.text) is (what is Happened.TIMED_TURN)


def test_relays_are_checked_and_a_yes_applies_to_the_one_that_was_typed():
    with driving(SettingsScene) as window:
        window.click("Friends and internet")
        field = window.scene.network.relays
        for typed, words in (("a.test:99999", "99999"), ("a b c d", "Three relays at most")):
            field.text = typed
            window.click("Play over the internet")
            assert words in window.text and not window.app.settings.relays
            assert window.app.settings.relay_consent is RelayConsent.NOT_ASKED
        field.text = "a.test:4001,public"
        window.click("Play over the internet")
        window.click("Show me to friends")
    kept = load_settings()[0]
    assert (kept.relays, kept.relay_consent) == (("a.test:4001", "public"), RelayConsent.YES)
    assert kept.hidden


def screens(window, monkeypatch):
    """Bring up each state in turn, and name it."""
    texts, friend = window.app.texts, replace(ELENI, nickname=LONG_NAME)
    game = IndexedGame(Path("x"), 0, 0, Status.UNFINISHED, Outcome.IN_PLAY, Need.MOVES)
    games = {ELENI.key: HeadToHead("", "", 12, 1, 30, 0)}, {ELENI.key: game}
    monkeypatch.setattr(scene, "_read_games_in_full", lambda: games)
    monkeypatch.setattr(inviting, "LOOK_FOR_MS", 0)
    window.app.push(page := FriendsScene(window.app))
    yield "nobody"
    others = [FriendNow(Friend(b"n", "Νίκος")), FriendNow(Friend(b"b", "Bob", is_blocked=True))]
    see(window, FriendNow(friend, True, True, True), *others)
    window.wait_until(lambda: page.list.items[0].score)
    yield "list"
    click_friend(window, LONG_NAME, "text")
    yield "in play"
    window.key("escape")
    see(window, FriendNow(friend), problem=Problem(NoPresence.NO_RELAY))
    yield "trouble"
    for doorbell in (b"", b"d"):
        see(window, FriendNow(replace(friend, doorbell=doorbell)))
        window.app.change_settings(relay_consent=RelayConsent.NO)
        click_friend(window, LONG_NAME)
        yield f"absent {doorbell}"
        window.key("escape")
    for verb in ("remove", "block"):
        click_friend(window, LONG_NAME, "more")
        yield "manage"
        window.click(texts(f"friends.{verb}"))
        yield verb
        window.key("escape")
    window.app.change_settings(hidden=True)
    yield "hidden"
    window.app.push(SettingsScene(window.app))
    window.send()
    window.click(texts("friends.settings.network"))
    yield "settings"


@pytest.mark.parametrize("language", ["el", "en"])
def test_everything_fits(language, monkeypatch):
    monkeypatch.delenv("STAVROLEXO_DEFAULT_RELAYS")  # For its credit. Nothing here has a network.
    with driving(language=language) as window:
        for name in screens(window, monkeypatch):
            assert faults_in_views(window, [LONG_NAME], VIEWS[2:3]) == [], name
            assert name == "settings" or protocol_in(window.text) == []
        see(window, replace(INVITING, friend=replace(ELENI, nickname=LONG_NAME)))
        assert not [line.text for line in window.app.canvas.written if line.is_cut]
