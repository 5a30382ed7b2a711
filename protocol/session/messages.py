"""What two sessions say to each other inside the channel, and what a session asks of its driver."""

from dataclasses import dataclass
from typing import get_args

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.wire import Message


@dataclass(frozen=True)
class Holding:
    count: int
    head: bytes  # The hash of the last one.


@dataclass(frozen=True)
class Have(Message):
    """How much of each chain the sender holds, in the game that `nonce` names."""

    kind = "have"
    nonce: bytes
    host: Holding
    guest: Holding


@dataclass(frozen=True)
class Carry(Message):
    kind = "entry"
    entry: bytes


@dataclass(frozen=True)
class Chat(Message):
    kind = "chat"
    text: str


@dataclass(frozen=True)
class Line(Message):
    """In place of `Chat`, with its feature. It is sent on each connection until its `Receipt`."""

    kind = "line"
    id: int
    text: str


@dataclass(frozen=True)
class Receipt(Message):
    """The sender has the `Line` with this id, and all before it."""

    kind = "receipt"
    id: int


@dataclass(frozen=True)
class Rematch(Message):
    """The sender wants another game after the one with this id."""

    kind = "rematch"
    after: bytes


@dataclass(frozen=True)
class NoRematch(Message):
    """The sender declines another game after the one with this id. It needs its feature."""

    kind = "no_rematch"
    after: bytes


@dataclass(frozen=True)
class ShowFace(Message):
    """The face that the sender picked. It needs its feature, and may be one that we lack."""

    kind = "face"
    face: str


# A session only passes these on to its driver.
Aside = Chat | Line | Receipt | Rematch | NoRematch | ShowFace
_AnyMessage = Have | Carry | Aside
MESSAGES: tuple[type[_AnyMessage], ...] = get_args(_AnyMessage)


@dataclass(frozen=True)
class Save:
    """Append this entry to the record. Nothing after this event may happen until that is done."""

    entry: bytes


@dataclass(frozen=True)
class Send:
    payload: bytes


@dataclass(frozen=True)
class Drop:
    """End the connection: it brought something that is neither valid nor evidence."""

    problem: Problem


@dataclass(frozen=True)
class Checkpoint:
    """What a restarted session needs besides the log. As an event: store this."""

    position: int
    elapsed_ms: int
    is_running: bool
    held: bytes | None  # A turn that is decided but not yet signed.
    is_settled: bool
    entries: int  # How long the log was.


Event = Save | Send | Drop | Checkpoint | Aside
