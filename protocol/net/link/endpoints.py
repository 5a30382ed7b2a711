"""From an address as people write it to sockets that are connecting, without blocking."""

import contextlib
import socket
import threading
from collections.abc import Callable
from typing import Any

from stavrolexo.protocol.net.addresses import ADDRESSES_MAX, Address, as_ip
from stavrolexo.protocol.net.link.loop import Loop

Endpoint = tuple[socket.AddressFamily, Any]

_INSTEAD_OF_ANY = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # Windows will not dial "any address".


def look_up(loop: Loop, address: Address, then: Callable[[list[Endpoint]], None]) -> None:
    """Call `then` on the loop, with no endpoints if the name is unknown."""

    def ask() -> None:
        host = _INSTEAD_OF_ANY.get(address.host, address.host)
        endpoints: list[Endpoint] = []
        with contextlib.suppress(OSError, UnicodeError):
            found = socket.getaddrinfo(host, address.port, type=socket.SOCK_STREAM)
            endpoints = [(family, where) for family, _, _, _, where in found[:ADDRESSES_MAX]]
        loop.call(lambda: then(endpoints))

    if as_ip(address.host):
        ask()
    else:  # A name server may take many seconds to answer.
        threading.Thread(target=ask, name="look-up", daemon=True).start()


def start_connecting(endpoint: Endpoint) -> socket.socket:
    """The socket becomes writable once it has connected or failed. Raises OSError."""
    sock = socket.socket(endpoint[0], socket.SOCK_STREAM)
    try:
        sock.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            sock.connect(endpoint[1])
    except OSError:
        sock.close()
        raise
    return sock
