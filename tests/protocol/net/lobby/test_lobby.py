import random
import socket
import sys
import threading
from dataclasses import replace

import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.invite import fingerprint_of
from stavrolexo.protocol.net.link import connection
from stavrolexo.protocol.net.link.channel import MAGIC
from stavrolexo.protocol.net.link.listener import listen
from stavrolexo.protocol.net.lobby import guest_lobby
from stavrolexo.protocol.net.messages import Hello, Offer, Refusal, Sit, Why, Words, series_id_of
from stavrolexo.protocol.net.trouble import BadOffer, CannotListen, LinkTrouble
from stavrolexo.protocol.terms import NEWEST_RULES
from tests.needs import need
from tests.protocol.net.peers import (
    GUEST,
    HOME,
    HOST,
    OTHER,
    PATIENCE_S,
    TERMS,
    End,
    RawPeer,
    assert_talking,
    is_hung_up,
    reason_of,
    until,
)

OFFER = Offer("Νίκος", TERMS, bytes(16))


def fake_host(room, *answers):
    """A host that answers each message with the next of `answers`."""

    def serve(sock):
        peer = RawPeer(sock, HOST, Seat.HOST, is_dialler=False)
        for answer in answers:
            peer.hear()
            peer.say(answer)
        is_hung_up(sock)

    return room.server(serve)


def test_both_sides_end_with_the_same_agreement_and_clean_names(room):
    host = room.host(asks=True)
    guest = room.guest(host.listening[0], name="Μαρία")
    (caller,) = until(lambda: host.callers)
    assert (caller.name, caller.key, guest.offered.done()) == ("Μαρία", GUEST.public, False)
    host.accept(caller)
    assert guest.offered.result(PATIENCE_S).terms == replace(TERMS, rules=NEWEST_RULES)
    assert not host.seated.done(), "the guest has yet to take the offer"
    guest.sit()
    ours, theirs = (lobby.seated.result(PATIENCE_S)[0] for lobby in (host, guest))
    assert ours == replace(theirs, seat=Seat.HOST)
    assert (ours.keys, ours.names) == ((HOST.public, GUEST.public), ("Νίκος", "Μαρία"))


@pytest.mark.parametrize("name", ["", " a\u0301\0 b ", "x" * 31 + " y"])
def test_both_sides_clean_a_name_alike(room, name):
    host = room.host()
    guest = room.guest(host.listening[0], name=name)
    names = guest.offered.result(PATIENCE_S).names
    assert names[Seat.GUEST] == host.callers[0].name != name


def test_names_from_the_wire_are_cleaned(room):
    host = room.host(asks=True)
    RawPeer(room.socket(host.listening[0])).say(Hello("\0Bad\x1b\n" + "x" * 300))
    assert until(lambda: host.callers)[0].name == "Bad " + "x" * 28
    guest = room.guest(fake_host(room, replace(OFFER, name="\u202e")))
    assert guest.offered.result(PATIENCE_S).names[Seat.HOST] == "?"


def test_a_declined_guest_is_told_and_the_next_gets_in(room):
    host = room.host(asks=True)
    first = room.guest(host.listening[0], identity=OTHER)
    host.decline(until(lambda: host.callers)[0])
    assert reason_of(first.seated) is LinkTrouble.DECLINED
    second = room.guest(host.listening[0])
    host.accept(until(lambda: host.callers)[0])
    assert second.offered.result(PATIENCE_S).keys[Seat.GUEST] == GUEST.public


def test_nobody_sits_on_an_offer_that_is_not_theirs_or_was_withdrawn(room):
    host = room.host()
    guest = room.guest(host.listening[0])
    sit = Sit(series_id_of(guest.offered.result(PATIENCE_S)), 0)
    for identity in (OTHER, GUEST):
        peer = RawPeer(room.socket(host.listening[0]), identity)
        peer.say(sit)
        assert peer.hear(Refusal).why is Why.OTHER_GAME
        for caller in host.callers:
            host.decline(caller)
        assert reason_of(guest.seated) is LinkTrouble.DECLINED


def test_the_first_to_sit_wins_and_the_rest_hear_that_the_game_is_full(room):
    host = room.host()
    slow = room.guest(host.listening[0])  # Another window of the same user.
    slow.offered.result(PATIENCE_S)
    ends = room.seat(host)
    assert reason_of(slow.seated) is LinkTrouble.FULL
    for end in ends:
        for identity in (OTHER, GUEST):
            assert (
                reason_of(room.guest(end.transport.listening[0], identity=identity).seated)
                is LinkTrouble.FULL
            )
    assert_talking(*ends)


def test_two_windows_of_one_user_can_play(room):
    assert_talking(*room.seat(identity=HOST))


def test_the_host_hears_of_a_guest_who_walks_away(room):
    host = room.host()
    guest = room.guest(host.listening[0])
    guest.offered.result(PATIENCE_S)
    guest.close()
    ((caller, problem),) = until(lambda: host.left)
    assert (caller.name, problem.reason, host.callers) == ("Maria", LinkTrouble.CLOSED, ())


def test_a_lost_welcome_does_not_strand_the_host(room):
    host = room.host()
    relay = room.relay(host.listening[0])
    guest = room.guest(relay.address)
    guest.offered.result(PATIENCE_S)
    relay.swallows = {"down"}
    guest.sit()
    host.seated.result(PATIENCE_S)
    relay.cut()
    relay.swallows = set()
    assert_talking(*(End(*lobby.seated.result(PATIENCE_S)) for lobby in (host, guest)))


def test_an_invite_refuses_a_host_with_another_key_but_finds_the_right_one(room):
    wrong, right = room.host(identity=OTHER).listening[0], room.host().listening[0]
    pin = fingerprint_of(HOST.public)
    refused = room.guest(room.dead_address(), wrong, fingerprint=pin)
    assert reason_of(refused.seated) is LinkTrouble.WRONG_KEY
    guest = room.guest(wrong, right, fingerprint=pin)
    assert guest.offered.result(PATIENCE_S).keys[Seat.HOST] == HOST.public


def test_dead_silent_and_scopeless_addresses_do_not_hold_up_a_good_one(room, monkeypatch):
    monkeypatch.setattr(connection, "HANDSHAKE_MS", 10**9)
    bad = (room.server(), room.dead_address(), Address("fe80::1%nonesuch0", 9))
    assert room.guest(*bad, room.host().listening[0]).offered.result(PATIENCE_S)


def test_a_slow_name_server_holds_up_nothing_and_an_unknown_name_is_told(room, monkeypatch):
    real, answered = socket.getaddrinfo, threading.Event()

    def look_up(host, *args, **more):
        if host == HOME:
            return real(host, *args, **more)
        answered.wait(PATIENCE_S)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    lost = room.guest(Address("nobody", 9))
    assert room.guest(Address("nobody", 9), room.host().listening[0]).offered.result(PATIENCE_S)
    answered.set()
    assert reason_of(lost.seated) is LinkTrouble.UNKNOWN_NAME


def test_ipv6_works(room):
    try:
        host = room.host(bind="[::1]")
    except Problem:
        need(False, "this machine has no IPv6 loopback")
    assert_talking(*room.seat(host))


def speak(data):
    return lambda sock: (sock.sendall(data), is_hung_up(sock))


@pytest.mark.parametrize(
    ("serve", "reason"),
    [
        (speak(b"HTTP/1.1 400 Bad Request\r\n"), LinkTrouble.OTHER_PROGRAM),
        (speak(MAGIC + b"\x00\x63\r\n"), LinkTrouble.THEY_ARE_NEWER),
        (speak(MAGIC + b"\x00\x00\r\n"), LinkTrouble.THEY_ARE_OLDER),
        (lambda sock: sock.recv(100), LinkTrouble.HUNG_UP),
    ],
)
def test_something_else_on_the_port_is_named(room, serve, reason):
    address = room.server(serve)
    problem = room.guest(address).seated.exception(PATIENCE_S)
    assert (problem.reason, problem.details) == (reason, {"address": str(address)})


def test_a_refused_and_a_silent_connection_are_told_apart(room, monkeypatch):
    assert reason_of(room.guest(room.dead_address()).seated) is LinkTrouble.REFUSED
    monkeypatch.setattr(connection, "HANDSHAKE_MS", 600)
    assert reason_of(room.guest(room.server()).seated) is LinkTrouble.MUTE


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse when a backlog is full")
def test_a_dial_that_gets_no_answer_says_so(room, monkeypatch):
    monkeypatch.setattr(connection, "HANDSHAKE_MS", 600)
    with socket.create_server((HOME, 0), backlog=0) as deaf:
        address = Address(*deaf.getsockname())
        room.socket(address)
        assert reason_of(room.guest(address).seated) is LinkTrouble.NO_ANSWER


def test_a_guest_of_another_version_learns_ours_and_the_host_is_told(room):
    host = room.host()
    sock = room.socket(host.listening[0])
    sock.sendall(MAGIC + b"\x00\x63\r\n")
    assert sock.recv(100).startswith(MAGIC + wire.VERSION.to_bytes(2))
    assert until(lambda: host.left)[0][1].reason is LinkTrouble.THEY_ARE_NEWER


def test_a_port_in_use_is_told_or_passed_over(room):
    port = room.server().port
    with pytest.raises(Problem) as caught:
        listen(HOME, [port])
    assert (caught.value.reason, caught.value.details) == (CannotListen.PORT_IN_USE, {"port": port})
    with listen(HOME, [port, 0])[0] as sock:
        assert sock.getsockname()[1] != port


@pytest.mark.parametrize(
    ("terms", "reason"), [({"rules": "zoo-99"}, BadOffer.RULES), ({"rounds": 63}, BadOffer.ROUNDS)]
)
def test_the_guest_refuses_unknown_rules_and_weak_proofs(room, terms, reason):
    assert reason_of(room.guest(room.host(**terms).listening[0]).offered) is reason


def test_the_word_list_crosses_the_channel(room):
    words = random.Random(1).randbytes(3_000_000)
    guest = room.guest(room.host(words=words).listening[0])
    guest.offered.result(PATIENCE_S)
    guest.fetch_words()
    assert (guest.words.result(PATIENCE_S) == words, guest.words_fraction) == (True, 1)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (Words(guest_lobby.WORDS_BYTES_MAX + 1, b"x"), BadOffer.WORDS_TOO_BIG),
        (Words(1, b"xx"), LinkTrouble.MALFORMED),
        (Words(0, b""), LinkTrouble.MALFORMED),
    ],
)
def test_a_word_list_is_size_limited(room, words, reason):
    guest = room.guest(fake_host(room, OFFER, words))
    guest.offered.result(PATIENCE_S)
    guest.fetch_words()
    assert reason_of(guest.words) is reason


BAD_PAYLOADS = [
    bytes.fromhex("dd7fffffff"),
    b"\x91" * 2000 + b"\0",
    bytes.fromhex("8101a161"),
    bytes.fromhex("82a16101a16102"),
    wire.encode({"type": "sit", "table": b"", "port": True}),
    wire.encode({"type": "refusal", "why": True}),
    wire.encode({"type": "welcome", "port": 1, "lan": False}),
]


@pytest.mark.parametrize("payload", BAD_PAYLOADS, ids=range(len(BAD_PAYLOADS)))
def test_a_malformed_message_ends_the_connection_at_once_on_either_side(room, payload):
    assert reason_of(room.guest(fake_host(room, payload)).seated) is LinkTrouble.MALFORMED
    host = room.host()
    peer = RawPeer(room.socket(host.listening[0]))
    peer.say(Hello("Eve"), payload)
    assert until(lambda: host.left)[0][1].reason in (LinkTrouble.MALFORMED, LinkTrouble.TOO_BIG)
    assert is_hung_up(peer.socket)
