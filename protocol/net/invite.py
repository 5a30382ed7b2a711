"""The one line that a host sends a friend: where to dial, and whose key to expect there."""

import base64
import io
import re
from dataclasses import dataclass
from ipaddress import ip_address

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.net.addresses import (
    ADDRESSES_MAX,
    DEFAULT_PORT,
    Address,
    parse_address,
)
from stavrolexo.protocol.net.trouble import BadAddress

PREFIX = "stavrolexo:"
FORMAT = 1
FINGERPRINT_BYTES = 16
CHECK_BYTES = 3
PASTE_LENGTH_MAX = 4096

# Base32 passes through shells and chat programs unharmed. Mail may still wrap the line.
_INVITE = re.compile(PREFIX + r"(?![0-9]{1,5}\s*$)([a-z2-7\s]*)", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Target:
    """Where to look for a player. With a fingerprint, no other key will do."""

    addresses: tuple[Address, ...]
    fingerprint: bytes | None = None

    def admits(self, key: bytes) -> bool:
        return self.fingerprint in (None, fingerprint_of(key))


def fingerprint_of(key: bytes) -> bytes:
    return digest("fingerprint", key)[:FINGERPRINT_BYTES]


def write_invite(key: bytes, addresses: tuple[Address, ...]) -> str:
    addresses = addresses[:ADDRESSES_MAX]
    data = bytes([FORMAT]) + fingerprint_of(key) + bytes([len(addresses)])
    for address in addresses:
        packed = ip_address(address.host).packed
        data += bytes([len(packed)]) + packed + address.port.to_bytes(2)
    return PREFIX + base64.b32encode(data + _check(data)).decode().rstrip("=").lower()


def parse_target(text: str, default_port: int = DEFAULT_PORT) -> Target:
    """Read an address, or an invite with whatever was copied along with it."""
    if found := _INVITE.search(text[:PASTE_LENGTH_MAX]):
        letters = "".join(found[1].split())
        return _read_invite(base64.b32decode(letters + "a" * (-len(letters) % 8), casefold=True))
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
    return Target(addresses, fingerprint)


def _check(data: bytes) -> bytes:
    return digest("invite", data)[:CHECK_BYTES]
