"""Which transit relays there are, and how a player names them."""

import os
import re
from collections.abc import Iterable

from stavrolexo.protocol.net.addresses import Address, parse_address

RELAY_PORT = 4001
RELAYS_MAX = 4
PUBLIC = "public"  # Stands for the default relays in a list of names.
DEFAULTS_VARIABLE = "STAVROLEXO_DEFAULT_RELAYS"
# The magic-wormhole project's own, which a volunteer runs.
PUBLIC_RELAY = Address("transit.magic-wormhole.io", RELAY_PORT)


def default_relays() -> tuple[Address, ...]:
    """The public relay, unless the environment lists others, or none, in its place."""
    if (listed := os.environ.get(DEFAULTS_VARIABLE)) is None:
        return (PUBLIC_RELAY,)
    return each_once(_parse_relay(name) for name in _names(listed))


def parse_relays(text: str) -> tuple[Address, ...]:
    """Read `host`, `host:port` and `public`, between commas or spaces, or raise Problem."""
    return each_once(
        relay
        for name in _names(text)
        for relay in (default_relays() if name.lower() == PUBLIC else [_parse_relay(name)])
    )


def each_once(relays: Iterable[Address]) -> tuple[Address, ...]:
    return tuple(dict.fromkeys(relays))[:RELAYS_MAX]


def _names(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def _parse_relay(name: str) -> Address:
    """magic-wormhole's own manual writes a relay as `tcp:host:port`."""
    return parse_address(re.sub(r"^tcp:(?=.*:)", "", name), RELAY_PORT)
