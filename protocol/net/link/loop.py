"""The thread that watches the sockets, so that heartbeats go on while the game is busy."""

import contextlib
import logging
import selectors
import socket
import threading
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from stavrolexo.core.clock import now_ms

TICK_MS = 200
LINGER_MS = 1_000  # How long closing connections get to deliver their last words.

T = TypeVar("T")


class Loop:
    """Everything on it runs under `lock`. Other threads use only `call`, `ask`, `stop` and `lock`.

    A callback that raises is logged, and every one of `on_fault` is called. The loop goes on.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.tickers: list[Callable[[], None]] = []
        self.on_fault: list[Callable[[], None]] = []
        self._logged: set[str] = set()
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

    def ask(self, function: Callable[[], T]) -> T:
        """Run `function` on a loop that is running, and return or raise what it does."""
        answer: Future[T] = Future()

        def run() -> None:
            try:
                answer.set_result(function())
            except Exception as error:
                answer.set_exception(error)

        self.call(run)
        return answer.result()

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
                        self._guard(partial(key.data, events))
                    while self._calls:
                        self._guard(self._calls.popleft())
                    if now_ms() >= tick_at_ms:
                        tick_at_ms = now_ms() + TICK_MS
                        for tick in list(self.tickers):
                            if tick in self.tickers:  # An earlier one may have ended it.
                                self._guard(tick)
        finally:
            self._close_everything()

    def _guard(self, callback: Callable[[], object]) -> None:
        try:
            callback()
        except Exception as error:
            self._log(error)
            for recover in list(self.on_fault):
                try:
                    recover()
                except Exception as another:
                    self._log(another)

    def _log(self, error: Exception) -> None:
        """Once for each place: a ticker could fill the log in a minute."""
        if (place := "".join(traceback.format_tb(error.__traceback__))) not in self._logged:
            self._logged.add(place)
            logging.getLogger("stavrolexo").error("error in the network loop", exc_info=error)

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
