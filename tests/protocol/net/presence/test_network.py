"""Friends find each other through the real relay, on loopback."""

import contextlib
import socket
import threading
import time

import pytest

from stavrolexo.protocol import wire
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.presence import contacts, link, links, relay_search
from stavrolexo.protocol.net.presence.link import Carried
from stavrolexo.protocol.net.presence.messages import GameState, Invitation, Status
from stavrolexo.protocol.net.presence.relay_search import CONNECTIONS_MAX, LINKS_KEPT
from tests.protocol.net.peers import until
from tests.protocol.net.presence.programs import Program, Tap
from tests.protocol.net.transit import TransitRelay

NONCE = bytes(16)


@pytest.fixture
def stack(monkeypatch):
    monkeypatch.setattr(relay_search, "KNOCK_S", 0.5)
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def pair(stack, transit):
    ann, bob = Program(stack, transit.address), Program(stack, transit.address)
    ann.befriend(bob)
    return ann, bob


def meet(one, other):
    until(lambda: one.has_link(other) and other.has_link(one), 60)


def finish_knocking(program):
    search = program.network._relays
    until(lambda: search._working and not search._knocking, 60)


@pytest.mark.parametrize("has_doorbells", [True, False])
def test_whoever_starts_later_finds_the_other_and_leaving_is_seen(pair, has_doorbells):
    ann, bob = pair
    ann.befriend(bob, has_doorbells=has_doorbells)
    finish_knocking(ann.start())
    assert not ann.sees(bob)
    meet(ann, bob.start())
    assert (ann.sees(bob).doorbell, ann.sees(bob).told) == (bob.doorbell, ann.doorbell)
    bob.stop()
    until(lambda: not ann.sees(bob))


def test_a_status_outlives_its_link_and_a_payload_may_fill_a_frame(pair):
    ann, bob = pair
    status = Status(Invitation(7, "invite", "el", 60), 0, (GameState(NONCE, b"mark"),))
    ann.start().network.tell(bob.key, status)
    for _ in range(2):
        bob.stop()
        bob.start()
        until(lambda: bob.sees(ann) and bob.sees(ann).status == status, 60)
    carried = Carried(NONCE, b"x" * wire.PAYLOAD_BYTES_MAX)
    until(lambda: bob.network.carry(ann.key, carried) or carried in ann.carried)


def test_friends_meet_again_after_the_relay_restarts(stack):
    relay = TransitRelay(stack)
    ann, bob = Program(stack, relay.address), Program(stack, relay.address)
    ann.befriend(bob)
    meet(ann.start(), bob.start())
    relay.kill()
    until(lambda: ann.network.is_relay_in_trouble and not ann.sees(bob))
    relay.start()
    meet(ann, bob)
    until(lambda: not ann.network.is_relay_in_trouble)


def test_one_relay_in_common_is_enough(stack, transit):
    dead = Address("127.0.0.1", 1)
    ann, bob = Program(stack, dead, transit.address), Program(stack, transit.address)
    ann.befriend(bob)
    meet(ann.start(), bob.start())
    assert not ann.network.is_relay_in_trouble


def test_a_removed_friend_finds_nobody_and_the_others_learn_the_new_doorbell(stack, transit):
    ann, bob, eve = (Program(stack, transit.address) for _ in range(3))
    ann.befriend(bob)
    ann.befriend(eve)
    meet(ann.start(), eve.start())
    ann.remove(eve)
    ann.start()
    until(lambda: not eve.sees(ann))
    meet(ann, bob.start())  # Who still knocks at the old one.
    assert bob.sees(ann).doorbell == ann.doorbell
    eve.stop()
    eve.relays = ((tap := Tap(stack, transit.address)).address,)
    finish_knocking(eve.start())
    assert len(tap.requests) >= 3 and not eve.sees(ann)
    assert all(said.endswith(b"\n") and said.count(b"\n") == 1 for said in tap.said)  # No "ok".


def test_knowing_the_doorbell_is_not_being_a_friend(pair, stack, transit):
    ann, bob = pair
    eve = Program(stack, transit.address)
    eve.befriend(ann)
    del ann.contacts[eve.key]
    ann.start()
    finish_knocking(eve.start())
    meet(ann, bob.start())
    assert not eve.sees(ann) and eve.key not in ann.seen


def test_twelve_friends_are_all_seen_and_reached_within_eight_connections(
    stack, transit, monkeypatch
):
    monkeypatch.setattr(links, "QUIET_MS", 100)
    tap = Tap(stack, transit.address)
    ann, friends = Program(stack, tap.address), [Program(stack, transit.address) for _ in range(12)]
    for friend in friends:
        ann.befriend(friend)
        friend.start()
    loop_type = type(friends[0].network._loop)
    held, counts, connect = [], [], loop_type.sock_connect

    def count(loop, sock, where):
        if where[1] == tap.address.port:
            held.append(sock)
            counts.append(sum(each.fileno() >= 0 for each in held))
        return connect(loop, sock, where)

    monkeypatch.setattr(loop_type, "sock_connect", count)
    ann.start()
    until(lambda: all(map(ann.sees, friends)), 90)
    until(lambda: sum(bool(ann.has_link(each)) for each in friends) == LINKS_KEPT, 60)
    assert max(counts) <= CONNECTIONS_MAX
    assert all(each.sees(ann) for each in friends) and all(map(ann.sees, friends))

    caller, gone, *_ = [each for each in friends if not ann.has_link(each)]
    status = Status(Invitation(1, "invite", "en", None))
    caller.network.tell(ann.key, status)
    caller.network.reach(ann.key)
    until(lambda: ann.sees(caller).status == status, 60)
    gone.stop()
    ann.network.reach(gone.key)
    until(lambda: not ann.sees(gone), 60)
    assert ann.has_link(caller)


def test_the_relay_sees_no_key_and_nothing_that_lasts_beyond_the_day(pair, stack, monkeypatch):
    ann, bob = pair
    days = []
    for day in (20_000, 20_001):
        monkeypatch.setattr(contacts, "day_of", lambda _, day=day: day)
        tap = Tap(stack, bob.relays[0])
        ann.relays = (tap.address,)
        meet(ann.start(), bob.start())
        ann.stop()
        bob.stop()
        days.append({request.split()[2] for request in tap.requests})
        said = b"".join(tap.said)
        for secret in (ann.key, bob.key, ann.doorbell, bob.doorbell):
            assert secret[:8] not in said and secret.hex()[:16].encode() not in said
    assert all(days) and not days[0] & days[1]


def test_clocks_that_differ_around_midnight_share_a_day():
    midnight = 20_000 * contacts.DAY_S
    assert contacts.day_of(midnight + 1500) in contacts.days_near(midnight - 1500)
    assert contacts.day_of(midnight - 1500) in contacts.days_near(midnight + 1500)
    assert contacts.days_near(midnight + 40_000) == [20_000]


def test_a_link_that_has_died_unseen_ends_soon_after_a_message(pair, monkeypatch):
    ann, bob = pair
    meet(ann.start(), bob.start())
    monkeypatch.setattr(link, "ANSWER_MS", 500)
    asleep = threading.Event()
    bob.network._soon(lambda: asleep.wait(60))
    try:
        until(lambda: ann.network.tell(bob.key, Status()) or not ann.sees(bob))
    finally:
        asleep.set()


@pytest.mark.parametrize("reply", [b"", b"bad handshake\n", b"ok\n" + bytes(range(256))])
def test_a_relay_that_hangs_up_or_sends_junk_is_asked_ever_more_slowly(stack, reply):
    server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    ann, bob = Program(stack, Address(*server.getsockname())), Program(stack)
    ann.befriend(bob)
    ann.start()
    server.settimeout(30)
    times = []
    for _ in range(4):
        with server.accept()[0] as connection:
            times.append(time.monotonic())
            connection.recv(200)
            connection.sendall(reply)
    assert times[3] - times[2] >= 0.75 and not ann.seen
    assert ann.network.is_relay_in_trouble
