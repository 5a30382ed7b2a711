"""The code and the question about the relay, on the Host and Join screens."""

import socket
from types import SimpleNamespace

import pytest

from stavrolexo.client.storage.settings import RelayConsent, load_settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.window.screens.game.reconnecting import ReconnectDialog
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.online import host, join
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.code import new_code
from stavrolexo.protocol.net.invite import write_invite
from stavrolexo.protocol.net.lobby import host_search
from stavrolexo.protocol.net.relays import DEFAULTS_VARIABLE, PUBLIC_RELAY
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.transport import Up
from tests.client.window.driver import driving
from tests.client.window.plain import faults_in_views, protocol_in
from tests.client.window.screens.test_meeting_scenes import (
    IN_BOTH_LANGUAGES,
    lan,
    open_game,
    press,
    see,
    tiles,
)
from tests.protocol.net.conftest import apart, room, transit
from tests.protocol.net.lobby.test_code_check import mistyped
from tests.protocol.net.peers import HOME, HOST, PATIENCE_S, reason_of

__all__ = ["apart", "lan", "room", "tiles", "transit"]


@pytest.fixture
def relay(transit, monkeypatch):
    monkeypatch.setenv(DEFAULTS_VARIABLE, str(transit.address))
    return (transit.address,)


@pytest.fixture
def waiting(room, relay, tiles, apart):
    lobby = room.host(words_hash=bundled_lexicon("en").digest, tile_set=choose_tile_set(tiles))
    lobby.use_code(new_code())
    lobby.use_relays(relay)
    return lobby


def shown(code):
    return str(code).replace(" ", "  ")


@IN_BOTH_LANGUAGES
def test_the_host_says_no_then_yes_and_renews_a_dead_code(room, lan, relay, tiles, language):
    with driving(host.HostScene, language=language, tiles=tiles) as d:
        press(d, "host.open")
        see(d, "relay.title")
        press(d, "relay.no")
        see(d, "code.only_nearby")
        game = d.scene.hosting
        assert game.reach.relays == () and shown(game.lobby.code) in d.text
        assert HOME not in d.text and d.app.texts("meeting.own_key", code="") not in d.text
        press(d, "code.allow")
        press(d, "relay.yes")
        see(d, "code.anywhere")
        assert load_settings()[0].relay_consent is RelayConsent.YES
        code = game.lobby.code
        for _ in range(3):
            guest = room.guest(code=mistyped(code), relays=relay)
            assert reason_of(guest.offered) is LinkTrouble.WRONG_CODE
        see(d, "code.dead")
        assert shown(code) not in d.text
        press(d, "code.new")
        code = game.lobby.code
        assert shown(code) in d.text and lan.text["place"] == code.place
        guest = room.guest(code=code, relays=relay)
        guest.offered.result(PATIENCE_S)
        guest.sit()
        d.wait_until(lambda: isinstance(d.scene, GameScene))


@IN_BOTH_LANGUAGES
def test_the_host_is_asked_only_once_and_sees_that_the_relay_is_down(room, language):
    dead = room.dead_address()
    settings = {"relay_consent": RelayConsent.YES, "relays": (str(dead),)}
    with driving(host.HostScene, language=language, **settings) as d:
        open_game(d)
        see(d, "plain.no_internet")
        press(d, "meeting.more")
        assert str(dead) in d.text
        assert d.layout_faults() == []


@IN_BOTH_LANGUAGES
def test_the_guest_mends_a_slip_and_is_then_in_the_game(waiting, language):
    with driving(join.JoinScene, language=language) as d:
        d.type(str(waiting.code)[:-1].replace(" ", ""))
        assert d.scene.address.text == str(waiting.code)[:-1]
        d.key("return")
        see(d, "address.code_length", count=11)
        d.type(mistyped(waiting.code).password[-1])
        d.key("return")
        press(d, "relay.yes")
        see(d, "link.wrong_code")
        press(d, "joining.other_code")
        d.key("ctrl+a")
        d.type(str(waiting.code))
        d.key("return")
        d.wait_until(lambda: isinstance(d.scene, GameScene))
        d.wait_until(lambda: d.scene.snapshot.is_connected)
        assert d.app.texts("relay.path_relayed") not in d.text
        press(d, "library.details")
        assert d.app.texts("relay.path_relayed") in d.text


@IN_BOTH_LANGUAGES
def test_a_guest_who_said_no_is_offered_the_relay_when_nothing_else_works(
    waiting, monkeypatch, language
):
    monkeypatch.setattr(host_search, "NEARBY_MS", 100)
    with driving(join.JoinScene, language=language, relay_consent=RelayConsent.NO) as d:
        d.type(str(waiting.code))
        d.key("return")
        see(d, "plain.not_nearby")
        press(d, "relay.yes")
        see(d, "relay.title")
        press(d, "relay.yes")
        d.wait_until(lambda: isinstance(d.scene, GameScene))


def test_an_invites_relay_is_not_contacted_before_a_yes(room):
    server = room.stack.enter_context(socket.create_server((HOME, 0)))
    relays = (Address(*server.getsockname()),)
    invite = write_invite(HOST.public, (room.dead_address(),), relays, bytes(16))
    with driving(join.JoinScene) as d:
        d.type(invite)
        d.key("return", "escape")
        assert isinstance(d.scene, join.JoinScene)
        assert d.app.settings.relay_consent is RelayConsent.NOT_ASKED
        d.key("return")
        press(d, "relay.no")
        see(d, "joining.failed")
    server.setblocking(False)
    with pytest.raises(BlockingIOError):
        server.accept()


@IN_BOTH_LANGUAGES
def test_a_game_made_at_home_carries_on_through_the_relay_once_both_ask(
    room, relay, apart, language
):
    ends = room.seat()
    for end in ends:
        end.transport.close()
    ours, theirs = (room.reopen(end, addresses=(), port=0) for end in ends)
    theirs.transport.redirect((), relay)
    match = SimpleNamespace(snapshot=SimpleNamespace(is_connected=False), transport=ours.transport)
    with driving(lambda app: ReconnectDialog(app, match), language=language) as d:
        assert protocol_in(d.text) == [] and faults_in_views(d) == []
        press(d, "relay.yes")
        press(d, "relay.yes")
        assert ours.expect(Up).is_relayed


@IN_BOTH_LANGUAGES
def test_the_question_credits_the_public_relay_and_fits(language):
    with driving(language=language) as d:
        ask_consent(d.app, lambda: None, [PUBLIC_RELAY, Address("relay.test", 1)])  # Only words.
        d.send()
        see(d, "relay.credit")
        press(d, "library.details")
        assert "magic-wormhole" in d.text and "relay.test" in d.text
        assert d.layout_faults() == []
