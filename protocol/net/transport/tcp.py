"""The transport between two seated players. While it is down, both sides dial and listen.

Whoever dialled, the guest asks to sit, on one connection at a time, and the host welcomes it.
So two connections that cross never leave the players holding different ones, and a game moves
from a relay to a direct path just as it reconnects.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import Feature
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.discovery.rediscovery import LanRediscovery
from stavrolexo.protocol.net.link.channel import Peer
from stavrolexo.protocol.net.link.connection import Connection
from stavrolexo.protocol.net.link.dialler import Dialler
from stavrolexo.protocol.net.link.listener import Listener
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.messages import (
    Addresses,
    Ask,
    Goodbye,
    Hello,
    Refusal,
    Sit,
    TryCode,
    Welcome,
    Why,
)
from stavrolexo.protocol.net.transport.candidates import Candidates
from stavrolexo.protocol.net.transport.fallback import RelayFallback
from stavrolexo.protocol.net.transport.mailbox import Mailbox
from stavrolexo.protocol.net.transport.route import Route
from stavrolexo.protocol.net.transport.troubles import Troubles
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.terms import Agreement
from stavrolexo.protocol.transport import TransportEvent, Up

REDIAL_MS_MIN = 400
REDIAL_MS_MAX = 5_000
SEEK_ON_LAN_AFTER_MS = 3_000

_GOODBYE = wire.pack(Goodbye())


class TcpTransport:
    """A `Transport`. It takes over `loop` and `listener`, and is made on that loop."""

    def __init__(
        self,
        loop: Loop,
        listener: Listener,
        identity: Identity,
        agreement: Agreement,
        route: Route,
        *,
        uses_relays: bool = True,
    ) -> None:
        """Without `uses_relays` the route keeps its relays, and none is contacted."""
        self.listening = listener.listening
        self.reach = listener.reach
        self.reach.relays = route.relays if uses_relays else ()
        self._loop = loop
        self._listener = listener
        self._seat = agreement.seat
        self.peer = Peer(agreement.keys[self._seat.other], self._seat.other)
        self._route = route
        self._dialler = Dialler(loop, identity, self._seat, self, self._tell)
        self._fallback = RelayFallback(loop, identity, self._seat, self)
        self._mailbox = Mailbox()
        self._troubles = Troubles(self._mailbox, agreement.names[self._seat.other])
        self._current: Connection | None = None
        self._candidates = Candidates(lambda: Sit(self._route.series_id, listener.port))
        self._down_since_ms = self._dial_at_ms = now_ms()
        self._awaits_addresses = False
        self._rediscovery: LanRediscovery | None = None
        listener.open_for(self)
        loop.tickers.append(self._tick)

    # The game's side.

    def poll(self, timeout_s: float) -> list[TransportEvent]:
        was_full = self._mailbox.is_full
        events = self._mailbox.take(timeout_s)
        if was_full:
            self._loop.call(self._pace_reading)
        return events

    def send(self, payload: bytes) -> None:
        with self._loop.lock:
            if self._mailbox.connection:
                self._mailbox.connection.send(payload)

    def drop(self) -> None:
        if connection := self._mailbox.connection:
            self._mailbox.connection = None
            self._loop.call(lambda: connection.fail(Problem(LinkTrouble.MALFORMED)))

    def wake(self) -> None:
        self._mailbox.wake()

    def close(self) -> None:
        self._loop.call(self._shut)
        self._loop.join()

    @property
    def route(self) -> dict[str, Any]:
        return self._route.to_json()

    @property
    def is_relayed(self) -> bool:
        return bool((current := self._current) and current.is_relayed)

    def redirect(self, addresses: Iterable[Address], relays: Iterable[Address] = ()) -> None:
        """Look for the other player here too. Safe from any thread."""
        with self._loop.lock:
            self._route = self._route.with_addresses(addresses)
            if relays := tuple(relays):
                self._route = self._route.with_relays(relays)
                self.reach.relays = self._route.relays
                self._loop.call(self._fallback.stop)
            self._dial_at_ms = now_ms()
            self._troubles.forget()

    # The network's side.

    def welcome(self, connection: Connection, sit: Sit) -> None:
        connection.say(Welcome(self._listener.port, self._route.lan))
        self._adopt(connection, sit.port)

    def be_welcomed(self, connection: Connection, welcome: Welcome) -> None:
        self._route = replace(self._route, lan=welcome.lan and not connection.address.is_loopback)
        self._adopt(connection, welcome.port)

    def on_ready(self, connection: Connection) -> None:
        if connection.channel.peer != self.peer:
            if connection.channel.is_dialler:
                same_key = connection.peer_key == self.peer.key
                raise Problem(LinkTrouble.OTHER_GAME if same_key else LinkTrouble.WRONG_KEY)
            connection.finish(Refusal(Why.FULL))
        elif self._seat is Seat.GUEST:
            self._candidates.add(connection)

    def on_payload(self, connection: Connection, payload: bytes) -> None:
        if connection is self._current:
            self._take(connection, payload)
        elif self._mailbox.is_full:
            raise Problem(LinkTrouble.FLOOD)
        elif self._seat is Seat.HOST:
            self._answer(connection, wire.unpack(payload, [Sit, Hello, TryCode, Ask, Refusal]))
        else:
            match wire.unpack(payload, [Welcome, Refusal]):
                case Welcome() as welcome if connection is self._candidates.asked:
                    self.be_welcomed(connection, welcome)
                case Refusal():
                    raise Problem(LinkTrouble.OTHER_GAME)
                case _:
                    raise Problem(LinkTrouble.MALFORMED)

    def on_closed(self, connection: Connection, problem: Problem) -> None:
        if connection is self._current:
            self._current = None
            self._down_since_ms = now_ms()
            self._dial_at_ms = now_ms() + REDIAL_MS_MIN // 2
            self._fallback.note_loss(connection)
            self._troubles.note_loss(connection, problem)
        elif connection.channel.is_dialler or connection.is_relayed:
            self._tell(problem)
        self._pass_over_closed_candidates()

    def _take(self, connection: Connection, payload: bytes) -> None:
        if self._awaits_addresses:
            self._awaits_addresses = False
            theirs = wire.unpack(payload, [Addresses])
            self._route = self._route.with_addresses(
                theirs.to_dial(on_loopback=connection.address.is_loopback)
            )
            self._try_direct()
        elif payload == _GOODBYE:
            raise Problem(LinkTrouble.LEFT)
        else:
            self._mailbox.put(connection, payload)
            if self._mailbox.is_full:
                self._pace_reading()

    def _answer(self, connection: Connection, message: wire.Message) -> None:
        if isinstance(message, Refusal):
            raise Problem(LinkTrouble.OTHER_GAME)
        if not isinstance(message, Sit):
            connection.finish(Refusal(Why.FULL))
        elif message.table == self._route.series_id:
            self.welcome(connection, message)
        else:
            connection.finish(Refusal(Why.OTHER_GAME))

    def _pass_over_closed_candidates(self) -> None:
        self._candidates.pass_over_closed()
        # The host may have ended the old connection because it took a new one.
        if not self._candidates.asked:
            self._troubles.tell_loss()

    def _adopt(self, connection: Connection, their_port: int) -> None:
        self._dialler.hang_up(keep=connection)
        self._fallback.stop(keep=connection)
        self._listener.admit(connection)
        self._candidates.settle_on(connection)
        if self._current and self._current is not connection:
            self._current.close()
        self._current = connection
        connection.owner = self
        connection.allow(None)
        connection.allow_big_frames()
        features = connection.channel.features
        self._awaits_addresses = connection.is_relayed and Feature.RELAY in features
        if self._awaits_addresses:
            self.reach.look_again()
            connection.say(Addresses(tuple(map(str, self.reach.addresses))))
        elif connection.channel.is_dialler:
            self._route = self._route.with_addresses([connection.address])
        elif their_port:
            self._route = self._route.with_addresses([Address(connection.peer_host, their_port)])
        self._troubles.clear()
        self._stop_seeking()
        self._mailbox.put(connection, Up(features, connection.is_relayed))

    def _tell(self, problem: Problem) -> None:
        if not self._current:
            self._troubles.tell(problem, has_relays=bool(self.reach.relays))

    def _pace_reading(self) -> None:
        if self._current:
            self._current.hold(self._mailbox.is_full)

    def _tick(self) -> None:
        self._pace_reading()
        self._pass_over_closed_candidates()
        if self._current:
            self._try_direct()
            return
        down_ms = now_ms() - self._down_since_ms
        self._fallback.seek(self.reach.relays, self._route.series_id, down_ms)
        self._troubles.watch_relay(is_failing=bool(self._fallback.problem))
        if now_ms() >= self._dial_at_ms:
            self._redial(down_ms)

    def _try_direct(self) -> None:
        if not self._awaits_addresses and self._fallback.is_time_to_try_direct():
            self._dialler.dial(self._route.addresses)

    def _redial(self, down_ms: int) -> None:
        self._dial_at_ms = now_ms() + min(REDIAL_MS_MIN + down_ms // 30, REDIAL_MS_MAX)
        if self._route.lan and not self._rediscovery and down_ms >= SEEK_ON_LAN_AFTER_MS:
            self._rediscovery = LanRediscovery(self._route.series_id, self._seat, self.listening)
        self._dialler.dial(
            self._route.addresses + (self._rediscovery.found if self._rediscovery else ())
        )

    def _stop_seeking(self) -> None:
        if self._rediscovery:
            self._rediscovery.close()
            self._rediscovery = None

    def _shut(self) -> None:
        if self._tick in self._loop.tickers:
            self._loop.tickers.remove(self._tick)
        self._stop_seeking()
        self._dialler.hang_up()
        self._fallback.stop()
        self._listener.close()
        if current := self._current:
            current.finish(Goodbye() if Feature.GOODBYE in current.channel.features else None)
        self._loop.stop()
