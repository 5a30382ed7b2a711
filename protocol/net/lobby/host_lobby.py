"""The host's side of things until a guest sits down."""

import secrets
import socket
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import Feature
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.code import Code
from stavrolexo.protocol.net.link.connection import Connection, Owner
from stavrolexo.protocol.net.link.listener import Listener, most_expendable
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.lobby.code_check import CodeGate
from stavrolexo.protocol.net.lobby.host_relays import HostRelays
from stavrolexo.protocol.net.lobby.offers import GameOffer, Offers
from stavrolexo.protocol.net.messages import (
    WORDS_PIECE_BYTES,
    Ask,
    Hello,
    Offer,
    Open,
    Refusal,
    Sit,
    TryCode,
    WantWords,
    Why,
    Words,
    player_name,
)
from stavrolexo.protocol.net.transport.route import Route
from stavrolexo.protocol.net.transport.tcp import TcpTransport
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.terms import Agreement

CALLERS_MAX = 8
CALLER_MS = 15 * 60_000  # For the host to answer, and again for the guest to sit down.
WORDS_QUEUED_BYTES_MAX = 256 * 1024

# The host hears of these even from someone who never said hello.
_WORTH_TELLING = (LinkTrouble.THEY_ARE_NEWER, LinkTrouble.THEY_ARE_OLDER, LinkTrouble.WRONG_CODE)


@dataclass(frozen=True)
class Caller:
    """Someone who has said hello."""

    number: int
    name: str
    key: bytes
    host: str
    is_accepted: bool = False
    words_sent: int | None = None  # In bytes, once they have asked for the word list.
    is_relayed: bool = False  # Then `host` is the relay's.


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
        guest_key: bytes | None = None,
        is_blocked: Callable[[bytes], bool] = lambda _key: False,
    ) -> None:
        """A guest with the code is accepted unasked. So is `guest_key`, and then nobody else."""
        self.seated: Future[tuple[Agreement, TcpTransport]] = Future()
        self.label = secrets.token_hex(6)
        self._identity = identity
        self._game = offer
        self._accepts_anyone = accepts_anyone
        self._guest_key = guest_key
        self._is_blocked = is_blocked
        self._on_left = on_left
        self._gate: CodeGate | None = None
        self._callers: dict[Connection, Caller] = {}
        self._offers = Offers(offer, identity.public)
        self._numbers = count(1)
        self._loop = Loop()
        self._listener = Listener(self._loop, sockets, identity, Seat.HOST)
        self._relays = HostRelays(self._loop, identity)
        self.listening = self._listener.listening
        self.reach = self._listener.reach
        self._loop.call(self._open)

    @property
    def callers(self) -> tuple[Caller, ...]:
        with self._loop.lock:
            return tuple(self._callers.values())

    @property
    def code(self) -> Code | None:
        """The code, for as long as it lets a guest in."""
        with self._loop.lock:
            return self._gate.code if self._gate and not self._gate.is_dead else None

    @property
    def relay_problem(self) -> Problem | None:
        with self._loop.lock:
            return self._relays.problem

    def use_code(self, code: Code) -> None:
        """Any earlier code dies."""
        with self._loop.lock:
            if self._gate:
                self._loop.call(self._gate.kill)
            self._gate = CodeGate(code, self, partial(self._greet, has_code=True))
        self._loop.call(self._wait_at_relays)

    def use_relays(self, relays: tuple[Address, ...]) -> None:
        """The invite names them at once."""
        self.reach.relays = relays
        self._loop.call(self._wait_at_relays)

    def accept(self, caller: Caller) -> None:
        self._act_on(caller, self._offer)

    def decline(self, caller: Caller) -> None:
        self._act_on(caller, lambda connection: self._turn_away(connection, Why.DECLINED))

    def close(self) -> None:
        """Stop waiting. Once a guest is seated, close the transport instead."""
        self._loop.call(self._shut)

    def on_ready(self, connection: Connection) -> None:
        assert connection.channel.peer
        is_expected = self._guest_key in (None, connection.peer_key)
        if connection.channel.peer.seat is Seat.HOST or not is_expected:
            connection.finish(Refusal(Why.OTHER_GAME))

    def on_payload(self, connection: Connection, payload: bytes) -> None:
        caller = self._callers.get(connection)
        match wire.unpack(payload, [Ask, Hello, TryCode, WantWords, Sit]):
            case _ if self.seated.done():  # A relay had put them through just before.
                connection.finish(Refusal(Why.FULL))
            case Ask() if not caller:
                connection.finish(Open(self.label))
            case Hello(name) if not caller:
                self._greet(connection, name)
            case TryCode() if not caller and self._gate:
                connection.owner = self._gate
                self._gate.on_payload(connection, payload)
            case TryCode() if not caller:
                connection.finish(Refusal(Why.CODE_DEAD))
            case WantWords() if caller and caller.is_accepted and caller.words_sent is None:
                self._callers[connection] = replace(caller, words_sent=0)
                self._send_words(connection)
            case Sit() as sit:
                self._seat(connection, sit)
            case _:
                raise Problem(LinkTrouble.MALFORMED)

    def on_closed(self, connection: Connection, problem: Problem) -> None:
        caller = self._callers.pop(connection, None)
        if caller or problem.reason in _WORTH_TELLING:
            self._on_left(caller, problem)

    def _open(self) -> None:
        self._listener.open_for(self)
        self._loop.tickers.append(self._tick)

    def _wait_at_relays(self) -> None:
        owners: dict[bytes, Owner] = {self.reach.secret: self}
        if self._gate and not self._gate.is_dead:
            owners[self._gate.code.meeting] = self._gate
        if not self.seated.done():
            self._relays.wait_at(self.reach.relays, owners)

    def _act_on(self, caller: Caller, act: Callable[[Connection], None]) -> None:
        def find_and_act() -> None:
            for connection, each in list(self._callers.items()):
                if each.number == caller.number:
                    act(connection)

        self._loop.call(find_and_act)

    def _greet(self, connection: Connection, name: str, *, has_code: bool = False) -> None:
        if self._is_blocked(connection.peer_key):
            connection.finish(Refusal(Why.DECLINED))
            return
        if len(self._callers) >= CALLERS_MAX:
            callers = self._callers
            spare = most_expendable(list(callers), lambda each: callers[each].is_accepted)
            self._turn_away(spare, Why.BUSY)
        self._listener.admit(connection)
        connection.allow(CALLER_MS, LinkTrouble.NOT_ANSWERED)
        number, host = next(self._numbers), connection.address.host
        self._callers[connection] = Caller(
            number, player_name(name), connection.peer_key, host, is_relayed=connection.is_relayed
        )
        if has_code or self._accepts_anyone or self._guest_key:
            self._offer(connection)

    def _offer(self, connection: Connection) -> None:
        caller = self._callers[connection]
        if caller.is_accepted:
            return
        self._callers[connection] = replace(caller, is_accepted=True)
        agreement = self._offers.make(caller.key, caller.name, connection.channel.features)
        connection.allow(CALLER_MS)
        connection.say(Offer(self._game.name, agreement.terms, agreement.nonce))

    def _turn_away(self, connection: Connection, why: Why) -> None:
        caller = self._callers.pop(connection, None)
        if caller and why is Why.DECLINED:
            self._offers.withdraw(caller.key)
        connection.finish(Refusal(why))

    def _tick(self) -> None:
        self._wait_at_relays()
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
        if not (agreement := self._offers.find(sit.table, connection.peer_key)):
            self._turn_away(connection, Why.OTHER_GAME)
            return
        self._callers.pop(connection, None)
        self._empty(Refusal(Why.FULL))
        relays = self.reach.relays if Feature.RELAY in connection.channel.features else ()
        route = Route(sit.table, (), self._game.bind, self._listener.port, self._game.lan, relays)
        transport = TcpTransport(self._loop, self._listener, self._identity, agreement, route)
        transport.welcome(connection, sit)
        self.seated.set_result((agreement, transport))

    def _empty(self, last_words: Refusal | None) -> None:
        self._loop.tickers.remove(self._tick)
        self._relays.close()
        if self._gate:
            self._gate.kill()
        while self._callers:
            self._callers.popitem()[0].finish(last_words)

    def _shut(self) -> None:
        if not self.seated.done():
            self._empty(None)
            self._listener.close()
            self._loop.stop()
            self.seated.set_exception(Problem(LinkTrouble.CANCELLED))
