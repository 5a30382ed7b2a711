"""Lets a game use the link between two friends' programs while its own connection is down."""

import threading
from collections import deque
from collections.abc import Iterator
from typing import Any, Protocol

from stavrolexo.protocol.transport import Down, Transport, TransportEvent, Up

EVENTS_MAX = 500  # Beyond this the game is not keeping up, and the spare path starts afresh.


class SparePath(Protocol):
    """Both are called from the game's thread, and must not block."""

    def send(self, payload: bytes) -> None: ...

    def restart(self) -> None:
        """Have both players told `Up` again, if the path is there."""


class TwoPaths:
    """A `Transport`. Until something is told to it about `spare`, it is just `own`."""

    def __init__(self, own: Transport) -> None:
        self.spare: SparePath | None = None
        self.is_on_spare = False
        # Whoever provides `spare` keeps these two up to date.
        self.is_spare_relayed = False
        self.is_friend_elsewhere = False  # Their program answers, but they are not looking.
        self._own = own
        self._is_own_up = False
        self._last_down = Down()
        self._told: deque[TransportEvent] = deque()

    def tell(self, event: TransportEvent) -> None:
        """Pass on what happened on the spare path. Safe from any thread."""
        if len(self._told) < EVENTS_MAX:
            self._told.append(event)
        self._own.wake()

    def poll(self, timeout_s: float) -> list[TransportEvent]:
        events = self._own.poll(0 if self._told else timeout_s)
        return [*self._from_own(events), *self._from_spare()]

    def send(self, payload: bytes) -> None:
        if self.is_on_spare and self.spare:
            self.spare.send(payload)
        else:
            self._own.send(payload)

    def drop(self) -> None:
        if self.is_on_spare:
            self._told.appendleft(Down())
            self._restart_spare()
        else:
            self._own.drop()

    def wake(self) -> None:
        self._own.wake()

    def close(self) -> None:
        self._own.close()

    @property
    def route(self) -> dict[str, Any]:
        return self._own.route

    def _from_own(self, events: list[TransportEvent]) -> Iterator[TransportEvent]:
        for event in events:
            if isinstance(event, Up):
                self._is_own_up, self.is_on_spare, self._last_down = True, False, Down()
            elif isinstance(event, Down):
                if self._is_own_up:
                    self._restart_spare()
                self._is_own_up, self._last_down = False, event
            if not self.is_on_spare:
                yield event

    def _from_spare(self) -> Iterator[TransportEvent]:
        if len(self._told) >= EVENTS_MAX:
            self._told.clear()
            self._told.append(Down())
            self._restart_spare()
        for _ in range(len(self._told)):
            event = self._told.popleft()
            if isinstance(event, Up) and not self._is_own_up:
                self.is_on_spare = True
                yield event
            elif isinstance(event, Down) and self.is_on_spare:
                self.is_on_spare = False
                yield self._last_down  # It knows more, such as that the other player has left.
            elif self.is_on_spare:
                yield event

    def _restart_spare(self) -> None:
        if self.spare:
            self.spare.restart()


class NoPath:
    """The `Transport` of a game that has only a spare path. It leaves the stored route as it is."""

    def __init__(self, route: dict[str, Any]) -> None:
        self.route = route
        self._woken = threading.Event()

    def poll(self, timeout_s: float) -> list[TransportEvent]:
        if self._woken.wait(timeout_s):
            self._woken.clear()
        return []

    def send(self, payload: bytes) -> None:
        pass

    def drop(self) -> None:
        pass

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        pass
