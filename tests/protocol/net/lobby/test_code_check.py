"""The code's password: who gets in, and how few guesses anyone has."""

import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.net.code import new_code
from stavrolexo.protocol.net.link.relay import Place
from stavrolexo.protocol.net.lobby.code_check import CodeExchange
from stavrolexo.protocol.net.messages import (
    Ask,
    CodeAnswer,
    CodeProof,
    Hello,
    Offer,
    Refusal,
    TryCode,
    Why,
)
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.protocol.net.peers import OTHER, PATIENCE_S, TERMS, RawPeer, reason_of, until


def mistyped(code):
    return replace(code, password=f"{(int(code.password) + 1) % 10**6:06}")


@pytest.fixture
def host(room, transit):
    lobby = room.host(asks=True)
    lobby.use_code(new_code())
    lobby.use_relays((transit.address,))
    return lobby


def raw(room, host):
    return RawPeer(room.socket(host.listening[0]), features=FEATURES)


def begin_try(peer, code):
    exchange = CodeExchange(code, Seat.GUEST, SimpleNamespace(channel=peer.channel))
    peer.say(TryCode(exchange.share))
    return exchange


def assert_hung_up(peer):
    with pytest.raises((EOFError, ConnectionError)):
        peer.hear()


def test_the_right_code_is_accepted_unasked_and_dies_when_its_guest_sits(room, host, transit):
    code = host.code
    for _ in range(4):  # Right tries are not counted.
        guest = room.guest(code=code, relays=(transit.address,))
        assert guest.offered.result(PATIENCE_S).names == ("Νίκος", "Maria")
    guest.sit()
    host.seated.result(PATIENCE_S)
    assert host.code is None
    assert reason_of(room.guest(*host.listening, code=code).offered) is LinkTrouble.FULL


def test_three_wrong_tries_kill_the_code_whichever_way_they_came(room, host, transit):
    code, relays = host.code, (transit.address,)
    for addresses, through in ((host.listening, ()), ((), relays), (host.listening * 2, relays)):
        assert host.code == code, "one slip costs one try, however many paths there are"
        guest = room.guest(*addresses, code=mistyped(code), relays=through)
        assert reason_of(guest.offered) is LinkTrouble.WRONG_CODE
    until(lambda: host.code is None)
    assert [problem.reason for _, problem in host.left] == [LinkTrouble.WRONG_CODE] * 3
    assert reason_of(room.guest(*host.listening, code=code).offered) is LinkTrouble.CODE_DEAD
    assert host.callers == ()
    host.use_code(new_code())
    room.guest(code=host.code, relays=relays).offered.result(PATIENCE_S)


def test_tries_made_side_by_side_and_never_finished_count_too(room, host):
    code, peers = host.code, [raw(room, host) for _ in range(6)]
    for peer in peers:
        begin_try(peer, mistyped(code))
    answers = [peer.hear(CodeAnswer, Refusal) for peer in peers]
    assert answers.count(Refusal(Why.CODE_DEAD)) == 3
    for peer in peers:
        peer.socket.close()
    until(lambda: host.code is None)


def test_an_old_code_dies_with_its_open_tries_when_a_new_one_is_made(room, host):
    exchange = begin_try(peer := raw(room, host), host.code)
    exchange.finish(peer.hear(CodeAnswer).share)
    host.use_code(new_code())
    assert peer.hear(Refusal).why is Why.CODE_DEAD


@pytest.mark.parametrize("cheat", ["own proof", "the host's proof", "no proof", "hello", "again"])
def test_nothing_but_the_right_proof_gets_an_offer(room, host, cheat):
    exchange = begin_try(peer := raw(room, host), mistyped(host.code))
    answer = peer.hear(CodeAnswer)
    said = {
        "own proof": CodeProof(exchange.finish(answer.share), "Eve"),
        "the host's proof": CodeProof(answer.proof, "Eve"),
        "no proof": CodeProof(b"", "Eve"),
        "hello": Hello("Eve"),
        "again": TryCode(exchange.share),
    }
    peer.say(said[cheat])
    assert_hung_up(peer)
    assert host.callers == ()


@pytest.mark.parametrize("share", [b"", b"A", b"A" + bytes(32), b"A\1" + bytes(31), b"B" * 33])
def test_a_share_that_is_no_point_is_refused(room, host, share, caplog):
    (peer := raw(room, host)).say(TryCode(share))
    assert_hung_up(peer)
    assert not caplog.records


@pytest.mark.parametrize("message", [Hello("Eve"), Ask()])
def test_whoever_guesses_the_meeting_place_cannot_even_knock(room, host, transit, message):
    sock = room.socket(transit.address)
    sock.sendall(Place(host.code.meeting, is_dialler=True).request)
    assert sock.recv(3, socket.MSG_WAITALL) == b"ok\n"
    (peer := RawPeer(sock, features=FEATURES, secret=host.code.meeting)).say(message)
    assert_hung_up(peer)
    assert host.callers == () and host.code


def test_someone_in_between_who_passes_every_message_on_fools_neither_side(room, host):
    heard = []

    def sit_between(sock):
        guest = RawPeer(sock, OTHER, Seat.HOST, is_dialler=False, features=FEATURES)
        to_host = raw(room, host)
        to_host.say(guest.hear())
        guest.say(to_host.hear())
        try:
            heard.append(guest.hear())
        except (EOFError, ConnectionError):
            heard.append("neither a proof nor a name")

    guest = room.guest(room.server(sit_between), code=host.code)
    assert reason_of(guest.offered) is LinkTrouble.WRONG_CODE
    assert until(lambda: heard) == ["neither a proof nor a name"]


def test_a_false_host_cannot_skip_the_code_and_make_an_offer(room):
    def offer(sock):
        guest = RawPeer(sock, OTHER, Seat.HOST, is_dialler=False, features=FEATURES)
        guest.hear(TryCode)
        guest.say(Offer("Νίκος", replace(TERMS, rules="zoo-2"), bytes(16)))
        guest.hear()

    guest = room.guest(room.server(offer), code=new_code())
    assert reason_of(guest.offered) is LinkTrouble.MALFORMED
