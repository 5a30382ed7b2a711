import threading
import time

import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link import channel, connection
from stavrolexo.protocol.net.messages import Refusal, Sit, Welcome, Why, series_id_of
from stavrolexo.protocol.net.transport import mailbox
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.transport import Down, Up
from tests.protocol.net.peers import (
    GUEST,
    HOME,
    HOST,
    OTHER,
    PATIENCE_S,
    RawPeer,
    assert_talking,
    until,
)

BIG = bytes(wire.PAYLOAD_BYTES_MAX)


def parted(room):
    ends = room.seat()
    for end in ends:
        end.transport.close()
    return ends


def raw_guest(room):
    """The host's end, with its guest's place taken by a peer that we drive by hand."""
    host, guest = room.seat()
    guest.transport.close()
    peer = RawPeer(room.socket(host.transport.listening[0]), GUEST)
    peer.say(Sit(series_id_of(host.agreement), 0))
    peer.hear(Welcome)
    host.expect(Up)
    return host, peer


def test_what_is_sent_before_closing_arrives_in_order_and_then_the_line_is_down(room):
    host, guest = room.seat()
    payloads = [bytes([number]) + BIG[1:] for number in range(40)]
    for payload in payloads:
        guest.transport.send(payload)
    assert host.next() == payloads[0]
    guest.transport.close()
    assert [host.next() for _ in payloads[1:]] == payloads[1:]
    assert host.expect(Down).problem.reason is LinkTrouble.LEFT


def test_wake_ends_a_poll(room):
    host, _ = room.seat()
    threading.Timer(0.05, host.transport.wake).start()
    began = time.monotonic()
    assert host.transport.poll(PATIENCE_S) == []
    assert time.monotonic() - began < PATIENCE_S


@pytest.mark.parametrize("seat", Seat)
def test_a_dropped_line_mends_itself(room, seat):
    ends = room.seat()
    ends[seat].transport.drop()
    ends[seat].expect(Down)
    assert_talking(*ends)


def test_nothing_is_sent_on_a_connection_whose_up_has_not_been_seen(room):
    host, old = raw_guest(room)
    new = RawPeer(room.socket(host.transport.listening[0]), GUEST)
    new.say(Sit(series_id_of(host.agreement), 0))
    new.hear(Welcome)
    host.transport.send(b"meant for the old one")
    host.expect(Up)
    host.transport.send(b"have")
    assert new.hear() == b"have"
    with pytest.raises((EOFError, ConnectionError)):
        old.hear()


def test_a_link_that_swallows_everything_is_noticed_on_both_sides(room, monkeypatch):
    lobby = room.host()
    relay = room.relay(lobby.listening[0])
    ends = room.seat(lobby, through=relay.address)
    relay.swallows = {"up", "down"}
    with monkeypatch.context() as patch:
        patch.setattr(channel, "SILENCE_MS", 600)
        patch.setattr("stavrolexo.protocol.net.transport.tcp.REDIAL_MS_MIN", 3_000)
        assert [end.expect(Down).problem.reason for end in ends] == [LinkTrouble.SILENCE] * 2
    relay.swallows = set()
    assert_talking(*ends)


def test_heartbeats_go_on_while_neither_game_polls(room, monkeypatch):
    monkeypatch.setattr(channel, "HEARTBEAT_MS", 200)
    monkeypatch.setattr(channel, "SILENCE_MS", 2_000)
    host, guest = room.seat()
    time.sleep(2.6)
    assert host.transport.poll(0) == guest.transport.poll(0) == []


@pytest.mark.parametrize("first", Seat)
def test_either_side_may_come_back_first(room, first):
    ends = parted(room)
    assert_talking(room.reopen(ends[first]), room.reopen(ends[first.other]))


def test_dials_that_cross_settle_on_one_connection(room):
    ends = parted(room)
    for _ in range(4):
        ends = [room.reopen(end) for end in ends]
        assert_talking(*ends)
        for number in range(3):
            ends[0].transport.send(bytes([number]))
        until(lambda ends=ends: bytes([2]) in ends[1].transport.poll(0.1))
        for end in ends:
            end.transport.close()


@pytest.mark.parametrize("told", Seat)
def test_when_both_have_moved_either_can_be_given_the_new_address(room, told):
    ends = parted(room)
    nowhere = {"addresses": (room.dead_address(),), "port": 0}
    waiting = room.reopen(ends[told.other], **nowhere)
    dialling = room.reopen(ends[told], waiting.transport.listening[0], **nowhere)
    assert_talking(waiting, dialling)
    for end in (waiting, dialling):
        end.transport.close()
    # The routes have learnt the new places: the side that was dialled can now dial.
    assert_talking(room.reopen(waiting, port=0), room.reopen(dialling))


def test_a_host_given_an_address_of_its_own_waits_there(room):
    host, guest = parted(room)
    address = Address(HOME, guest.transport.listening[0].port)
    moved = room.reopen(host, address, addresses=())
    assert moved.transport.listening == (address,)
    assert_talking(moved, room.reopen(guest, address, addresses=(), port=0))


def test_a_running_line_takes_a_new_address(room):
    host, guest = (room.reopen(end, addresses=(), port=0) for end in parted(room))
    guest.transport.redirect(host.transport.listening)
    assert_talking(host, guest)


def test_only_the_pinned_key_at_this_table_gets_back_in(room):
    host, guest = room.seat()
    table = series_id_of(host.agreement)
    for identity, seat, sit, why in [
        (OTHER, Seat.GUEST, Sit(table, 0), Why.FULL),
        (GUEST, Seat.HOST, Sit(table, 0), Why.FULL),
        (GUEST, Seat.GUEST, Sit(bytes(32), 0), Why.OTHER_GAME),
    ]:
        peer = RawPeer(room.socket(host.transport.listening[0]), identity, seat)
        peer.say(sit)
        assert peer.hear(Refusal).why is why
    assert host.transport.poll(0) == [], "the real guest was not disturbed"
    assert_talking(host, guest)


@pytest.mark.parametrize(
    ("key", "reason"), [(OTHER, LinkTrouble.WRONG_KEY), (HOST, LinkTrouble.OTHER_GAME)]
)
def test_a_guest_is_told_when_another_game_has_taken_the_hosts_place(room, key, reason):
    host, guest = parted(room)
    room.host(identity=key, port=host.transport.listening[0].port)
    assert room.reopen(guest).expect(Down).problem.reason is reason


def test_two_games_between_the_same_friends_do_not_mix(room):
    first, second = room.seat(), room.seat()
    first[Seat.GUEST].transport.close()
    both = (second[Seat.HOST].transport.listening[0], first[Seat.HOST].transport.listening[0])
    assert_talking(first[Seat.HOST], room.reopen(first[Seat.GUEST], *both, port=0))
    assert second[Seat.HOST].transport.poll(0) == []


def test_a_flood_that_the_game_does_not_read_stops_being_read(room):
    host, peer = raw_guest(room)
    peer.socket.settimeout(1)
    with pytest.raises(TimeoutError):
        for _ in range(2_000):
            peer.say(BIG)
    assert sum(map(len, host.transport.poll(0))) < mailbox.BYTES_MAX + 3 * len(BIG)
    assert host.next() == BIG, "and reading goes on afterwards"


def test_a_flood_of_chat_is_slowed_to_a_steady_pace(room):
    host, peer = raw_guest(room)
    began = time.monotonic()
    peer.say(*[b"chat" * 20] * 6_000)
    heard = 0
    while time.monotonic() - began < 1:
        heard += len(host.transport.poll(0.05))
    one_read = connection.READ_BYTES // 100
    paced = (time.monotonic() - began + 0.2) * connection.PAYLOADS_A_SECOND
    assert 0 < heard <= connection.PAYLOADS_BURST + one_read + paced


def test_a_peer_that_never_reads_cannot_fill_our_memory(room, monkeypatch):
    monkeypatch.setattr(connection, "SEND_QUEUE_BYTES_MAX", 200_000)
    host, _ = raw_guest(room)
    for _ in range(600):
        host.transport.send(BIG)
    assert host.expect(Down).problem.reason is LinkTrouble.NOT_READING
