"""The guest's side of things until it sits down: hello, the offer, perhaps the word list."""

from concurrent.futures import Future

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import clean_line
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.link.connection import HANDSHAKE_MS, Connection
from stavrolexo.protocol.net.link.dialler import Dialler, most_telling
from stavrolexo.protocol.net.link.listener import EVERYWHERE, Listener
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.lobby.host_lobby import CALLER_MS
from stavrolexo.protocol.net.messages import (
    Hello,
    Offer,
    Refusal,
    Sit,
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
from stavrolexo.protocol.terms import NETWORK_ROUNDS, RULES, Agreement

WORDS_BYTES_MAX = 16 * 1024 * 1024
SIT_AGAIN_MS = 60_000  # The host may have started the game although its welcome was lost.


class GuestLobby:
    """Its public methods and attributes are safe from any thread.

    A failure goes to every future that is still open, and always to `seated`.
    """

    def __init__(self, identity: Identity, name: str, target: Target) -> None:
        self.offered: Future[Agreement] = Future()
        self.words: Future[bytes] = Future()
        self.seated: Future[tuple[Agreement, TcpTransport]] = Future()
        self.is_connected = False
        self.words_fraction = 0.0
        self._identity = identity
        self._name = name
        self._target = target
        self._connection: Connection | None = None
        self._problems: list[Problem] = []
        self._words: bytearray | None = None
        self._listener: Listener | None = (
            None  # Opened on sitting down, so that the host can dial back.
        )
        self._bind = EVERYWHERE
        self._give_up_at_ms = 0
        self._loop = Loop()
        self._dialler = Dialler(self._loop, identity, Seat.GUEST, self, self._on_dial_failed)
        self._loop.call(lambda: self._dialler.dial(target.addresses))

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
        self._dialler.hang_up(keep=connection)
        self._connection = connection
        self.is_connected = True
        connection.allow_big_frames()
        if self._listener:
            self._sit()
        else:
            # A little less than the host allows, so that we can say what happened.
            connection.allow(CALLER_MS - HANDSHAKE_MS, LinkTrouble.NOT_ANSWERED)
            connection.say(Hello(self._name))

    def on_payload(self, connection: Connection, payload: bytes) -> None:
        match wire.unpack(payload, [Offer, Words, Welcome, Refusal]):
            case Offer() as offer if not self.offered.done():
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
            self._on_dial_failed(problem)
        elif self._listener and problem.reason in (LinkTrouble.CLOSED, LinkTrouble.SILENCE):
            self._connection = None
            self._on_dial_failed(problem)
        else:
            self._fail(problem)

    def _on_dial_failed(self, problem: Problem) -> None:
        self._problems = [most_telling([*self._problems, problem])]
        if not (self._dialler.is_busy or self._listener):
            self._fail(self._problems[0])

    def _consider(self, connection: Connection, offer: Offer) -> None:
        terms = offer.terms
        if terms.rules != RULES:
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
        if self._connection or not self._problems:
            return
        if now_ms() >= self._give_up_at_ms:
            self._fail(self._problems[0])
        else:
            self._dialler.dial(self._target.addresses)

    def _be_seated(self, connection: Connection, listener: Listener, welcome: Welcome) -> None:
        self._loop.tickers.remove(self._try_again)
        agreement = self.offered.result()
        route = Route(series_id_of(agreement), self._target.addresses, self._bind, listener.port)
        transport = TcpTransport(self._loop, listener, self._identity, agreement, route)
        transport.be_welcomed(connection, welcome)
        self.seated.set_result((agreement, transport))

    def _fail(self, problem: Problem) -> None:
        if self.seated.done():
            return
        self._dialler.hang_up()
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
