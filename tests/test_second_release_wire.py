"""What the second release added to the wire. Every later one must still speak it.

The recording was made by version 2.0.0 and is never regenerated. Its keys belong to nobody.
"""

import asyncio
from random import Random
from types import SimpleNamespace
from unittest import mock

import pytest
import spake2

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net import messages as lobby
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.code import find_code
from stavrolexo.protocol.net.invite import parse_target
from stavrolexo.protocol.net.link.channel import Channel, Peer
from stavrolexo.protocol.net.link.relay import Place
from stavrolexo.protocol.net.lobby.code_check import CodeExchange
from stavrolexo.protocol.net.presence import handshake
from stavrolexo.protocol.net.presence import messages as presence
from stavrolexo.protocol.net.presence.contacts import Contact, doorbell_place, pair_place
from stavrolexo.protocol.net.presence.link import FriendLink
from stavrolexo.protocol.session.messages import Line, NoRematch, Receipt, ShowFace
from tests.recorded import Recording, fixed_ephemeral_key

EXCHANGE = Recording("release-2")
CODE = find_code("4946 1955 8341")
DOORBELLS = (b"h" * 32, b"g" * 32)
DAY = 20_813


def recorded_peer(key, seat):
    return bytes.fromhex(EXCHANGE[key][seat.other])


def new_channel(seat, secret=None):
    options = {"features": frozenset(EXCHANGE["features"]), "secret": secret, "now_ms": 0}
    return Channel(EXCHANGE.identity(seat), seat, is_dialler=seat is Seat.GUEST, **options)


def meet_directly(seat, incoming):
    with fixed_ephemeral_key(seat):
        channel = new_channel(seat)
        list(channel.receive(incoming))
    return channel.outgoing, (channel.peer, channel.features)


def meet_by_code(seat, incoming):
    """As through a relay. Gives what the seat sent, and whether the other proved the code."""

    def seeded(side):
        return lambda *given, **named: side(*given, **named, entropy_f=Random(seat).randbytes)

    sides = {name: seeded(getattr(spake2, name)) for name in ("SPAKE2_A", "SPAKE2_B")}
    is_proved, kinds = False, [lobby.TryCode, lobby.CodeAnswer, lobby.CodeProof]
    with fixed_ephemeral_key(seat), mock.patch.multiple(spake2, **sides):
        channel = new_channel(seat, CODE.meeting)
        for heard in channel.receive(incoming):
            match heard if isinstance(heard, Peer) else wire.unpack(heard, kinds):
                case Peer():
                    exchange = CodeExchange(CODE, seat, SimpleNamespace(channel=channel))
                    if seat is Seat.GUEST:
                        channel.send(wire.pack(lobby.TryCode(exchange.share)))
                case lobby.TryCode(share):
                    answer = lobby.CodeAnswer(exchange.share, exchange.finish(share))
                    channel.send(wire.pack(answer))
                case lobby.CodeAnswer(share, proof):
                    channel.send(wire.pack(lobby.CodeProof(exchange.finish(share), "Νίκος")))
                    is_proved = exchange.is_proved(proof)
                case lobby.CodeProof(proof):
                    is_proved = exchange.is_proved(proof)
    return channel.outgoing, is_proved


def friend_of(seat):
    key = EXCHANGE.identity(seat.other).public
    return Contact(key, EXCHANGE.identity(seat).shared_secret(key))


def meet_as_friends(seat, incoming):
    """The guest calls. Gives what the seat sent, and the doorbell that it was told."""
    sent = bytearray()
    writer = SimpleNamespace(write=sent.extend, is_closing=lambda: False)

    async def talk():
        reader, friends = asyncio.StreamReader(), [friend_of(seat)]
        reader.feed_data(incoming)
        reader.feed_eof()
        try:
            if seat is Seat.GUEST:
                own_key = EXCHANGE.identity(seat).public
                _, noise = await handshake.call(reader, writer, own_key, friends)
            else:
                _, noise = await handshake.answer(reader, writer, friends)
            link = FriendLink(reader, writer, noise, is_nearby=False)
            here = presence.Here(DOORBELLS[seat], tuple(EXCHANGE["features"]))
            return (await link.greet(here)).doorbell
        except EOFError:
            return None

    with fixed_ephemeral_key(seat), mock.patch("secrets.token_bytes", Random(seat).randbytes):
        return sent, asyncio.run(talk())


def relay_requests(seat):
    is_guest, own_key = seat is Seat.GUEST, EXCHANGE.identity(seat).public
    places = [
        Place(CODE.meeting, is_guest),
        Place(parse_target(EXCHANGE["invite"]).meeting, is_guest),
        Place(lobby.series_id_of(EXCHANGE.agreement(seat)), is_guest),
        doorbell_place(DOORBELLS[Seat.HOST], DAY, is_caller=is_guest),
        pair_place(own_key, friend_of(seat), DAY),
    ]
    return [place.request.decode() for place in places]


def other_messages():
    game = presence.GameState(b"n" * 16, b"mark", holds_more=True, opening=3, is_on_screen=True)
    return [
        lobby.Addresses(("192.0.2.7:17827", "[2001:db8::7]:4000")),
        lobby.Goodbye(),
        lobby.Refusal(lobby.Why.CODE_DEAD),
        Line(7, "Γεια! 👍"),
        Receipt(7),
        NoRematch(bytes(32)),
        ShowFace("grandma"),
        presence.Status(presence.Invitation(7, EXCHANGE["invite"], "el", 120), 6, (game,)),
        presence.Status(face="grandma"),
        presence.ForGame(b"n" * 16),
        presence.Rest(300),
    ]


def test_no_feature_is_dropped():
    assert FEATURES.issuperset(EXCHANGE["features"])


@pytest.mark.parametrize("seat", Seat)
def test_a_session_answers_the_recorded_peer_byte_for_byte(seat):
    """The game has a blank, replacements, a pause, an allowed word, a lost turn and a cut."""
    session = EXCHANGE.replay_session(seat)
    assert session.agreement.terms.rules == "zoo-2"
    assert (session.is_settled, session.report().status) == (True, Status.VERIFIED)


@pytest.mark.parametrize("seat", Seat)
def test_features_are_agreed_with_the_recorded_peer(seat):
    sent, agreed = meet_directly(seat, recorded_peer("direct", seat))
    peer = Peer(EXCHANGE.identity(seat.other).public, seat.other)
    assert (sent.hex(), agreed) == (EXCHANGE["direct"][seat], (peer, set(EXCHANGE["features"])))


@pytest.mark.parametrize("seat", Seat)
def test_the_code_is_proved_to_the_recorded_peer(seat):
    sent, is_proved = meet_by_code(seat, recorded_peer("by_code", seat))
    assert (sent.hex(), is_proved) == (EXCHANGE["by_code"][seat], True)


@pytest.mark.parametrize("seat", Seat)
def test_the_recorded_friend_is_recognised(seat):
    sent, doorbell = meet_as_friends(seat, recorded_peer("as_friends", seat))
    assert (sent.hex(), doorbell) == (EXCHANGE["as_friends"][seat], DOORBELLS[seat.other])


@pytest.mark.parametrize("seat", Seat)
def test_we_wait_at_the_same_places_of_a_relay(seat):
    assert relay_requests(seat) == EXCHANGE["relay_requests"][seat]


def test_the_other_messages_are_spelled_the_same():
    EXCHANGE.check_spelling("messages", other_messages())


def test_an_invite_still_leads_to_its_relay():
    target = parse_target(EXCHANGE["invite"])
    assert target.addresses == (Address("192.0.2.7", 17827),)
    assert (target.relays, target.secret) == ((Address("relay.example", 4001),), b"s" * 16)
    assert [target.admits(EXCHANGE.identity(seat).public) for seat in Seat] == [True, False]
