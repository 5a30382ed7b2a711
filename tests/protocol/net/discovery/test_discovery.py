"""Which announced games are listed. Real multicast is tried in namespaces, with the commands."""

from types import SimpleNamespace

import pytest

from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.discovery import open_games
from stavrolexo.protocol.net.discovery.announcement import Announcement
from stavrolexo.protocol.net.discovery.mdns import Service
from stavrolexo.protocol.net.discovery.open_games import Discovery
from stavrolexo.protocol.net.link.channel import MAGIC
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.protocol.net.peers import HOST, OTHER, is_hung_up, until

SAID = Announcement("Ω" * 32, "el", 120)


@pytest.fixture
def lan(monkeypatch):
    monkeypatch.setattr(open_games, "ASK_EVERY_MS", 200)
    browser = SimpleNamespace(services={}, close=lambda: None)
    finder = Discovery(browser)

    def announce(label, *addresses, said=SAID):
        text = {key.encode(): value.encode() for key, value in said.to_text().items()}
        browser.services = browser.services | {label: Service(addresses, text)}

    yield SimpleNamespace(announce=announce, games=lambda: finder.games)
    finder.close()


def test_a_game_is_listed_at_the_address_that_answers_with_its_key_pinned(room, lan):
    host = room.host(asks=True)
    bad = (room.dead_address(), room.server(), Address("fe80::1%nonesuch0", 9))
    lan.announce(host.label, *bad, host.listening[0])
    (game,) = until(lan.games)
    assert (game.announcement, game.address) == (SAID, host.listening[0])
    assert game.target.admits(HOST.public) and not game.target.admits(OTHER.public)
    assert host.callers == (), "looking is not knocking"


def test_full_and_dead_games_leave_the_list_although_still_announced(room, lan):
    full, dead = room.host(), room.host()
    for host in (full, dead):
        lan.announce(host.label, host.listening[0])
    until(lambda: len(lan.games()) == 2)
    room.seat(full)
    dead.close()
    until(lambda: not lan.games())


def test_an_old_or_malformed_announcement_does_not_pass_for_a_live_game(room, lan):
    host, nameless = room.host(), room.host()
    lan.announce("last-time", host.listening[0])
    lan.announce(nameless.label, nameless.listening[0], said=Announcement("", "el", None))
    lan.announce(host.label, host.listening[0])
    assert [game.label for game in until(lan.games)] == [host.label]


def test_a_game_of_another_version_is_shown_with_why_it_cannot_be_joined(room, lan):
    newer = room.server(lambda sock: (sock.sendall(MAGIC + b"\0\x63\r\n"), is_hung_up(sock)))
    lan.announce("newer", newer)
    assert until(lan.games)[0].problem.reason is LinkTrouble.THEY_ARE_NEWER


def test_a_host_that_falls_silent_is_dropped_within_fifteen_seconds(room, lan, monkeypatch):
    assert open_games.ANSWER_LASTS_MS <= 14_000
    monkeypatch.setattr(open_games, "ANSWER_LASTS_MS", 1_000)
    host = room.host()
    relay = room.relay(host.listening[0])
    lan.announce(host.label, relay.address)
    until(lan.games)
    relay.swallows = {"up", "down"}
    until(lambda: not lan.games(), seconds=7)
