"""The Host and Join screens, against real lobbies on loopback."""

import contextlib
import socket
from concurrent.futures import Future
from functools import partial
from types import SimpleNamespace

import pytest

from stavrolexo.client.online import hosting
from stavrolexo.client.online.friends import remember_friend
from stavrolexo.client.online.joining import Joining, JoinOptions
from stavrolexo.client.online.resuming import resume_game
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.window.screens.game import address, resume
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.online import host, join
from stavrolexo.client.window.shared import invitation
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.discovery.announcement import Announcement
from stavrolexo.protocol.net.discovery.open_games import FoundGame
from stavrolexo.protocol.net.invite import Target, parse_target, write_invite
from stavrolexo.protocol.net.lobby import host_search
from stavrolexo.protocol.net.router import reach
from stavrolexo.protocol.net.trouble import LinkTrouble, RouterTrouble
from tests.client.online.players import write_tiles
from tests.client.window.driver import VIEWS, driving
from tests.client.window.plain import faults_in_views, protocol_in
from tests.protocol.net.conftest import apart, room, transit
from tests.protocol.net.peers import GUEST, HOME, HOST, OTHER, PATIENCE_S, reason_of, until

__all__ = ["apart", "room", "transit"]

WORDS = Lexicon.from_words(["AT", "TO"], "club")
LONG_NAME = "Κωνσταντίνος Παπαδημητρακόπουλος"
IN_BOTH_LANGUAGES = pytest.mark.parametrize("language", ["en", "el"])


@pytest.fixture(autouse=True)
def lan(monkeypatch):
    """Stands in for the LAN and the router, so that nothing leaves loopback."""
    lan = SimpleNamespace(games=(), services={}, close=lambda: None, routers=[])

    def ask_router(_port):
        lan.routers.append(SimpleNamespace(opened=Future(), close=lambda: None))
        return lan.routers[-1]

    monkeypatch.setattr(join, "Discovery", lambda: lan)
    monkeypatch.setattr(host_search, "Browser", lambda _: lan)
    monkeypatch.setattr(hosting, "Announcer", lambda *_: lan)
    monkeypatch.setattr(reach, "RouterPort", ask_router)
    monkeypatch.setattr(host, "HostOptions", partial(hosting.HostOptions, port=0, bind=HOME))
    return lan


@pytest.fixture
def tiles(tmp_path):
    return str(write_tiles(tmp_path / "small.toml"))


def press(d, key):
    d.click(d.app.texts(key))


def see(d, key, **details):
    d.wait_until(lambda: d.app.texts(key, **details) in d.text)
    assert faults_in_views(d, views=VIEWS[::2]) == []
    if not (getattr(d.scene, "shows_more", False) or key.startswith(("address.", "resume."))):
        assert protocol_in(d.text) == []


def open_game(d):
    see(d, "host.open")
    press(d, "host.open")
    see(d, "waiting.nobody")
    return d.scene.hosting


@IN_BOTH_LANGUAGES
def test_the_host_copies_the_invite_declines_a_suspect_and_accepts_a_friend(
    room, tiles, monkeypatch, language
):
    copied = []
    monkeypatch.setattr(invitation, "copy_text", copied.append)
    remember_friend(GUEST.public, LONG_NAME)
    with driving(host.HostScene, language=language, tiles=tiles) as d:
        press(d, "terms.no_clock")
        open_game(d)
        press(d, "code.copy_invite")
        (address,) = parse_target(copied[0]).addresses
        suspect = room.guest(address, identity=OTHER, name=LONG_NAME)
        see(d, "friend.new_key", name=LONG_NAME)
        press(d, "waiting.decline")
        assert reason_of(suspect.seated) is LinkTrouble.DECLINED
        friend = room.guest(address, name=LONG_NAME)
        see(d, "friend.known")
        press(d, "waiting.accept")
        see(d, "waiting.choosing")
        assert friend.offered.result(PATIENCE_S).terms.turn_seconds is None
        friend.sit()
        d.wait_until(lambda: any(isinstance(scene, GameScene) for scene in d.app.scenes))
        assert isinstance(d.app.scenes[1], GameScene), "leaving the game leads to the menu"


@IN_BOTH_LANGUAGES
def test_the_router_is_asked_only_by_its_button_and_its_answer_is_shown(
    room, lan, monkeypatch, language
):
    longest = (Address("192.168.100.200", 17827), Address("2001:db8" + ":abcd" * 6, 17827))
    monkeypatch.setattr(reach, "reachable_at", lambda _: longest * 2)
    with driving(host.HostScene, language=language) as d:
        game = open_game(d)
        press(d, "meeting.more")
        see(d, "invitation.router")
        assert lan.routers == []
        press(d, "invitation.router")
        see(d, "invitation.router_asking")
        lan.routers[0].opened.set_exception(
            Problem(RouterTrouble.SHARED_ADDRESS, address="100.64.1.2")
        )
        see(d, RouterTrouble.SHARED_ADDRESS, address="100.64.1.2")
        press(d, "invitation.router")
        lan.routers[1].opened.set_result(outside := Address("203.0.113.7", 17827))
        see(d, "invitation.router_open", address=outside)
        assert parse_target(game.reach.invite).addresses[0] == outside
        d.key("escape")
        assert reason_of(game.match) is LinkTrouble.CANCELLED
        assert reason_of(room.guest(game.reach.listening[0]).seated) is LinkTrouble.REFUSED


@IN_BOTH_LANGUAGES
def test_the_guest_pastes_an_invite_and_fetches_the_word_list(room, tiles, monkeypatch, language):
    terms = {"words_hash": WORDS.digest, "tile_set": choose_tile_set(tiles)}
    lobby = room.host(asks=True, words=WORDS.to_bytes(), **terms)
    remember_friend(OTHER.public, "Νίκος")
    monkeypatch.setattr(join, "pasted_text", lambda: write_invite(HOST.public, lobby.listening))
    with driving(join.JoinScene, language=language, name="Μαρία") as d:
        press(d, "join.paste")
        press(d, "join.go")
        see(d, "joining.knocking")
        lobby.accept(until(lambda: lobby.callers)[0])
        see(d, "joining.words_missing")
        see(d, "friend.new_key", name="Νίκος")
        press(d, "joining.fetch_and_play")
        d.wait_until(lambda: isinstance(d.app.scenes[1], GameScene))
        assert lobby.seated.result(PATIENCE_S)[0].names == ("Νίκος", "Μαρία")


@IN_BOTH_LANGUAGES
def test_mistakes_are_explained_and_an_empty_list_gives_the_firewall_hint(
    room, monkeypatch, language
):
    monkeypatch.setattr(join, "HINT_AFTER_MS", 300)
    with driving(join.JoinScene, language=language) as d:
        d.type("my code!")
        d.key("return")
        see(d, "join.not_a_code")
        d.key("ctrl+a")
        d.type("192.168.1")
        d.key("return")
        see(d, "address.syntax", found="192.168.1")
        d.wait_until(lambda: d.app.texts("join.missing") in d.text)
        press(d, "join.missing")
        see(d, "join.firewall")
        d.key("ctrl+a")
        d.type(str(dead := room.dead_address()))
        d.key("return")
        see(d, "link.refused", address=dead)
        press(d, "joining.again")
        see(d, "link.refused", address=dead)
        d.key("escape")
        assert d.scene.address.text == str(dead)


@pytest.mark.parametrize(("announced_seconds", "is_asked"), [(120, False), (300, True)])
def test_one_click_joins_a_lan_game_unless_the_offer_differs(
    room, lan, announced_seconds, is_asked
):
    lobby = room.host(words_hash=bundled_lexicon("el").digest)
    said = Announcement("Νίκος", "el", announced_seconds)
    lan.games = (FoundGame("label", said, lobby.listening[0], HOST.public),)
    with driving(join.JoinScene) as d:
        d.click(d.scene.games.row_rect(0))
        if is_asked:
            see(d, "joining.offer")
        else:
            d.wait_until(lambda: isinstance(d.app.scenes[1], GameScene))


@IN_BOTH_LANGUAGES
def test_a_game_is_reopened_and_told_where_the_friend_has_gone(room, tiles, tmp_path, language):
    records = [tmp_path / name for name in ("host.game", "guest.game")]
    options = hosting.HostOptions("Νίκος", 0, HOME, False, records[0], accepts_anyone=True)
    game = hosting.Hosting(options, choose_tile_set(tiles), WORDS, None)
    joining = Joining(Target((game.reach.listening[0],)), JoinOptions("Maria", records[1]))
    joining.agree()
    matches = [each.match.result(PATIENCE_S) for each in (game, joining)]
    until(lambda: all(match.snapshot.rack for match in matches))
    for match in matches:
        match.close()
    for match in matches:  # Other programs have taken both ports since.
        room.stack.enter_context(socket.create_server((HOME, match.transport.listening[0].port)))
    with driving(language=language) as d, contextlib.closing(resume_game(records[0])) as friend:
        resume.resume_game(d.app, tmp_path / "nonesuch.game")
        d.wait_until(lambda: d.app.last_toast and "nonesuch.game" in d.app.last_toast.text)
        resume.resume_game(d.app, records[1])
        d.wait_until(lambda: isinstance(d.scene, GameScene))
        address.ask_for_address(d.app, d.scene.match)
        see(d, "resume.theirs_how")
        d.key("return")
        assert isinstance(d.scene, address.AddressScene), "an empty address is a mistake"
        assert not friend.snapshot.is_connected
        d.type(friend.transport.reach.invite)
        d.key("return")
        d.wait_until(lambda: isinstance(d.scene, GameScene) and d.scene.snapshot.is_connected)
