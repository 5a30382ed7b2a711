"""The host's side of things until a guest sits down."""

import secrets
import socket
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from itertools import count

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.link.connection import Connection
from stavrolexo.protocol.net.link.listener import Listener, most_expendable
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.messages import (
    WORDS_PIECE_BYTES,
    Ask,
    Hello,
    Offer,
    Open,
    Refusal,
    Sit,
    WantWords,
    Why,
    Words,
    player_name,
    series_id_of,
)
from stavrolexo.protocol.net.transport.route import Route
from stavrolexo.protocol.net.transport.tcp import TcpTransport
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.terms import NONCE_BYTES, Agreement, Terms

CALLERS_MAX = 8
OFFERS_KEPT = 64
CALLER_MS = 15 * 60_000  # For the host to answer, and again for the guest to sit down.
WORDS_QUEUED_BYTES_MAX = 256 * 1024


@dataclass(frozen=True)
class GameOffer:
    """What a host puts on offer. `words` is the word list's file, for a guest who lacks it."""

    name: str
    terms: Terms
    words: bytes
    bind: str = ""
    lan: bool = False


@dataclass(frozen=True)
class Caller:
    """Someone who has said hello."""

    number: int
    name: str
    key: bytes
    host: str
    is_accepted: bool = False
    words_sent: int | None = None  # In bytes, once they have asked for the word list.


class HostLobby:
    """Its public methods and attributes are safe from any thread."""

    def __init__(
        self,
        identity: Identity,
        offer: GameOffer,
        sockets: list[socket.socket],
        *,
        accepts_anyone: bool = False,
        on_left: Callable[[Caller | None, Problem], None] = lambda _caller, _problem: None,
    ) -> None:
        self.seated: Future[tuple[Agreement, TcpTransport]] = Future()
        self.label = secrets.token_hex(6)
        self._identity = identity
        self._game = offer
        self._accepts_anyone = accepts_anyone
        self._on_left = on_left
        self._callers: dict[Connection, Caller] = {}
        # An offer outlives its connection, which may drop just as the guest takes it.
        self._offers: dict[bytes, Agreement] = {}
        self._numbers = count(1)
        self._loop = Loop()
        self._listener = Listener(self._loop, sockets, identity, Seat.HOST)
        self.listening = self._listener.listening
        self.reach = self._listener.reach
        self._loop.call(self._open)

    @property
    def callers(self) -> tuple[Caller, ...]:
        with self._loop.lock:
            return tuple(self._callers.values())

    def accept(self, caller: Caller) -> None:
        self._act_on(caller, self._offer)

    def decline(self, caller: Caller) -> None:
        self._act_on(caller, lambda connection: self._turn_away(connection, Why.DECLINED))

    def close(self) -> None:
        """Stop waiting. Once a guest is seated, close the transport instead."""
        self._loop.call(self._shut)

    def on_ready(self, connection: Connection) -> None:
        assert connection.channel.peer
        if connection.channel.peer.seat is Seat.HOST:
            connection.finish(Refusal(Why.OTHER_GAME))

    def on_payload(self, connection: Connection, payload: bytes) -> None:
        caller = self._callers.get(connection)
        match wire.unpack(payload, [Ask, Hello, WantWords, Sit]):
            case Ask() if not caller:
                connection.finish(Open(self.label))
            case Hello(name) if not caller:
                self._greet(connection, player_name(name))
            case WantWords() if caller and caller.is_accepted and caller.words_sent is None:
                self._callers[connection] = replace(caller, words_sent=0)
                self._send_words(connection)
            case Sit() as sit:
                self._seat(connection, sit)
            case _:
                raise Problem(LinkTrouble.MALFORMED)

    def on_closed(self, connection: Connection, problem: Problem) -> None:
        caller = self._callers.pop(connection, None)
        if caller or problem.reason in (LinkTrouble.THEY_ARE_NEWER, LinkTrouble.THEY_ARE_OLDER):
            self._on_left(caller, problem)

    def _open(self) -> None:
        self._listener.open_for(self)
        self._loop.tickers.append(self._tick)

    def _act_on(self, caller: Caller, act: Callable[[Connection], None]) -> None:
        def find_and_act() -> None:
            for connection, each in list(self._callers.items()):
                if each.number == caller.number:
                    act(connection)

        self._loop.call(find_and_act)

    def _greet(self, connection: Connection, name: str) -> None:
        if len(self._callers) >= CALLERS_MAX:
            callers = self._callers
            spare = most_expendable(list(callers), lambda each: callers[each].is_accepted)
            self._turn_away(spare, Why.BUSY)
        self._listener.admit(connection)
        connection.allow(CALLER_MS, LinkTrouble.NOT_ANSWERED)
        number, host = next(self._numbers), connection.address.host
        self._callers[connection] = Caller(number, name, connection.peer_key, host)
        if self._accepts_anyone:
            self._offer(connection)

    def _offer(self, connection: Connection) -> None:
        caller, offer = self._callers[connection], self._game
        if caller.is_accepted:
            return
        self._callers[connection] = replace(caller, is_accepted=True)
        # A nonce for each offer, since two windows of one user come with the same key.
        nonce = secrets.token_bytes(NONCE_BYTES)
        keys, names = (self._identity.public, caller.key), (player_name(offer.name), caller.name)
        agreement = Agreement(Seat.HOST, offer.terms, nonce, keys, names)
        self._offers[series_id_of(agreement)] = agreement
        if len(self._offers) > OFFERS_KEPT:
            del self._offers[next(iter(self._offers))]
        connection.allow(CALLER_MS)
        connection.say(Offer(offer.name, offer.terms, nonce))

    def _turn_away(self, connection: Connection, why: Why) -> None:
        caller = self._callers.pop(connection, None)
        if caller and why is Why.DECLINED:
            kept = {name: each for name, each in self._offers.items() if each.keys[1] != caller.key}
            self._offers = kept
        connection.finish(Refusal(why))

    def _tick(self) -> None:
        for connection in list(self._callers):
            self._send_words(connection)

    def _send_words(self, connection: Connection) -> None:
        words, caller = self._game.words, self._callers[connection]
        if (sent := caller.words_sent) is None:
            return
        while sent < len(words) and len(connection.channel.outgoing) < WORDS_QUEUED_BYTES_MAX:
            piece = words[sent : sent + WORDS_PIECE_BYTES]
            connection.say(Words(len(words), piece))
            sent += len(piece)
        self._callers[connection] = replace(caller, words_sent=sent)

    def _seat(self, connection: Connection, sit: Sit) -> None:
        agreement = self._offers.get(sit.table)
        if not agreement or agreement.keys[Seat.GUEST] != connection.peer_key:
            self._turn_away(connection, Why.OTHER_GAME)
            return
        self._callers.pop(connection, None)
        self._empty(Refusal(Why.FULL))
        route = Route(sit.table, (), self._game.bind, self._listener.port, self._game.lan)
        transport = TcpTransport(self._loop, self._listener, self._identity, agreement, route)
        transport.welcome(connection, sit)
        self.seated.set_result((agreement, transport))

    def _empty(self, last_words: Refusal | None) -> None:
        self._loop.tickers.remove(self._tick)
        while self._callers:
            self._callers.popitem()[0].finish(last_words)

    def _shut(self) -> None:
        if not self.seated.done():
            self._empty(None)
            self._listener.close()
            self._loop.stop()
            self.seated.set_exception(Problem(LinkTrouble.CANCELLED))
