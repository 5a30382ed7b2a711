"""Both sides show that they know the code's password, by SPAKE2, and give none of it away.

The exchange names this very channel, so it fails through anyone who sits in between with a
channel to each side. It lets each side test one guess, and only against the other, live.
"""

import hmac
from collections.abc import Callable

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import joined, labelled
from stavrolexo.protocol.net.code import Code
from stavrolexo.protocol.net.link.connection import Connection, Owner
from stavrolexo.protocol.net.messages import CodeAnswer, CodeProof, Refusal, Sit, TryCode, Why
from stavrolexo.protocol.net.trouble import LinkTrouble

TRIES = 3


class CodeExchange:
    """One side's part, on one connection. `share` goes to the other side."""

    def __init__(self, code: Code, seat: Seat, connection: Connection) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B  # Slow to import.

        channel = connection.channel.handshake_hash
        host, guest = (labelled("code", joined(each, channel)) for each in Seat)
        side = SPAKE2_A if seat is Seat.GUEST else SPAKE2_B
        self._spake = side((code.place + code.password).encode(), idA=guest, idB=host)
        self._seat = seat
        self._key = b""
        self.share: bytes = self._spake.start()

    def finish(self, their_share: bytes) -> bytes:
        """Our proof. Raise Problem if their share is no point of the group."""
        try:
            self._key = self._spake.finish(their_share)
        except Exception:  # The library has no one class for bad input.
            raise Problem(LinkTrouble.MALFORMED) from None
        return self._proof(self._seat)

    def is_proved(self, their_proof: bytes) -> bool:
        return hmac.compare_digest(their_proof, self._proof(self._seat.other))

    def _proof(self, seat: Seat) -> bytes:
        assert self._key
        return hmac.digest(self._key, labelled("code proof", joined(seat)), "sha256")


class CodeGate:
    """The host's side: the owner of every connection that tries the code, by whichever path.

    Our answer tells a guesser whether they were right, so a try is spent before it is answered,
    and given back only for a proof. Tries made side by side, or left unfinished, gain nothing.
    """

    def __init__(
        self, code: Code, lobby: Owner, on_proved: Callable[[Connection, str], None]
    ) -> None:
        self.code = code
        self._lobby = lobby
        self._on_proved = on_proved
        self._tries_left = TRIES
        self._exchanges: dict[Connection, CodeExchange] = {}

    @property
    def is_dead(self) -> bool:
        return not self._tries_left and not any(each.is_open for each in self._exchanges)

    def kill(self) -> None:
        self._tries_left = 0
        while self._exchanges:
            self._exchanges.popitem()[0].finish(Refusal(Why.CODE_DEAD))

    def on_ready(self, connection: Connection) -> None:
        self._lobby.on_ready(connection)

    def on_payload(self, connection: Connection, payload: bytes) -> None:
        exchange = self._exchanges.get(connection)
        match wire.unpack(payload, [TryCode, CodeProof, Sit]):
            case TryCode(share) if not exchange:
                self._answer(connection, share)
            case CodeProof(proof, name) if exchange:
                if not exchange.is_proved(proof):
                    raise Problem(LinkTrouble.WRONG_CODE)
                del self._exchanges[connection]
                self._tries_left += 1
                connection.owner = self._lobby
                self._on_proved(connection, name)
            case Sit() if not exchange:  # A guest who has its offer, and lost the connection.
                self._lobby.on_payload(connection, payload)
            case _:
                raise Problem(LinkTrouble.MALFORMED)

    def on_closed(self, connection: Connection, problem: Problem) -> None:
        if self._exchanges.pop(connection, None):
            problem = Problem(LinkTrouble.WRONG_CODE)
        self._lobby.on_closed(connection, problem)

    def _answer(self, connection: Connection, share: bytes) -> None:
        if not self._tries_left:
            connection.finish(Refusal(Why.CODE_DEAD))
            return
        self._tries_left -= 1
        exchange = self._exchanges[connection] = CodeExchange(self.code, Seat.HOST, connection)
        connection.say(CodeAnswer(exchange.share, exchange.finish(share)))
