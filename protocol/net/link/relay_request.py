"""One request to a magic-wormhole transit relay, from dialling it until it says "ok"."""

import contextlib
import socket
import sys
from collections.abc import Callable
from functools import partial
from selectors import EVENT_READ, EVENT_WRITE

from stavrolexo.core.clock import now_ms
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.endpoints import Endpoint, look_up, start_connecting
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.trouble import LinkTrouble

CONNECT_MS = 8_000
JOINED = b"ok\n"
PROBE_S = 15
PROBE_AGAIN_S = 5
PROBES_MAX = 3


class RelayRequest:
    """Ends with one call of `on_end`: a socket that leads to the other side, or what went wrong.

    The relay hangs up on any byte that follows the request before its "ok". So nothing else is
    sent, and only TCP's own probes keep a router from forgetting us meanwhile.
    """

    def __init__(
        self,
        loop: Loop,
        relay: Address,
        line: bytes,
        on_end: Callable[[socket.socket | LinkTrouble], None],
    ) -> None:
        self.asked_at_ms: int | None = None
        self._loop = loop
        self._line = line
        self._on_end = on_end
        self._sockets: list[socket.socket] = []
        self._answer = b""
        self._is_over = False
        self._connect_by_ms = now_ms() + CONNECT_MS
        look_up(loop, relay, self._connect)

    def tick(self) -> None:
        if self.asked_at_ms is None and now_ms() >= self._connect_by_ms:
            self._end(LinkTrouble.RELAY_DOWN if self._sockets else LinkTrouble.RELAY_UNKNOWN)

    def close(self) -> None:
        self._is_over = True
        self._close_all_but(None)

    def _connect(self, endpoints: list[Endpoint]) -> None:
        """All side by side: a home may have an IPv6 address that leads nowhere."""
        if self._is_over:
            return
        for endpoint in endpoints:
            with contextlib.suppress(OSError):
                self._sockets.append(sock := start_connecting(endpoint))
                self._loop.watch(sock, EVENT_WRITE, partial(self._ask, sock))
        if not self._sockets:
            self._end(LinkTrouble.RELAY_DOWN if endpoints else LinkTrouble.RELAY_UNKNOWN)

    def _ask(self, sock: socket.socket, _events: int) -> None:
        if sock not in self._sockets:
            return
        try:
            sock.sendall(self._line)  # Raises if it did not connect.
        except OSError:
            self._release(sock).close()
            if not self._sockets:
                self._end(LinkTrouble.RELAY_DOWN)
            return
        self.asked_at_ms = now_ms()
        self._close_all_but(sock)
        keep_probing(sock, PROBE_S)
        self._loop.watch(sock, EVENT_READ, partial(self._hear, sock))

    def _hear(self, sock: socket.socket, _events: int) -> None:
        if self._is_over:
            return
        try:
            data = sock.recv(len(JOINED) - len(self._answer))  # What follows is the channel's.
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self._answer += data
        if not data:
            self._end(LinkTrouble.RELAY_DOWN)
        elif not JOINED.startswith(self._answer):
            self._end(LinkTrouble.RELAY_JUNK)
        elif self._answer == JOINED:
            self._end(self._release(sock))

    def _end(self, outcome: socket.socket | LinkTrouble) -> None:
        self.close()
        self._on_end(outcome)

    def _close_all_but(self, kept: socket.socket | None) -> None:
        for sock in [each for each in self._sockets if each is not kept]:
            self._release(sock).close()

    def _release(self, sock: socket.socket) -> socket.socket:
        self._sockets.remove(sock)
        self._loop.watch(sock, 0, lambda _: None)
        return sock


def keep_probing(sock: socket.socket, every_s: int) -> None:
    """Have TCP itself keep an idle connection alive, and notice when it is dead."""
    if sys.platform == "darwin":
        idle = socket.TCP_KEEPALIVE
    else:
        idle = socket.TCP_KEEPIDLE
    with contextlib.suppress(OSError):  # macOS refuses once the peer has reset.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        sock.setsockopt(socket.IPPROTO_TCP, idle, every_s)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, PROBE_AGAIN_S)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT, PROBES_MAX)
