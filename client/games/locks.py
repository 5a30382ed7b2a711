"""Holding a game against every other process."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from stavrolexo.client.storage.home import unwritable
from stavrolexo.core.problems import Problem, Reason


def hold_lock(path: Path, in_use: Reason) -> BaseFileLock:
    """Take the lock at `path` until it is released, or raise Problem(`in_use`)."""
    lock = FileLock(path, thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Problem(in_use) from None
    except OSError as error:
        raise unwritable(path, error) from None
    return lock
