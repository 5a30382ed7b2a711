"""What two friends' programs say to each other outside a game."""

from dataclasses import dataclass

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.presence.contacts import DOORBELL_BYTES
from stavrolexo.protocol.terms import NONCE_BYTES, TURN_SECONDS_MAX
from stavrolexo.protocol.wire import Broken, Message


@dataclass(frozen=True)
class Here(Message):
    """The first message each way. `features` are those of the games that the link carries."""

    kind = "here"
    doorbell: bytes
    features: tuple[str, ...]

    def __post_init__(self) -> None:
        _require(len(self.doorbell) == DOORBELL_BYTES)


@dataclass(frozen=True)
class Invitation:
    """A game that waits for this friend alone, where `invite` says."""

    number: int
    invite: str
    tiles: str
    turn_seconds: int | None

    def __post_init__(self) -> None:
        _require(self.turn_seconds is None or 1 <= self.turn_seconds <= TURN_SECONDS_MAX)


@dataclass(frozen=True)
class GameState:
    """How a game between the two stands for the sender."""

    nonce: bytes
    mark: bytes  # Equal on both sides when both hold the same entries.
    holds_more: bool = False  # Chat, or an entry that cannot be signed until the two have met.
    opening: int = 0  # While the game is open, a number that changes to start its stream afresh.
    is_on_screen: bool = False

    def __post_init__(self) -> None:
        _require(len(self.nonce) == NONCE_BYTES)


@dataclass(frozen=True)
class Status(Message):
    """All that the sender has to tell. It replaces the last one, so a lost link loses nothing."""

    kind = "status"
    invitation: Invitation | None = None
    declined: int = 0  # The number of the other's invitation.
    games: tuple[GameState, ...] = ()
    face: str = ""  # Perhaps one that we lack.

    @property
    def needs_link(self) -> bool:
        return bool(self.invitation) or any(game.opening for game in self.games)


@dataclass(frozen=True)
class ForGame(Message):
    """The next frame is a payload of this game's, which may fill a frame by itself."""

    kind = "for_game"
    nonce: bytes


@dataclass(frozen=True)
class Rest(Message):
    """The sender stays, but needs this connection for others. Look again after `seconds`."""

    kind = "rest"
    seconds: int


MESSAGES: dict[str, type[Message]] = {each.kind: each for each in (Here, Status, ForGame, Rest)}


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise Problem(Broken.MALFORMED)
