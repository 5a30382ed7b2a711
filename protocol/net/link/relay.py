"""Meeting someone at transit relays, which join two connections that present the same token."""

import socket
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.identity import Identity, digest
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.backoff import PAUSE_MS_MAX, Backoff
from stavrolexo.protocol.net.link.channel import Channel
from stavrolexo.protocol.net.link.connection import Connection, Owner
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.link.relay_request import RelayRequest
from stavrolexo.protocol.net.trouble import LinkTrouble

OFFLINE_PAUSE_MS_MAX = 10_000  # A try that never arrives costs a relay nothing, and clocks run.
WORKS_AFTER_MS = 1_000  # A relay that holds our request this long is taken to work.


@dataclass(frozen=True)
class Place:
    """Where two programs meet. One of them is the channel's dialler.

    Both know `secret`. The relay sees only a digest of it, and so cannot pose as either.
    """

    secret: bytes
    is_dialler: bool

    @property
    def request(self) -> bytes:
        """A relay never joins two of one side: not two guests, nor us and our own dead line."""
        token, side = digest("relay", self.secret).hex(), int(self.is_dialler)
        return f"please relay {token} for side {side:016}\n".encode()


class RelayWait:
    """Waits at `place` on every one of `relays`, until it is closed. It lives on a Loop.

    Each connection that a relay joins reports to `owner`, who must check whose it is. We wait at
    that relay again once the connection has ended or, with `takes_many`, once its peer is known.
    """

    def __init__(
        self,
        loop: Loop,
        identity: Identity,
        seat: Seat,
        owner: Owner,
        relays: Iterable[Address],
        place: Place,
        *,
        takes_many: bool = False,
    ) -> None:
        def connect(relay: Address, sock: socket.socket) -> Connection:
            channel = Channel(
                identity,
                seat,
                is_dialler=place.is_dialler,
                now_ms=now_ms(),
                features=FEATURES,
                secret=place.secret,
            )
            return Connection(loop, sock, channel, relay, owner, is_relayed=True)

        self._loop = loop
        self._waits = [_WaitAtOne(loop, relay, place, connect, takes_many) for relay in relays]
        loop.tickers.append(self._tick)
        self._tick()

    @property
    def is_waiting(self) -> bool:
        """Whether some relay holds our request now."""
        return any(each.is_waiting for each in self._waits)

    @property
    def is_joined(self) -> bool:
        """Whether some relay has put us through to someone, and that has not ended."""
        return any(each.is_joined for each in self._waits)

    @property
    def problem(self) -> Problem | None:
        """Why no relay is of any use, if the latest try at each has failed."""
        problems = [each.problem for each in self._waits]
        return problems[0] if problems and all(problems) else None

    def close(self, keep: Connection | None = None) -> None:
        """Stop waiting, and end the connections but `keep` and those that `takes_many` let go."""
        if self._tick in self._loop.tickers:
            self._loop.tickers.remove(self._tick)
        while self._waits:
            self._waits.pop().close(keep)

    def _tick(self) -> None:
        for wait in self._waits:
            wait.tick()


class _WaitAtOne:
    """Holds one connection to its relay at a time, and pauses ever longer between failures."""

    def __init__(
        self,
        loop: Loop,
        relay: Address,
        place: Place,
        connect: Callable[[Address, socket.socket], Connection],
        takes_many: bool,
    ) -> None:
        self._new_request = partial(RelayRequest, loop, relay, place.request, self._on_end)
        self._relay = relay
        self._connect = connect
        self._takes_many = takes_many
        self._request: RelayRequest | None = None
        self._connection: Connection | None = None
        self._trouble: LinkTrouble | None = None
        self._backoff = Backoff()
        self._ask_at_ms = 0

    @property
    def is_waiting(self) -> bool:
        return bool(self._request and self._request.asked_at_ms is not None)

    @property
    def is_joined(self) -> bool:
        return bool(self._connection and self._connection.is_open)

    @property
    def problem(self) -> Problem | None:
        if self._trouble is None or self._waited_ms >= WORKS_AFTER_MS:
            return None
        return Problem(self._trouble, address=str(self._relay))

    @property
    def _waited_ms(self) -> int:
        asked_at_ms = self._request.asked_at_ms if self._request else None
        return 0 if asked_at_ms is None else now_ms() - asked_at_ms

    def tick(self) -> None:
        if connection := self._connection:
            if self._takes_many and connection.channel.peer:
                self._connection = None
                self._backoff.reset()
                self._pause()
            elif not connection.is_open:
                self._connection = None
                self._backoff.forgive(connection.channel.awake_ms)
                self._pause()
        elif self._request:
            self._request.tick()
        elif now_ms() >= self._ask_at_ms:
            self._request = self._new_request()

    def close(self, keep: Connection | None) -> None:
        if self._request:
            self._request.close()
        connection = self._connection
        if not connection or connection is keep or not connection.is_open:
            return
        if not (self._takes_many and connection.channel.peer):
            connection.close()

    def _on_end(self, outcome: socket.socket | LinkTrouble) -> None:
        had_worked, had_arrived = self._waited_ms >= WORKS_AFTER_MS, self.is_waiting
        self._backoff.forgive(self._waited_ms)
        self._request = None
        if isinstance(outcome, LinkTrouble):
            # A relay that works drops our request too, when it joins a spare one of our side.
            self._trouble = None if had_worked else outcome
            self._pause(PAUSE_MS_MAX if had_arrived else OFFLINE_PAUSE_MS_MAX)
        else:
            self._trouble = None
            self._connection = self._connect(self._relay, outcome)

    def _pause(self, most_ms: int = PAUSE_MS_MAX) -> None:
        self._ask_at_ms = now_ms() + self._backoff.next_pause_ms(most_ms)
