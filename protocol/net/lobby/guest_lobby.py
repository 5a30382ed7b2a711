"""The guest's side of things until it sits down: hello, the offer, perhaps the word list."""

from concurrent.futures import Future
from dataclasses import replace

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import clean_line
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import Feature
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.link.connection import HANDSHAKE_MS, Connection
from stavrolexo.protocol.net.link.listener import EVERYWHERE, Listener
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.lobby.code_check import CodeExchange
from stavrolexo.protocol.net.lobby.host_lobby import CALLER_MS
from stavrolexo.protocol.net.lobby.host_search import HostSearch
from stavrolexo.protocol.net.messages import (
    CodeAnswer,
    CodeProof,
    Hello,
    Offer,
    Refusal,
    Sit,
    TryCode,
    WantWords,
    Welcome,
    Words,
    player_name,
    series_id_of,
)
from stavrolexo.protocol.net.transport.reopen import listen_if_possible
from stavrolexo.protocol.net.transport.route import LOOPBACK, Route
from stavrolexo.protocol.net.transport.tcp import TcpTransport
from stavrolexo.protocol.net.trouble import BadOffer, LinkTrouble
from stavrolexo.protocol.terms import NETWORK_ROUNDS, Agreement, agreed_rules

WORDS_BYTES_MAX = 16 * 1024 * 1024
SIT_AGAIN_MS = 60_000  # The host may have started the game although its welcome was lost.

_MENDABLE = (LinkTrouble.CLOSED, LinkTrouble.SILENCE, LinkTrouble.OUR_FAULT)


class GuestLobby:
    """Its public methods and attributes are safe from any thread.

    A failure goes to every future that is still open, and always to `seated`.
    """

    def __init__(self, identity: Identity, name: str, target: Target, *, lan: bool = False) -> None:
        """With `lan`, a code is looked for on the local network too."""
        self.offered: Future[Agreement] = Future()
        self.words: Future[bytes] = Future()
        self.seated: Future[tuple[Agreement, TcpTransport]] = Future()
        self.is_connected = False
        self.words_fraction = 0.0
        self._identity = identity
        self._name = name
        self._target = target
        self._connection: Connection | None = None
        self._search: HostSearch | None = None
        self._exchange: CodeExchange | None = None  # Until the host has shown that it has the code.
        self._problem = Problem(LinkTrouble.CLOSED)
        self._words: bytearray | None = None
        self._listener: Listener | None = None  # From sitting down, for the host to dial back.
        self._bind = EVERYWHERE
        self._give_up_at_ms = 0
        self._loop = Loop()
        self._loop.call(lambda: self._look_for_host(lan=lan))

    def fetch_words(self) -> None:
        self._loop.call(self._ask_for_words)

    def sit(self) -> None:
        self._loop.call(self._sit)

    def close(self) -> None:
        """Walk away. Once seated, close the transport instead."""
        self._loop.call(lambda: self._fail(Problem(LinkTrouble.CANCELLED)))

    def on_ready(self, connection: Connection) -> None:
        assert connection.channel.peer
        key = connection.peer_key
        is_same_host = not self.offered.done() or key == self.offered.result().keys[Seat.HOST]
        if not (self._target.admits(key) and is_same_host):
            raise Problem(LinkTrouble.WRONG_KEY)
        if connection.channel.peer.seat is not Seat.HOST:
            raise Problem(LinkTrouble.FULL)
        self._stop_looking(keep=connection)
        if not connection.is_relayed and connection.address not in self._target.addresses:
            self._target = replace(self._target, addresses=(connection.address,))
        self._connection = connection
        self.is_connected = True
        connection.allow_big_frames()
        if self._listener:
            self._sit()
        elif not self._target.code:
            self._knock(connection, Hello(self._name))
        elif Feature.CODE in connection.channel.features:
            # Once only, by one path: a false host gets one guess, and a slip costs one try.
            self._exchange = CodeExchange(self._target.code, Seat.GUEST, connection)
            connection.allow(HANDSHAKE_MS)
            connection.say(TryCode(self._exchange.share))
        else:
            raise Problem(LinkTrouble.THEY_ARE_OLDER)

    def on_payload(self, connection: Connection, payload: bytes) -> None:
        match wire.unpack(payload, [CodeAnswer, Offer, Words, Welcome, Refusal]):
            case CodeAnswer() as answer if self._exchange:
                self._check_code(connection, self._exchange, answer)
            case Offer() as offer if not (self.offered.done() or self._exchange):
                self._consider(connection, offer)
            case Words() as words if self._words is not None:
                self._add_words(self._words, words)
            case Welcome() as welcome if self._listener:
                self._be_seated(connection, self._listener, welcome)
            case Refusal() as refusal:
                raise refusal.problem
            case _:
                raise Problem(LinkTrouble.MALFORMED)

    def on_closed(self, connection: Connection, problem: Problem) -> None:
        if connection is not self._connection:
            if self._search:
                self._search.note(connection, problem)
        elif self._listener and problem.reason in _MENDABLE:
            self._connection, self._problem = None, problem
        else:
            self._fail(problem)

    def _look_for_host(self, *, lan: bool = False, game: bytes | None = None) -> None:
        self._search = HostSearch(
            self._loop, self._identity, self._target, self, self._on_not_found, lan=lan, game=game
        )

    def _stop_looking(self, keep: Connection | None = None) -> None:
        if self._search:
            self._search.stop(keep)
            self._search = None

    def _on_not_found(self, problem: Problem) -> None:
        self._search = None
        if not self._listener:
            self._fail(problem)

    def _check_code(
        self, connection: Connection, exchange: CodeExchange, answer: CodeAnswer
    ) -> None:
        proof = exchange.finish(answer.share)
        if not exchange.is_proved(answer.proof):
            raise Problem(LinkTrouble.WRONG_CODE)
        self._exchange = None
        self._knock(connection, CodeProof(proof, self._name))

    def _knock(self, connection: Connection, greeting: Hello | CodeProof) -> None:
        # A little less than the host allows, so that we can say what happened.
        connection.allow(CALLER_MS - HANDSHAKE_MS, LinkTrouble.NOT_ANSWERED)
        connection.say(greeting)

    def _consider(self, connection: Connection, offer: Offer) -> None:
        terms = offer.terms
        if terms.rules != agreed_rules(connection.channel.features):
            self._fail(Problem(BadOffer.RULES, rules=clean_line(terms.rules, 32)))
        elif terms.rounds < NETWORK_ROUNDS:
            self._fail(Problem(BadOffer.ROUNDS, rounds=terms.rounds, least=NETWORK_ROUNDS))
        else:
            connection.allow(CALLER_MS)
            keys = (connection.peer_key, self._identity.public)
            names = (player_name(offer.name), player_name(self._name))
            self.offered.set_result(Agreement(Seat.GUEST, terms, offer.nonce, keys, names))

    def _ask_for_words(self) -> None:
        if self._connection:
            self._words = bytearray()
            self._connection.say(WantWords())

    def _add_words(self, so_far: bytearray, words: Words) -> None:
        if words.size > WORDS_BYTES_MAX:
            self._fail(Problem(BadOffer.WORDS_TOO_BIG, megabytes=WORDS_BYTES_MAX // 2**20))
            return
        so_far += words.piece
        if not words.piece or len(so_far) > words.size:
            raise Problem(LinkTrouble.MALFORMED)
        self.words_fraction = len(so_far) / words.size
        if len(so_far) == words.size:
            self._words = None
            self.words.set_result(bytes(so_far))

    def _sit(self) -> None:
        if not self._connection:
            return
        if not self._listener:
            self._bind = LOOPBACK if self._connection.address.is_loopback else EVERYWHERE
            sockets = listen_if_possible([self._bind], [0])
            self._listener = Listener(self._loop, sockets, self._identity, Seat.GUEST)
            self._give_up_at_ms = now_ms() + SIT_AGAIN_MS
            self._loop.tickers.append(self._try_again)
        self._connection.allow(SIT_AGAIN_MS)
        self._connection.say(Sit(series_id_of(self.offered.result()), self._listener.port))

    def _try_again(self) -> None:
        if self._connection:
            return
        if now_ms() >= self._give_up_at_ms:
            self._fail(self._problem)
        elif not self._search:
            self._look_for_host(game=series_id_of(self.offered.result()))

    def _be_seated(self, connection: Connection, listener: Listener, welcome: Welcome) -> None:
        self._loop.tickers.remove(self._try_again)
        agreement = self.offered.result()
        route = Route(series_id_of(agreement), self._target.addresses, self._bind, listener.port)
        if Feature.RELAY in connection.channel.features:
            route = route.with_relays(self._target.relays)
        transport = TcpTransport(self._loop, listener, self._identity, agreement, route)
        transport.be_welcomed(connection, welcome)
        self.seated.set_result((agreement, transport))

    def _fail(self, problem: Problem) -> None:
        if self.seated.done():
            return
        self._stop_looking()
        if self._connection:
            self._connection.finish()
            self._connection = None
        if self._listener:
            self._loop.tickers.remove(self._try_again)
            self._listener.close()
        self._loop.stop()
        for future in (self.offered, self.words, self.seated):
            if not future.done():
                future.set_exception(problem)
