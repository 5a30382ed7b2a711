"""The one line that a host sends a friend: where to dial, and whose key to expect there."""

import base64
import io
import re
from dataclasses import dataclass, field
from ipaddress import ip_address

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.net.addresses import (
    ADDRESSES_MAX,
    DEFAULT_PORT,
    Address,
    parse_address,
)
from stavrolexo.protocol.net.code import Code, find_code
from stavrolexo.protocol.net.relays import RELAYS_MAX
from stavrolexo.protocol.net.trouble import BadAddress

PREFIX = "stavrolexo:"
FORMAT = 1
FINGERPRINT_BYTES = 16
CHECK_BYTES = 3
SECRET_BYTES = 16
PASTE_LENGTH_MAX = 4096
# Relays follow the first release's invite, where its reader sees only the rest of a message.
RELAYS_FOLLOW = b"\xf7\xfb"

# Base32 passes through shells and chat programs unharmed. Mail may still wrap the line.
_INVITE = re.compile(PREFIX + r"(?![0-9]{1,5}\s*$)([a-z2-7\s]*)", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Target:
    """Where to look for a player. With a fingerprint, no other key will do."""

    addresses: tuple[Address, ...]
    fingerprint: bytes | None = None
    relays: tuple[Address, ...] = ()
    secret: bytes | None = field(default=None, repr=False)  # An invite's meeting at the relays.
    code: Code | None = None

    @property
    def meeting(self) -> bytes | None:
        """What the host waits under at the relays. Without one they serve only to reconnect."""
        return self.code.meeting if self.code else self.secret

    def admits(self, key: bytes) -> bool:
        return self.fingerprint in (None, fingerprint_of(key))


def fingerprint_of(key: bytes) -> bytes:
    return digest("fingerprint", key)[:FINGERPRINT_BYTES]


def write_invite(
    key: bytes,
    addresses: tuple[Address, ...],
    relays: tuple[Address, ...] = (),
    secret: bytes = b"",
) -> str:
    addresses = addresses[:ADDRESSES_MAX]
    data = bytes([FORMAT]) + fingerprint_of(key) + bytes([len(addresses)])
    for address in addresses:
        packed = ip_address(address.host).packed
        data += bytes([len(packed)]) + packed + address.port.to_bytes(2)
    data += _check(data)
    if relays:
        names = " ".join(map(str, relays[:RELAYS_MAX])).encode()
        data += RELAYS_FOLLOW + secret + len(names).to_bytes(2) + names
        data += _check(data)
    return PREFIX + base64.b32encode(data).decode().rstrip("=").lower()


def parse_target(text: str, default_port: int = DEFAULT_PORT) -> Target:
    """Read an address, or an invite or a code with whatever was copied along with it."""
    if found := _INVITE.search(text[:PASTE_LENGTH_MAX]):
        letters = "".join(found[1].split())
        return _read_invite(base64.b32decode(letters + "a" * (-len(letters) % 8), casefold=True))
    if code := find_code(text[:PASTE_LENGTH_MAX]):
        return Target((), code=code)
    return Target((parse_address(text, default_port),))


def _read_invite(data: bytes) -> Target:
    stream = io.BytesIO(data)

    def number(size: int) -> int:
        return int.from_bytes(stream.read(size))

    if number(1) > FORMAT:
        raise Problem(BadAddress.INVITE_NEWER)
    fingerprint, count = stream.read(FINGERPRINT_BYTES), number(1)
    try:
        addresses = tuple(
            Address(str(ip_address(stream.read(number(1)))), number(2)) for _ in range(count)
        )
    except ValueError:
        raise Problem(BadAddress.INVITE_DAMAGED) from None
    is_whole = _check(data[: stream.tell()]) == stream.read(CHECK_BYTES)
    if not (is_whole and 1 <= count <= ADDRESSES_MAX and all(each.port for each in addresses)):
        raise Problem(BadAddress.INVITE_DAMAGED)
    if stream.read(len(RELAYS_FOLLOW)) != RELAYS_FOLLOW:
        return Target(addresses, fingerprint)
    secret, names = stream.read(SECRET_BYTES), stream.read(number(2)).decode(errors="replace")
    if _check(data[: stream.tell()]) != stream.read(CHECK_BYTES):
        raise Problem(BadAddress.INVITE_DAMAGED)
    relays = tuple(map(parse_address, names.split()[:RELAYS_MAX]))
    return Target(addresses, fingerprint, relays, secret)


def _check(data: bytes) -> bytes:
    return digest("invite", data)[:CHECK_BYTES]
