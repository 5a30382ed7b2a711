"""What a game needs from whatever carries its messages to the other player."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from stavrolexo.core.problems import Problem


@dataclass(frozen=True)
class Up:
    """The other player, and nobody else, is at the far end. A second Up is a new connection."""

    features: frozenset[str] = field(default=frozenset(), compare=False)  # Those of both sides.
    is_relayed: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Down:
    problem: Problem | None = None


TransportEvent = Up | Down | bytes


class Transport(Protocol):
    """A transport reconnects by itself. All but `wake` is called from the game's own thread."""

    def poll(self, timeout_s: float) -> list[TransportEvent]:
        """Wait until something happens, `wake` is called or the time is up. Up comes first."""

    def send(self, payload: bytes) -> None:
        """Start sending at once, without blocking. While the connection is down it is discarded."""

    def drop(self) -> None:
        """End this connection, which sent something broken; Down follows."""

    def wake(self) -> None:
        """Make `poll` return now. Safe from any thread."""

    def close(self) -> None:
        """Give what is queued a moment to leave, then let go of everything."""

    @property
    def route(self) -> dict[str, Any]:
        """How to find the other player again, as JSON values. It is stored with the game."""
