"""Fuzz targets for the network's parsers. Each takes bytes, and may raise only on a bug."""

from contextlib import suppress

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net import messages
from stavrolexo.protocol.net.addresses import Address, parse_address
from stavrolexo.protocol.net.discovery.announcement import read_announcement
from stavrolexo.protocol.net.invite import parse_target, write_invite
from stavrolexo.protocol.net.link.channel import LENGTH_BYTES, PREAMBLE, Channel, Proof
from stavrolexo.protocol.terms import Terms

IDENTITY = Identity(bytes(32))
MESSAGES = (
    messages.Ask(),
    messages.Open("0a1b"),
    messages.Hello("Μαρία"),
    messages.Offer("Νίκος", Terms(bundled_tile_set("el"), "el", bytes(32), 120), bytes(16)),
    messages.TryCode(bytes(33)),
    messages.CodeAnswer(bytes(33), bytes(32)),
    messages.CodeProof(bytes(32), "Μαρία"),
    messages.Addresses(("192.168.1.5:17827", "[2001:db8::7]:9")),
    messages.Goodbye(),
    messages.WantWords(),
    messages.Words(9, b"piece"),
    messages.Sit(bytes(32), 17827),
    messages.Welcome(17827, True),
    messages.Refusal(messages.Why.FULL),
    Proof(bytes(32), Seat.HOST, bytes(64)),
)


def _channel(is_dialler):
    return Channel(IDENTITY, Seat(is_dialler), is_dialler=is_dialler, now_ms=0)


def frames(data: bytes) -> None:
    """A stranger's bytes, to either end of a channel. They never make a peer, or fill memory."""
    for is_dialler in (False, True):
        end = _channel(is_dialler)
        with suppress(Problem):
            for start in range(0, len(data), 97):
                assert list(end.receive(data[start : start + 97])) == []
                assert len(end._incoming) < LENGTH_BYTES + end.frame_bytes_max


def proof(data: bytes) -> None:
    """The first encrypted payload, from someone who has done the Noise handshake honestly."""
    dialler, listener = _channel(True), _channel(False)
    dialler._prove = lambda: dialler.send(data[: wire.PAYLOAD_BYTES_MAX])
    list(listener.receive(bytes(dialler.outgoing)))
    dialler.outgoing.clear()
    list(dialler.receive(bytes(listener.outgoing)))
    with suppress(Problem):
        list(listener.receive(bytes(dialler.outgoing)))
    assert listener.peer is None


def lobby_message(data: bytes) -> None:
    kinds = [type(message) for message in MESSAGES]
    try:
        message = wire.unpack(data, kinds)
    except Problem:
        return
    assert wire.unpack(wire.pack(message), kinds) == message


def invite(data: bytes) -> None:
    try:
        target = parse_target(data.decode(errors="surrogateescape"))
    except Problem:
        return
    assert target.addresses or parse_target(str(target.code)) == target
    assert all(
        parse_address(str(address)) == address for address in target.addresses + target.relays
    )


def announcement(data: bytes) -> None:
    """Items of a TXT record, one a line."""
    items = (line.partition(b"=") for line in data.split(b"\n"))
    try:
        said = read_announcement({key: value if equals else None for key, equals, value in items})
    except Problem:
        return
    assert said.name and "\0" not in said.name + said.tiles
    assert all(len(f"{key}={value}".encode()) <= 255 for key, value in said.to_text().items())


_ADDRESSES = (Address("192.168.1.5", 17827), Address("2001:db8::7", 9))

# Each target, with well-formed inputs to start from.
TARGETS = {
    frames: [PREAMBLE + (32).to_bytes(4) + IDENTITY.public + (40).to_bytes(4) + bytes(40)],
    proof: [wire.pack(MESSAGES[-1])],
    lobby_message: [wire.pack(message) for message in MESSAGES],
    invite: [
        write_invite(bytes(32), _ADDRESSES).encode(),
        write_invite(bytes(32), _ADDRESSES, (Address("relay.test", 4001),), bytes(16)).encode(),
        *(b"[fe80::1%eth0]:5", b"pc.local:80", b"code: 1234 5678-9012"),
    ],
    announcement: ["name=Νίκος\ntiles=el\nturn=120".encode()],
}
