"""Carries a transport's events from the network thread to the game's."""

import threading
from collections import deque

from stavrolexo.protocol.net.link.connection import Connection
from stavrolexo.protocol.transport import TransportEvent, Up

BYTES_MAX = 4 * 1024 * 1024
EVENTS_MAX = 2_000


class Mailbox:
    def __init__(self) -> None:
        self.connection: Connection | None = None  # The one whose Up was taken last.
        self._events: deque[tuple[Connection | None, TransportEvent]] = deque()
        self._bytes = 0
        self._is_woken = False
        self._changed = threading.Condition()

    @property
    def is_full(self) -> bool:
        return self._bytes >= BYTES_MAX or len(self._events) >= EVENTS_MAX

    def put(self, connection: Connection | None, event: TransportEvent) -> None:
        with self._changed:
            self._events.append((connection, event))
            self._bytes += _size(event)
            self._changed.notify()

    def take(self, timeout_s: float) -> list[TransportEvent]:
        """An Up only ever starts a batch, so an answer never strays onto a newer connection."""
        with self._changed:
            self._changed.wait_for(lambda: self._events or self._is_woken, timeout_s)
            self._is_woken = False
            batch: list[TransportEvent] = []
            while self._events and not (batch and isinstance(self._events[0][1], Up)):
                connection, event = self._events.popleft()
                if isinstance(event, Up):
                    self.connection = connection
                elif isinstance(event, bytes) and connection is not self.connection:
                    self._bytes -= len(event)  # Left over from a connection that was dropped.
                    continue
                self._bytes -= _size(event)
                batch.append(event)
            return batch

    def wake(self) -> None:
        with self._changed:
            self._is_woken = True
            self._changed.notify()


def _size(event: TransportEvent) -> int:
    return len(event) if isinstance(event, bytes) else 0
