import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.net.link import channel
from stavrolexo.protocol.net.link.channel import MAGIC, PREAMBLE, Channel, Peer, Proof
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.protocol.net.peers import GUEST, HOST, OTHER


def ends(dialler=GUEST, listener=HOST):
    return (
        Channel(dialler, Seat.GUEST, is_dialler=True, now_ms=0),
        Channel(listener, Seat.HOST, is_dialler=False, now_ms=0),
    )


def taken(end):
    data = bytes(end.outgoing)
    end.outgoing.clear()
    return data


def carry(source, sink):
    return list(sink.receive(taken(source)))


def connected():
    guest, host = ends()
    for source, sink in ((guest, host), (host, guest), (guest, host)):
        carry(source, sink)
    guest.frame_bytes_max = host.frame_bytes_max = wire.FRAME_BYTES_MAX
    return guest, host


def refusal(end, data):
    with pytest.raises(Problem) as caught:
        list(end.receive(data))
    return caught.value.reason


def run(end, start_ms, stop_ms):
    for now_ms in range(start_ms + 200, stop_ms + 1, 200):
        end.tick(now_ms)


def test_each_end_learns_the_others_key_and_seat_in_three_flights():
    guest, host = ends()
    assert carry(guest, host) == []
    assert carry(host, guest) == [Peer(HOST.public, Seat.HOST)]
    assert carry(guest, host) == [Peer(GUEST.public, Seat.GUEST)]


@given(st.lists(st.binary(min_size=1, max_size=300), max_size=5), st.integers(1, 50))
def test_payloads_arrive_whole_however_the_bytes_are_split(payloads, size):
    guest, host = connected()
    for payload in payloads:
        guest.send(payload)
    data = taken(guest)
    pieces = (data[start : start + size] for start in range(0, len(data), size))
    assert [event for piece in pieces for event in host.receive(piece)] == payloads


def test_the_largest_payload_fits_and_is_not_readable_on_the_wire():
    guest, host = connected()
    payload = b"RACK" * (wire.PAYLOAD_BYTES_MAX // 4) + b"..."
    assert len(payload) == wire.PAYLOAD_BYTES_MAX
    guest.send(payload)
    assert b"RACK" not in guest.outgoing
    assert carry(guest, host) == [payload]


def test_a_frame_one_byte_over_the_limit_is_refused_from_its_length_alone():
    assert refusal(connected()[1], (wire.FRAME_BYTES_MAX + 1).to_bytes(4)) is LinkTrouble.TOO_BIG


def test_a_stranger_gets_only_small_frames():
    too_long = (channel.STRANGER_FRAME_BYTES_MAX + 1).to_bytes(4)
    assert refusal(ends()[1], PREAMBLE + too_long) is LinkTrouble.TOO_BIG


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"H", LinkTrouble.OTHER_PROGRAM),
        (b"SSH-2.0-OpenSSH\r\n", LinkTrouble.OTHER_PROGRAM),
        (MAGIC + (wire.VERSION + 1).to_bytes(2) + b"\r\n", LinkTrouble.THEY_ARE_NEWER),
        (MAGIC + (wire.VERSION - 1).to_bytes(2) + b"\r\n", LinkTrouble.THEY_ARE_OLDER),
        (PREAMBLE + (32).to_bytes(4) + bytes(32), LinkTrouble.FORGED),
        (PREAMBLE + (3).to_bytes(4) + bytes(3), LinkTrouble.FORGED),
    ],
)
def test_a_wrong_opening_names_its_cause(data, reason):
    for end in ends():
        assert refusal(end, data) is reason


def test_any_changed_byte_of_a_frame_is_noticed():
    for index in range(4, 4 + 5 + 16):
        guest, host = connected()
        guest.send(b"hello")
        guest.outgoing[index] ^= 1
        assert refusal(host, taken(guest)) is LinkTrouble.FORGED


def test_a_replayed_frame_is_refused():
    guest, host = connected()
    guest.send(b"pass")
    data = taken(guest)
    assert list(host.receive(data)) == [b"pass"]
    assert refusal(host, data) is LinkTrouble.FORGED


def listeners_proof(guest, host):
    """Finish Noise by hand, and return the proof that the listener sent."""
    carry(guest, host)
    data = taken(host)[len(PREAMBLE) :]
    assert list(guest.receive(PREAMBLE + data[:52])) == []
    return wire.unpack(guest._decrypt(data[56:]), [Proof])


def test_a_proof_sent_back_to_its_maker_proves_nothing():
    guest, host = ends(dialler=OTHER)
    guest.send(wire.pack(listeners_proof(guest, host)))
    assert refusal(host, taken(guest)) is LinkTrouble.FORGED


def test_a_man_in_the_middle_cannot_pass_on_a_proof():
    stolen = listeners_proof(*ends(dialler=OTHER))
    guest, middle = ends(listener=OTHER)
    middle._prove = lambda: middle.send(wire.pack(stolen))
    carry(guest, middle)
    assert refusal(guest, taken(middle)) is LinkTrouble.FORGED


def test_heartbeats_keep_an_idle_channel_open_and_are_never_delivered():
    guest, host = connected()
    beats = 0
    for now_ms in range(0, 60_001, 200):
        guest.tick(now_ms)
        host.tick(now_ms)
        beats += bool(guest.outgoing)
        assert carry(guest, host) == carry(host, guest) == []
    assert beats == 30


def test_a_trickle_of_bytes_does_not_put_off_the_silence_limit():
    guest, host = connected()
    guest.send(bytes(1000))
    for step in range(1, 50):
        host.tick(step * 200)
        assert list(host.receive(guest.outgoing[step - 1 : step])) == []
    with pytest.raises(Problem) as caught:
        host.tick(10_000)
    assert caught.value.reason is LinkTrouble.SILENCE


def test_our_own_stall_is_not_their_silence():
    _, host = connected()
    host.tick(30_000)
    assert host.outgoing, "a heartbeat goes out at once"
    run(host, 30_000, 38_000)
    with pytest.raises(Problem):
        run(host, 38_000, 40_000)


def test_a_flood_of_heartbeats_ends_the_channel():
    guest, host = connected()
    for _ in range(channel.HEARTBEATS_SPARE + 1):
        guest.send(b"")
    assert refusal(host, taken(guest)) is LinkTrouble.FLOOD


@pytest.mark.parametrize("key", [bytes(32), b"\1" + bytes(31)])
def test_a_key_that_anyone_can_sign_for_is_refused(key):
    for _ in range(20):  # Whether such a signature passes depends on the handshake's hash.
        guest, host = ends()
        listeners_proof(guest, host)
        guest.send(wire.pack(Proof(key, Seat.GUEST, key + bytes(32))))
        assert refusal(host, taken(guest)) is LinkTrouble.FORGED
