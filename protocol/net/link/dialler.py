"""Dials several addresses side by side, so that a dead one delays nothing."""

from collections.abc import Callable, Iterable
from functools import partial

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.channel import Channel
from stavrolexo.protocol.net.link.connection import Connection, Owner, dial_problem
from stavrolexo.protocol.net.link.endpoints import Endpoint, look_up, start_connecting
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.trouble import LinkTrouble


class Dialler:
    """Its connections report to `owner`, and failures before there is one to `on_failed`."""

    def __init__(
        self,
        loop: Loop,
        identity: Identity,
        seat: Seat,
        owner: Owner,
        on_failed: Callable[[Problem], None],
    ) -> None:
        self._loop = loop
        self._identity = identity
        self._seat = seat
        self._owner = owner
        self._on_failed = on_failed
        self._connections: list[Connection] = []
        self._lookups: set[Address] = set()
        self._wanted: set[Address] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted) or any(each.is_open for each in self._connections)

    def dial(self, addresses: Iterable[Address]) -> None:
        """Dial each of these that is not being dialled already."""
        self._connections = [each for each in self._connections if each.is_open]
        fresh = set(addresses) - {each.address for each in self._connections}
        self._wanted |= fresh
        for address in fresh - self._lookups:
            self._lookups.add(address)
            look_up(self._loop, address, partial(self._connect_all, address))

    def hang_up(self, keep: Connection | None = None) -> None:
        """End every attempt, and hand `keep` over to the caller."""
        for connection in self._connections:
            if connection is not keep and connection.is_open:
                connection.close()
        self._connections.clear()
        self._wanted.clear()

    def _connect_all(self, address: Address, endpoints: list[Endpoint]) -> None:
        self._lookups.discard(address)
        if address not in self._wanted:
            return
        self._wanted.discard(address)
        problems = [] if endpoints else [Problem(LinkTrouble.UNKNOWN_NAME, address=address.host)]
        for endpoint in endpoints:
            try:
                self._connect(address, endpoint)
            except OSError as error:
                problems.append(dial_problem(error, address))
        if problems:
            self._on_failed(most_telling(problems))

    def _connect(self, address: Address, endpoint: Endpoint) -> None:
        sock = start_connecting(endpoint)
        channel = Channel(
            self._identity, self._seat, is_dialler=True, now_ms=now_ms(), features=FEATURES
        )
        self._connections.append(Connection(self._loop, sock, channel, address, self._owner))


def most_telling(problems: Iterable[Problem]) -> Problem:
    return min(problems, key=lambda problem: list(LinkTrouble).index(LinkTrouble(problem.reason)))
