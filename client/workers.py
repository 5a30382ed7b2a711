"""A process of our own, for work that would hold up the window or must be cancellable."""

import multiprocessing
import os
import signal
from collections.abc import Callable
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
        self.pipe: Pipe = near_end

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


def _run(work: Callable[[Pipe], None], pipe: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    start_logging(lambda _: None)  # It is the parent that tells the player.
    Thread(target=_leave_with_parent, daemon=True).start()
    work(pipe)


def _leave_with_parent() -> None:
    """A parent that is killed cannot stop its worker, which may be deep in compiling."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
