"""What is said on a channel before it carries a game."""

from dataclasses import dataclass
from enum import IntEnum

from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_name
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.net.addresses import (
    ADDRESSES_MAX,
    PORT_MAX,
    Address,
    Ip,
    as_ip,
    parse_address,
)
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.session.messages import MESSAGES
from stavrolexo.protocol.terms import NONCE_BYTES, Agreement, Terms
from stavrolexo.protocol.wire import Broken, Message

WORDS_PIECE_BYTES = 16 * 1024


def player_name(given: str) -> str:
    """Both sides put both names through this, since the log must show the same two."""
    return clean_name(given) or "?"


def series_id_of(agreement: Agreement) -> bytes:
    """Names one series of games between two players, through its reconnections and rematches."""
    return digest("table", agreement.nonce, *agreement.keys)


@dataclass(frozen=True)
class Ask(Message):
    """Is this game open? The list of LAN games asks, and gets `Open` or a `Refusal`."""

    kind = "ask"


@dataclass(frozen=True)
class Open(Message):
    """`label` is the announcement's: an old one must not pass for a new game on its port."""

    kind = "open"
    label: str


@dataclass(frozen=True)
class Hello(Message):
    kind = "hello"
    name: str


@dataclass(frozen=True)
class TryCode(Message):
    """In place of `Hello`, from a guest who has the code. `share` is its SPAKE2 message."""

    kind = "code"
    share: bytes


@dataclass(frozen=True)
class CodeAnswer(Message):
    kind = "code_answer"
    share: bytes
    proof: bytes


@dataclass(frozen=True)
class CodeProof(Message):
    """The name comes only now, when the host has shown that it knows the code."""

    kind = "code_proof"
    proof: bytes
    name: str


@dataclass(frozen=True)
class Offer(Message):
    kind = "offer"
    name: str
    terms: Terms
    nonce: bytes

    def __post_init__(self) -> None:
        if len(self.nonce) != NONCE_BYTES:
            raise Problem(Broken.MALFORMED)


@dataclass(frozen=True)
class WantWords(Message):
    kind = "want_words"


@dataclass(frozen=True)
class Words(Message):
    """The next piece of a word list that takes `size` bytes in all."""

    kind = "words"
    size: int
    piece: bytes


@dataclass(frozen=True)
class Sit(Message):
    """The guest takes an offer, or comes back to its game. It listens on `port`, unless 0."""

    kind = "sit"
    table: bytes  # The series id, under the name that it has on the wire.
    port: int

    def __post_init__(self) -> None:
        _check_port(self.port)


@dataclass(frozen=True)
class Welcome(Message):
    """From here on the channel carries the game. `lan` lets both seek each other by mDNS."""

    kind = "welcome"
    port: int
    lan: bool

    def __post_init__(self) -> None:
        _check_port(self.port)


@dataclass(frozen=True)
class Addresses(Message):
    """Where the sender listens. It is each side's first word after a `Welcome` through a relay."""

    kind = "addresses"
    addresses: tuple[str, ...]

    def to_dial(self, *, on_loopback: bool) -> list[Address]:
        """No names: the other player must not make us ask a name server, or call ourselves."""
        found = map(parse_address, self.addresses[:ADDRESSES_MAX])
        return [each for each in found if _is_worth_dialling(as_ip(each.host), on_loopback)]


@dataclass(frozen=True)
class Goodbye(Message):
    kind = "goodbye"


class Why(IntEnum):
    DECLINED = 0
    FULL = 1
    BUSY = 2
    OTHER_GAME = 3
    CODE_DEAD = 4  # Only ever the answer to a code.


@dataclass(frozen=True)
class Refusal(Message):
    kind = "refusal"
    why: Why

    @property
    def problem(self) -> Problem:
        return Problem(LinkTrouble[self.why.name])


def _is_worth_dialling(ip: Ip | None, on_loopback: bool) -> bool:
    if ip is None or ip.is_unspecified or getattr(ip, "ipv4_mapped", None):
        return False
    return on_loopback or not ip.is_loopback


def _check_port(port: int) -> None:
    if port > PORT_MAX:
        raise Problem(Broken.MALFORMED)


# Every message that a game's channel carries after its handshake. A test keeps this whole.
KNOWN_MESSAGES: dict[str, type[Message]] = {
    each.kind: each
    for each in (
        *(Ask, Open, Hello, TryCode, CodeAnswer, CodeProof, Offer, WantWords, Words),
        *(Sit, Welcome, Refusal, Addresses, Goodbye, *MESSAGES),
    )
}
