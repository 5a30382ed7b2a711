"""Listens for connections, and keeps the strangers among them few."""

import errno
import socket
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from selectors import EVENT_READ

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import clean_line
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.channel import Channel
from stavrolexo.protocol.net.link.connection import Connection, Owner
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.router.reach import Reach
from stavrolexo.protocol.net.trouble import CannotListen

EVERYWHERE = ""
STRANGERS_MAX = 64
ACCEPTS_AT_ONCE = 8  # Then those accepted get to speak before any is pushed out.
BACKLOG = 512


def listen(bind: str, ports: Iterable[int]) -> list[socket.socket]:
    """Listen on the first free one of `ports`, where 0 is any. Raise Problem if none is."""
    problem = None
    for port in ports:
        try:
            return _listen_on(bind, port)
        except (OSError, UnicodeError) as error:
            problem = _listen_problem(error, bind, port)
    assert problem
    raise problem


def _listen_on(bind: str, port: int) -> list[socket.socket]:
    host = bind.removeprefix("[").removesuffix("]") or None
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    errors: list[OSError] = []
    for family, where in sorted({(family, where) for family, _, _, _, where in found}):
        shared_port = sockets[0].getsockname()[1] if sockets else port
        try:
            sockets.append(_open(family, (where[0], shared_port, *where[2:])))
        except OSError as error:
            errors.append(error)
    # A computer without IPv6 listens on IPv4 alone, but half of a port is no port.
    taken = [error for error in errors if error.errno == errno.EADDRINUSE and port]
    if taken or not sockets:
        for sock in sockets:
            sock.close()
        raise (taken or errors)[0]
    return sockets


def _open(family: socket.AddressFamily, where: tuple[object, ...]) -> socket.socket:
    sock = socket.socket(family, socket.SOCK_STREAM)
    try:
        # On Windows this option would let two programs share the port, and is not needed.
        if sys.platform != "win32":
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        sock.bind(where)
        sock.listen(BACKLOG)
        sock.setblocking(False)
    except OSError:
        sock.close()
        raise
    return sock


def _listen_problem(error: OSError | UnicodeError, bind: str, port: int) -> Problem:
    if isinstance(error, UnicodeError | socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
        return Problem(CannotListen.NOT_OURS, address=clean_line(bind, 60))
    if error.errno == errno.EADDRINUSE:
        return Problem(CannotListen.PORT_IN_USE, port=port)
    if isinstance(error, PermissionError):
        return Problem(CannotListen.NOT_ALLOWED, port=port)
    return Problem(CannotListen.SYSTEM, port=port, cause=error.strerror)


class Listener:
    """A connection is a stranger from being accepted until its owner calls `admit`."""

    def __init__(
        self, loop: Loop, sockets: list[socket.socket], identity: Identity, seat: Seat
    ) -> None:
        self.listening = tuple(Address(*sock.getsockname()[:2]) for sock in sockets)
        self.reach = Reach(identity.public, self.listening)
        self._loop = loop
        self._sockets = sockets
        self._identity = identity
        self._seat = seat
        self._strangers: list[Connection] = []

    @property
    def port(self) -> int:
        return self.listening[0].port if self.listening else 0

    def open_for(self, owner: Owner) -> None:
        for stranger in self._strangers:
            stranger.owner = owner
        for sock in self._sockets:
            self._loop.watch(sock, EVENT_READ, partial(self._accept, sock, owner))

    def admit(self, connection: Connection) -> None:
        if connection in self._strangers:
            self._strangers.remove(connection)

    def close(self) -> None:
        self.reach.close()
        for stranger in self._strangers:
            if stranger.is_open:
                stranger.close()
        for sock in self._sockets:
            self._loop.watch(sock, 0, lambda _: None)
            sock.close()
        self._sockets = []

    def _accept(self, listener: socket.socket, owner: Owner, _events: int) -> None:
        for _ in range(ACCEPTS_AT_ONCE):
            try:
                sock, where = listener.accept()
            except OSError:
                return
            sock.setblocking(False)
            self._make_room()
            channel = Channel(
                self._identity, self._seat, is_dialler=False, now_ms=now_ms(), features=FEATURES
            )
            address = Address(*where[:2])
            self._strangers.append(Connection(self._loop, sock, channel, address, owner))

    def _make_room(self) -> None:
        """Turning newcomers away would let idle strangers lock the real guest out."""
        self._strangers = [each for each in self._strangers if not each.is_gone]
        if len(self._strangers) >= STRANGERS_MAX:
            older = self._strangers[: -2 * ACCEPTS_AT_ONCE]
            most_expendable(older, lambda each: each.is_open and each.channel.is_greeted).close()


def most_expendable(
    connections: list[Connection], is_promising: Callable[[Connection], bool]
) -> Connection:
    """The oldest and least promising one from the address that has the most."""
    crowds = Counter(each.address.host for each in connections)
    return min(connections, key=lambda each: (-crowds[each.address.host], is_promising(each)))
