"""The thread that watches the sockets, so that heartbeats go on while the game is busy."""

import contextlib
import selectors
import socket
import threading
from collections import deque
from collections.abc import Callable

from stavrolexo.core.clock import now_ms

TICK_MS = 200
LINGER_MS = 1_000  # How long closing connections get to deliver their last words.


class Loop:
    """Everything on it runs under `lock`. Other threads use only `call`, `stop` and `lock`."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.tickers: list[Callable[[], None]] = []
        self._selector = selectors.DefaultSelector()
        self._calls: deque[Callable[[], object]] = deque()
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_reader.setblocking(False)
        self._wake_writer.setblocking(False)
        self._stop_by_ms: int | None = None
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self.watch(self._wake_reader, selectors.EVENT_READ, self._clear_wakeups)
        self._thread.start()

    def call(self, function: Callable[[], object]) -> None:
        """Run `function` on the loop soon, unless the loop has ended."""
        self._calls.append(function)
        with contextlib.suppress(OSError):  # A wake-up is already due, or the loop has ended.
            self._wake_writer.send(b"!")

    def watch(self, sock: socket.socket, events: int, ready: Callable[[int], None]) -> None:
        """Call `ready` with those of `events` that happen. With none, stop watching."""
        if sock not in self._selector.get_map():
            if events:
                self._selector.register(sock, events, ready)
        elif events:
            self._selector.modify(sock, events, ready)
        else:
            self._selector.unregister(sock)

    def stop(self) -> None:
        """End once every socket has closed, or soon anyway."""
        self._stop_by_ms = now_ms() + LINGER_MS
        self.call(lambda: None)

    def join(self) -> None:
        self._thread.join(3 * LINGER_MS / 1000)

    def _run(self) -> None:
        tick_at_ms = now_ms()
        try:
            while not self._is_done():
                ready = self._selector.select(max(tick_at_ms - now_ms(), 0) / 1000)
                with self.lock:
                    for key, events in ready:
                        key.data(events)
                    while self._calls:
                        self._calls.popleft()()
                    if now_ms() >= tick_at_ms:
                        tick_at_ms = now_ms() + TICK_MS
                        for tick in list(self.tickers):
                            tick()
        finally:
            self._close_everything()

    def _is_done(self) -> bool:
        if self._stop_by_ms is None or self._calls:
            return False
        return len(self._selector.get_map()) == 1 or now_ms() >= self._stop_by_ms

    def _clear_wakeups(self, _events: int) -> None:
        with contextlib.suppress(BlockingIOError):
            self._wake_reader.recv(4096)

    def _close_everything(self) -> None:
        with self.lock:
            for key in list(self._selector.get_map().values()):
                assert isinstance(key.fileobj, socket.socket)
                key.fileobj.close()
            self._selector.close()
            self._wake_writer.close()
