"""Opens a port on the home router, at the player's request, and closes it afterwards."""

import atexit
import threading
from concurrent.futures import Future

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.addresses import Address

CLOSING_S_MAX = 5


class RouterPort:
    """`opened` gives the address to dial from outside, or raises Problem.

    `search_at` sends the search to one place, not to every network that we are on.
    """

    def __init__(self, port: int, search_at: Address | None = None) -> None:
        self.opened: Future[Address] = Future()
        self._closing: Future[None] = Future()
        self._lock = threading.Lock()
        arguments = (port, search_at)
        self._thread = threading.Thread(target=self._run, args=arguments, name="upnp", daemon=True)
        self._thread.start()
        atexit.register(self.wait_closed)

    def close(self) -> None:
        with self._lock:
            if not self._closing.done():
                self._closing.set_result(None)

    def wait_closed(self) -> None:
        self.close()
        self._thread.join(CLOSING_S_MAX)
        atexit.unregister(self.wait_closed)

    def _run(self, port: int, search_at: Address | None) -> None:
        import asyncio

        # Takes half a second to import.
        from stavrolexo.protocol.net.router.upnp import hold_port_open

        try:
            asyncio.run(hold_port_open(port, search_at, self.opened.set_result, self._closing))
        except Problem as problem:
            self.opened.set_exception(problem)
