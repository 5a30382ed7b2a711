"""What a log entry can say. docs/protocol.md gives each one's meaning and when it is valid."""

from dataclasses import dataclass
from typing import get_args

from stavrolexo.protocol.terms import Terms
from stavrolexo.protocol.wire import Message


@dataclass(frozen=True)
class Open(Message):
    kind = "open"
    version: int
    keys: tuple[bytes, ...]
    name: str
    terms: Terms


@dataclass(frozen=True)
class Commit(Message):
    kind = "commit"
    secret_hash: bytes
    share_hash: bytes


@dataclass(frozen=True)
class Shuffle(Message):
    kind = "shuffle"
    points: bytes
    proof: bytes


@dataclass(frozen=True)
class Share(Message):
    kind = "share"
    share: bytes


@dataclass(frozen=True)
class GiveKeys(Message):
    kind = "keys"
    keys: bytes


@dataclass(frozen=True)
class SlotName:
    shuffle: int
    place: int


@dataclass(frozen=True)
class OpenedTile:
    slot: SlotName
    key: bytes
    row: int
    column: int
    letter: str
    blank: bool


@dataclass(frozen=True)
class Lay(Message):
    kind = "play"
    tiles: tuple[OpenedTile, ...]


@dataclass(frozen=True)
class Replace(Message):
    kind = "pass"
    slots: tuple[SlotName, ...]


@dataclass(frozen=True)
class Timeout(Message):
    kind = "timeout"


@dataclass(frozen=True)
class AskPause(Message):
    kind = "ask_pause"
    turn: int


@dataclass(frozen=True)
class AskWords(Message):
    kind = "ask_words"
    turn: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class Accept(Message):
    kind = "accept"
    request: bytes


@dataclass(frozen=True)
class Dismiss(Message):
    """Declines or withdraws a request, or resumes after a pause."""

    kind = "dismiss"
    request: bytes


@dataclass(frozen=True)
class Resign(Message):
    kind = "resign"


@dataclass(frozen=True)
class Claim(Message):
    kind = "claim"


@dataclass(frozen=True)
class Accuse(Message):
    """Our rack does not open as it should. Our secret will show that."""

    kind = "fault"


@dataclass(frozen=True)
class Reveal(Message):
    kind = "reveal"
    ending: bytes
    secret: bytes


TurnAct = Lay | Replace | Timeout
# These follow each other in one fixed order; the rest may come at any time, and may cross.
MainAct = Commit | Shuffle | Share | GiveKeys | TurnAct
RequestAct = AskPause | AskWords | Accept | Dismiss
EndingAct = Resign | Claim | Accuse
Act = MainAct | RequestAct | EndingAct | Reveal

ACTS: tuple[type[Act], ...] = get_args(Act)
