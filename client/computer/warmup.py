"""Compiling the engine and building its word tables while the player is still at the menu.

Two processes share the work, and leave it in the cache. A game that starts sooner waits for the
part in hand, and does not do it again.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Timer
from typing import TYPE_CHECKING

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.client.storage.settings import Settings
from stavrolexo.core.files import read_checked, write_checked
from stavrolexo.core.problems import Problem

if TYPE_CHECKING:
    from stavrolexo.client.workers import Pipe

_DELAY_SECONDS = 0.2  # The menu's first frame comes first.
_DONE = "done"


def start_warming_up(settings: Settings) -> None:
    timer = Timer(_DELAY_SECONDS, warm_up, (settings,))
    timer.daemon = True
    timer.start()


def warm_up(settings: Settings) -> bool:
    """Return whether there was anything to do. A failure is left for the first game to report."""
    from stavrolexo.client.workers import Worker
    from stavrolexo.core.engine.ready_made import READY_MADE, engine_digest

    cache = cache_folder()
    note = cache / "warmed-up"
    wanted = repr(
        (engine_digest(), sys.version, settings.tiles_or_default, settings.words)
    ).encode()
    if read_checked(note) == wanted:
        return False
    jobs = (_build_tables,) if any(READY_MADE.glob("code-*")) else (_compile, _build_tables)
    workers = []
    with suppress(OSError, EOFError):
        try:
            for job in jobs:
                workers.append(Worker(partial(_run, job, settings, cache)))
            if all(worker.pipe.recv() == _DONE for worker in workers):
                write_checked(note, wanted)
        finally:
            for worker in workers:
                worker.stop()
    return True


def _run(
    job: Callable[[Settings, Path], None], settings: Settings, cache: Path, pipe: "Pipe"
) -> None:
    with suppress(Problem, OSError):
        job(settings, cache)
        pipe.send(_DONE)


def _compile(_settings: Settings, cache: Path) -> None:
    from stavrolexo.core.engine.preparing import compile_engine

    compile_engine(cache)


def _build_tables(settings: Settings, cache: Path) -> None:
    from stavrolexo.client.storage.tilesets import choose_tile_set
    from stavrolexo.client.words.wordlists import choose_words
    from stavrolexo.core.engine.builder import EngineBuilder

    tile_set = choose_tile_set(settings.tiles_or_default)
    EngineBuilder(tile_set, choose_words(settings.words_for(tile_set), tile_set), cache)
