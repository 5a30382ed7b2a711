"""A process of our own, for work that would hold up the window or must be cancellable."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, Protocol

from stavrolexo.client.storage.log_file import start_logging


class Pipe(Protocol):
    """One end of a pipe, whose class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


class Worker:
    """Runs `work(pipe)`, which must be picklable. Starting it may raise OSError.

    Once the process has ended, reading `pipe` raises EOFError or OSError.
    """

    def __init__(self, work: Callable[[Pipe], None]) -> None:
        context = multiprocessing.get_context("spawn")
        near_end, far_end = context.Pipe()
        with far_end:  # Held here too, it would stay open after the process has ended.
            self._process = context.Process(target=_run, args=(work, far_end), daemon=True)
            self._process.start()
        self.pipe: Pipe = _NearEnd(near_end, self._process.sentinel)

    @property
    def process_id(self) -> int | None:
        return self._process.pid

    def kill(self) -> None:
        """Safe while another thread is reading the pipe."""
        self._process.kill()

    def stop(self) -> int | None:
        """End the process, close the pipe and return the exit code."""
        self.kill()
        self._process.join()
        self.pipe.close()
        return self._process.exitcode


class _NearEnd:
    """On Windows, a pipe stays open if the process ends before it has taken up its own end.

    So nothing waits on the pipe alone until the process has sent a first message.
    """

    def __init__(self, pipe: Any, process_ended: int) -> None:
        self._pipe, self._process_ended = pipe, process_ended
        self._has_started = False

    def send(self, message: Any, /) -> None:
        self._await_start(None)
        self._pipe.send(message)

    def recv(self) -> Any:
        self._await_start(None)
        return self._pipe.recv()

    def poll(self) -> bool:
        return self._await_start(0) and bool(self._pipe.poll())

    def close(self) -> None:
        self._pipe.close()

    def _await_start(self, seconds: float | None) -> bool:
        if not self._has_started and wait([self._pipe, self._process_ended], seconds):
            if not self._pipe.poll():
                raise EOFError
            self._pipe.recv()
            self._has_started = True
        return self._has_started


def _run(work: Callable[[Pipe], None], pipe: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    start_logging(lambda _: None)  # It is the parent that tells the player.
    Thread(target=_leave_with_parent, daemon=True).start()
    try:
        pipe.send(None)
    except OSError:  # The parent has gone already.
        return
    work(pipe)


def _leave_with_parent() -> None:
    """A parent that is killed cannot stop its worker, which may be deep in compiling."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
