"""Starting a task that nobody awaits."""

import asyncio
from collections.abc import Coroutine

_running: set[asyncio.Task[None]] = set()  # asyncio itself holds a task only weakly.


def start(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """An error of our own in it reaches the loop's exception handler at once."""
    _running.add(task := asyncio.create_task(work))
    task.add_done_callback(_finish)
    return task


def _finish(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled():
        task.result()
