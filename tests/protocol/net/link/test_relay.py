import socket
import sys
import time

import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.link.relay import Place, RelayWait
from stavrolexo.protocol.net.relays import (
    DEFAULTS_VARIABLE,
    PUBLIC_RELAY,
    default_relays,
    parse_relays,
)
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.protocol.net.peers import GUEST, HOME, HOST, OTHER, until
from tests.protocol.net.transit import TransitRelay


class Waiter:
    def __init__(self, room, identity, relay, is_dialler, secret=b"ours", **options):
        self.met, self.heard, self.wait = [], [], None
        self.loop = Loop()
        place = Place(secret, is_dialler)

        def begin():
            self.wait = RelayWait(self.loop, identity, Seat.HOST, self, [relay], place, **options)

        self.loop.call(begin)
        room.stack.callback(self.loop.stop)
        until(lambda: self.wait)

    def on_ready(self, connection):
        self.met.append(connection.peer_key)
        connection.send(b"hello")

    def on_payload(self, connection, payload):
        self.heard.append(payload)

    def on_closed(self, connection, problem):
        self.heard.append(problem.reason)


def test_the_channel_runs_through_the_relay_between_opposite_sides_only(room, transit):
    guests = [Waiter(room, GUEST, transit.address, True) for _ in range(2)]
    elsewhere = Waiter(room, OTHER, transit.address, False, b"theirs")
    until(lambda: all(each.wait.is_waiting for each in (*guests, elsewhere)))
    host = Waiter(room, HOST, transit.address, False, takes_many=True)
    until(lambda: host.heard == [b"hello"] * 2)  # The relay dropped one guest, who came back.
    until(lambda: [each.met for each in guests] == [[HOST.public]] * 2)
    assert elsewhere.met == []


def test_both_come_back_to_a_relay_that_restarts(room):
    relay = TransitRelay(room.stack)
    ends = [Waiter(room, who, relay.address, who is GUEST) for who in (HOST, GUEST)]
    until(lambda: all(each.heard for each in ends))
    relay.kill()
    assert until(lambda: ends[0].wait.problem).reason is LinkTrouble.RELAY_DOWN
    relay.start()
    until(lambda: all(len(each.met) == 2 for each in ends))
    assert ends[0].wait.problem is None


@pytest.mark.parametrize("answer", [b"", b"bad handshake\n", b"ok\nrubbish"])
def test_a_failing_relay_is_asked_ever_less_often(room, answer):
    server = room.stack.enter_context(socket.create_server((HOME, 0)))
    Waiter(room, HOST, Address(*server.getsockname()), False, takes_many=True)
    times = []
    for _ in range(5):
        with server.accept()[0] as sock:
            times.append(time.monotonic())
            assert sock.recv(200) == Place(b"ours", False).request
            sock.sendall(answer)
    assert times[-1] - times[-2] >= 1.5


def test_a_name_that_cannot_be_looked_up_is_told(room, monkeypatch):
    def no_dns(*_, **__):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", no_dns)
    waiter = Waiter(room, HOST, Address("relay.test", 4001), False)
    assert until(lambda: waiter.wait.problem).reason is LinkTrouble.RELAY_UNKNOWN


def test_relays_are_read_as_people_write_them(monkeypatch):
    monkeypatch.setenv(DEFAULTS_VARIABLE, "usual.test:9")
    found = parse_relays(" a.test, tcp:b.test:5 PUBLIC,a.test:4001 [::1]:7")
    assert list(map(str, found)) == ["a.test:4001", "b.test:5", "usual.test:9", "[::1]:7"]
    assert parse_relays("") == ()
    with pytest.raises(Problem):
        parse_relays("a.test:port")


def test_tests_cannot_reach_the_public_relay():
    assert default_relays() == parse_relays("public") == ()
    with pytest.raises(RuntimeError):  # This only raises the event: nothing is looked up.
        sys.audit("socket.getaddrinfo", PUBLIC_RELAY.host, PUBLIC_RELAY.port, 0, 0, 0)
