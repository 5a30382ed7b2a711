"""How two friends recognise each other, in bytes that look random to everybody else.

Each side sends a fresh nonce. The caller then sends a tag for each friend who might be there, and
the answerer, if it finds one of its own friends among them, begins Noise with their pair's secret.
No key or name travels, and a recording is of no use against another nonce.
"""

import hmac
import secrets
from asyncio import StreamReader, StreamWriter
from collections.abc import Sequence

from cryptography.exceptions import InvalidTag
from noise.connection import NoiseConnection
from noise.exceptions import NoiseValueError

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.identity import joined, labelled
from stavrolexo.protocol.net.presence.contacts import CONTACTS_MAX, Contact
from stavrolexo.protocol.net.trouble import LinkTrouble

NOISE = b"Noise_NNpsk0_25519_ChaChaPoly_SHA256"
NOISE_MESSAGE_BYTES = 48
NONCE_BYTES = 16
TAG_BYTES = 8
TAGS_AT_A_TIME = 32  # Tags are padded to a multiple of this, to hide how many they are.

Greeted = tuple[Contact, NoiseConnection]


async def call(
    reader: StreamReader, writer: StreamWriter, own_key: bytes, sought: Sequence[Contact]
) -> Greeted:
    writer.write(own_nonce := secrets.token_bytes(NONCE_BYTES))
    nonces = own_nonce + await reader.readexactly(NONCE_BYTES)
    tags = {_tag(each.secret, own_key, nonces): each for each in sought}
    sent = [*tags, *(secrets.token_bytes(TAG_BYTES) for _ in range(-len(tags) % TAGS_AT_A_TIME))]
    writer.write(len(sent).to_bytes(2) + b"".join(sorted(sent)))
    if not (contact := tags.get(await reader.readexactly(TAG_BYTES))):
        raise Problem(LinkTrouble.WRONG_KEY)
    noise = _start_noise(contact, own_key, nonces, is_initiator=False)
    _read_noise(noise, await reader.readexactly(NOISE_MESSAGE_BYTES))
    writer.write(noise.write_message())
    return contact, noise


async def answer(reader: StreamReader, writer: StreamWriter, friends: Sequence[Contact]) -> Greeted:
    writer.write(own_nonce := secrets.token_bytes(NONCE_BYTES))
    nonces = await reader.readexactly(NONCE_BYTES) + own_nonce
    if (count := int.from_bytes(await reader.readexactly(2))) > CONTACTS_MAX:
        raise Problem(LinkTrouble.TOO_BIG)
    data = await reader.readexactly(count * TAG_BYTES)
    offered = {data[at : at + TAG_BYTES] for at in range(0, len(data), TAG_BYTES)}
    for contact in friends:
        if (tag := _tag(contact.secret, contact.key, nonces)) in offered:
            noise = _start_noise(contact, contact.key, nonces, is_initiator=True)
            writer.write(tag + noise.write_message())
            _read_noise(noise, await reader.readexactly(NOISE_MESSAGE_BYTES))
            return contact, noise
    raise Problem(LinkTrouble.WRONG_KEY)


def _tag(secret: bytes, caller_key: bytes, nonces: bytes) -> bytes:
    """It names the caller, so our own tags are useless when sent back to us."""
    data = labelled("presence-tag", joined(caller_key, nonces))
    return hmac.digest(secret, data, "sha256")[:TAG_BYTES]


def _start_noise(
    contact: Contact, caller_key: bytes, nonces: bytes, *, is_initiator: bool
) -> NoiseConnection:
    noise = NoiseConnection.from_name(NOISE)
    (noise.set_as_initiator if is_initiator else noise.set_as_responder)()
    noise.set_psks(psk=hmac.digest(contact.secret, labelled("presence-key", b""), "sha256"))
    noise.set_prologue(labelled("presence", joined(caller_key, nonces)))
    noise.start_handshake()
    return noise


def _read_noise(noise: NoiseConnection, message: bytes) -> None:
    try:
        noise.read_message(message)
    except (InvalidTag, NoiseValueError, ValueError):
        raise Problem(LinkTrouble.FORGED) from None
