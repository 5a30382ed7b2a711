"""What a stranger on the local network can get out of the handshake: nothing."""

import asyncio
import contextlib
import socket

import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.presence import handshake
from stavrolexo.protocol.net.presence.contacts import Contact
from stavrolexo.protocol.net.presence.nearby_search import is_nearby

ANN, BOB, EVE = (Identity(bytes([number]) * 32) for number in range(3))


def contact(ours, theirs):
    return Contact(theirs.public, ours.shared_secret(theirs.public))


def converse(one, other):
    """Each side's result or error, and the bytes that it sent."""

    async def side(talk, sock):
        reader, writer = await asyncio.open_connection(sock=sock)
        sent, write = bytearray(), writer.write
        writer.write = lambda data: (sent.extend(data), write(data))
        with contextlib.closing(writer):
            try:
                return await talk(reader, writer), bytes(sent)
            except (Problem, EOFError, OSError) as error:
                return error, bytes(sent)

    async def both():
        return await asyncio.gather(*map(side, (one, other), socket.socketpair()))

    return asyncio.run(both())


def calling(who, *friends):
    return lambda *ends: handshake.call(*ends, who.public, [contact(who, f) for f in friends])


def answering(who, *friends):
    return lambda *ends: handshake.answer(*ends, [contact(who, each) for each in friends])


def saying(data):
    async def talk(reader, writer):
        writer.write(data)
        writer.write_eof()
        await reader.read()

    return talk


def test_two_keys_share_a_secret_that_no_third_has():
    assert ANN.shared_secret(BOB.public) == BOB.shared_secret(ANN.public)
    assert ANN.shared_secret(BOB.public) != EVE.shared_secret(BOB.public)


@pytest.mark.parametrize("key", [b"", bytes(32), (1).to_bytes(32, "little"), bytes(31)])
def test_a_key_for_which_anyone_knows_the_secret_is_refused(key):
    with pytest.raises(ValueError):
        ANN.shared_secret(key)


def test_friends_pick_each_other_out_and_no_two_meetings_look_alike():
    meetings = [converse(calling(ANN, EVE, BOB), answering(BOB, EVE, ANN)) for _ in range(2)]
    ((called, noise), _), ((answered, their_noise), _) = meetings[0]
    assert (called.key, answered.key) == (BOB.public, ANN.public)
    assert their_noise.decrypt(noise.encrypt(b"hello")) == b"hello"
    first, second = (b"".join(sent for _, sent in each) for each in meetings)
    assert not [at for at in range(len(first) - 5) if first[at : at + 6] in second]


def test_a_stranger_gets_a_nonce_and_cannot_count_our_friends():
    _, (error, sent) = converse(calling(EVE, BOB), answering(BOB, ANN))
    assert isinstance(error, Problem) and len(sent) == handshake.NONCE_BYTES
    calls = (calling(ANN, BOB), calling(ANN, BOB, EVE))
    assert len({len(converse(call, answering(EVE))[0][1]) for call in calls}) == 1


def test_a_recorded_call_gets_no_more_than_any_other():
    (_, recorded), _ = converse(calling(ANN, BOB), answering(BOB, ANN))
    _, (error, sent) = converse(saying(recorded), answering(BOB, ANN))
    assert isinstance(error, Problem) and len(sent) == handshake.NONCE_BYTES


def test_our_own_call_led_back_to_us_is_no_friend():
    results = converse(calling(ANN, BOB), answering(ANN, BOB))
    assert all(isinstance(result, Exception) for result, _ in results)


@pytest.mark.parametrize("junk", [b"", b"GET / HTTP/1.1\r\n\r\n", b"\xff" * 600, bytes(17)])
def test_junk_is_an_ordinary_failure_on_either_side(junk):
    for talk in (calling(ANN, BOB), answering(ANN, BOB)):
        assert isinstance(converse(talk, saying(junk))[0][0], Exception)


def test_an_announced_address_beyond_our_networks_is_not_nearby():
    assert is_nearby("127.0.0.1")
    assert not any(map(is_nearby, ("203.0.113.9", "2001:db8::9", "relay.test", "")))
