"""What is stored with a game so that its players can find each other again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.addresses import ADDRESSES_MAX, PORT_MAX, Address, parse_address
from stavrolexo.protocol.net.relays import each_once

LOOPBACK = "localhost"


@dataclass(frozen=True)
class Route:
    series_id: bytes
    addresses: tuple[Address, ...] = ()  # The other player's, the latest first.
    bind: str = ""  # Where we listen; empty is everywhere.
    port: int = 0
    lan: bool = False
    relays: tuple[Address, ...] = ()

    def with_addresses(self, addresses: Iterable[Address]) -> "Route":
        latest_first = tuple(dict.fromkeys([*addresses, *self.addresses]))
        return replace(self, addresses=latest_first[:ADDRESSES_MAX])

    def with_relays(self, relays: Iterable[Address]) -> "Route":
        return replace(self, relays=each_once([*relays, *self.relays]))

    def to_json(self) -> dict[str, Any]:
        relays = {"relays": [str(relay) for relay in self.relays]} if self.relays else {}
        return {
            "table": self.series_id.hex(),
            "addresses": [str(address) for address in self.addresses],
            "bind": self.bind,
            "port": self.port,
            "lan": self.lan,
            **relays,
        }


def read_route(stored: dict[str, Any], series_id: bytes) -> Route:
    """A damaged route must not cost the game: it falls back on `series_id` and no addresses."""
    try:
        route = Route(
            bytes.fromhex(stored["table"]),
            tuple(map(parse_address, stored["addresses"][:ADDRESSES_MAX])),
            stored["bind"],
            stored["port"],
            stored["lan"] is True,
            each_once(map(parse_address, stored.get("relays", ()))),
        )
    except (KeyError, TypeError, ValueError, AttributeError, Problem):
        return Route(series_id)
    is_sound = type(route.bind) is str and type(route.port) is int and 0 <= route.port <= PORT_MAX
    return route if is_sound else Route(route.series_id, route.addresses, relays=route.relays)
