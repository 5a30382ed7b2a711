"""Agreeing on features in the handshake, and what the first of them allows."""

import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.net.link.channel import LENGTH_BYTES, PREAMBLE, Channel
from stavrolexo.protocol.net.messages import KNOWN_MESSAGES, Offer
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.session.messages import Chat
from stavrolexo.protocol.transport import Down, Up
from tests.protocol.net.link.test_channel import carry, refusal, taken
from tests.protocol.net.peers import GUEST, HOST, TERMS, RawPeer
from tests.protocol.net.transport.test_tcp import raw_guest

NOVEL = wire.encode({"type": "wink", "eye": "left"})
LONGER_CHAT = wire.encode({"type": "chat", "text": "Γεια", "colour": [1, 2]})


def ends(dialler, listener):
    return (
        Channel(GUEST, Seat.GUEST, is_dialler=True, now_ms=0, features=frozenset(dialler)),
        Channel(HOST, Seat.HOST, is_dialler=False, now_ms=0, features=frozenset(listener)),
    )


@pytest.mark.parametrize(
    ("dialler", "listener", "agreed"),
    [("abc", "bcd", "bc"), ("a", "b", ""), ("a", "", ""), ("", "a", "")],
)
def test_both_ends_agree_on_what_both_list(dialler, listener, agreed):
    guest, host = ends(dialler, listener)
    for source, sink in ((guest, host), (host, guest), (guest, host)):
        carry(source, sink)
    guest.send(b"hello")
    assert carry(guest, host) == [b"hello"]
    assert guest.features == host.features == set(agreed)


@pytest.mark.parametrize("dialler", ["a", ""])
def test_the_request_for_features_cannot_be_stripped_or_added(dialler):
    guest, host = ends(dialler, "a")
    first = bytearray(taken(guest))
    first[-1] ^= 0x80
    assert list(host.receive(bytes(first))) == []
    assert refusal(guest, taken(host)) is LinkTrouble.FORGED


def test_the_listeners_list_cannot_be_changed():
    guest, host = ends("a", "a")
    carry(guest, host)
    answer = bytearray(taken(host))
    answer[len(PREAMBLE) + LENGTH_BYTES + 32] ^= 1
    assert refusal(guest, bytes(answer)) is LinkTrouble.FORGED


def test_the_diallers_list_cannot_be_left_out():
    guest, host = ends("a", "a")
    carry(guest, host)
    carry(host, guest)
    flight = taken(guest)
    after_the_list = flight[LENGTH_BYTES + int.from_bytes(flight[:LENGTH_BYTES]) :]
    assert refusal(host, after_the_list) is LinkTrouble.FORGED


@pytest.mark.parametrize("junk", [7, [7], {"a": 1}, [["a"]]])
def test_a_list_that_is_no_list_of_names_is_refused(junk, monkeypatch):
    guest, host = ends("a", "a")
    monkeypatch.setattr(host, "_feature_list", lambda: wire.encode(junk))
    carry(guest, host)
    assert refusal(guest, taken(host)) is LinkTrouble.MALFORMED


def test_two_programs_of_today_skip_messages_and_fields_that_they_do_not_know(room):
    host, guest = room.seat()
    for payload in (NOVEL, LONGER_CHAT):
        guest.transport.send(payload)
    assert wire.unpack(host.next(), [Chat]) == Chat("Γεια")
    guest.transport.drop()
    host.expect(Down)
    assert host.expect(Up).features == guest.expect(Up).features == FEATURES


def test_with_a_first_release_nothing_is_skipped(room):
    host, peer = raw_guest(room)
    peer.say(NOVEL, LONGER_CHAT)
    assert [host.next(), host.next()] == [NOVEL, LONGER_CHAT]


def test_the_lobby_skips_them_too(room):
    peer = RawPeer(room.socket(room.host().listening[0]), features=FEATURES)
    peer.say(NOVEL, wire.encode({"type": "hello", "name": "Maria", "face": 3}))
    assert peer.hear(Offer).terms.tile_set == TERMS.tile_set


def test_an_unknown_term_is_never_skipped():
    offer = wire.decode(wire.pack(Offer("Νίκος", TERMS, bytes(16))))
    offer["terms"]["handicap"] = 50
    with pytest.raises(Problem):
        wire.unpack(wire.known_part(wire.encode(offer), KNOWN_MESSAGES), [Offer])


def test_no_message_of_ours_would_be_skipped():
    places = ("stavrolexo.protocol.net.messages", "stavrolexo.protocol.session")
    ours = {each for each in wire.Message.__subclasses__() if each.__module__.startswith(places)}
    assert ours == set(KNOWN_MESSAGES.values())
