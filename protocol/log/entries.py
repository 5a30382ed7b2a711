"""A log entry: a body, and its author's signature over exactly those bytes."""

from dataclasses import dataclass
from functools import cached_property

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import Identity, digest, is_signed

LABEL = "entry"


@dataclass(frozen=True)
class Body:
    game: bytes  # The game id; in an opening entry, a nonce.
    seat: Seat
    number: int
    previous: bytes  # The hash of the author's last entry.
    seen: bytes  # The hash of the last entry of the other's that the author had applied.
    act: bytes  # Packed apart, so that nonsense here is still evidence against its author.


@dataclass(frozen=True)
class Entry:
    body: Body
    body_bytes: bytes
    signature: bytes
    hash: bytes

    @cached_property
    def raw(self) -> bytes:
        return wire.encode((self.body_bytes, self.signature))

    def is_signed_by(self, key: bytes) -> bool:
        return is_signed(key, LABEL, self.body_bytes, self.signature)


def sign_entry(body: Body, identity: Identity) -> Entry:
    data = wire.encode(body)
    return Entry(body, data, identity.sign(LABEL, data), digest(LABEL, data))


def parse_entry(raw: bytes) -> Entry:
    """Read an entry, or raise Problem. Its signature is not checked here."""
    match wire.decode(raw):
        case (bytes() as data, bytes() as signature) as pair if wire.encode(pair) == raw:
            return Entry(wire.build(Body, wire.decode(data)), data, signature, digest(LABEL, data))
    raise Problem(wire.Broken.MALFORMED)
