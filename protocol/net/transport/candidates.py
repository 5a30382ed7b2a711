"""The guest's new connections to its host. It asks to sit on one at a time, the oldest first."""

from collections.abc import Callable

from stavrolexo.protocol.net.link.connection import Connection
from stavrolexo.protocol.net.messages import Sit


class Candidates:
    def __init__(self, request: Callable[[], Sit]) -> None:
        self._request = request
        self._connections: list[Connection] = []

    @property
    def asked(self) -> Connection | None:
        """The one connection on which a welcome is due."""
        return self._connections[0] if self._connections else None

    def add(self, connection: Connection) -> None:
        self._connections.append(connection)
        if self.asked is connection:
            connection.say(self._request())

    def pass_over_closed(self) -> None:
        before = self.asked
        self._connections = [each for each in self._connections if each.is_open]
        if self.asked and self.asked is not before:
            self.asked.say(self._request())

    def settle_on(self, kept: Connection) -> None:
        while self._connections:
            if (connection := self._connections.pop()) is not kept:
                connection.close()
