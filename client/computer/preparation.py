"""Getting a player's machine code without keeping its first moves waiting. For the worker alone."""

from contextlib import AbstractContextManager, nullcontext
from threading import Thread

from stavrolexo.core.engine.jit.code_cache import has_missed
from stavrolexo.core.engine.jit.compiling import without_compiling
from stavrolexo.core.engine.jit.interpreting import INTERPRETED_LETTERS_MAX
from stavrolexo.core.engine.movegen.policies import POLICIES
from stavrolexo.core.engine.player import Player
from stavrolexo.core.levels import Level

_CHECK_SECONDS = 0.02


class Preparation:
    def __init__(self, player: Player, level: Level, *, is_patient: bool) -> None:
        """Wait for code that only has to be loaded. Any other is compiled in the background."""
        self._player = player
        self._threads: dict[Level, Thread] = {}
        letters = len(player.builder.tile_set.letters)
        self._can_interpret = not is_patient and letters <= INTERPRETED_LETTERS_MAX
        player.builder.data_for(POLICIES[level])
        if not self._can_interpret:
            player.prepare(Level.EXPERT)
        while not self.is_ready_within(level, _CHECK_SECONDS) and not has_missed.is_set():
            pass

    def is_ready_within(self, level: Level, seconds: float) -> bool:
        if level not in self._threads:
            self._threads[level] = Thread(target=self._player.prepare, args=(level,), daemon=True)
            self._threads[level].start()
        self._threads[level].join(seconds)
        return not self._threads[level].is_alive()

    def meanwhile(self) -> AbstractContextManager[None]:
        """For asking what needs no search: it does not wait for code that is being compiled."""
        is_compiling = any(thread.is_alive() for thread in self._threads.values())
        return without_compiling() if is_compiling and self._can_interpret else nullcontext()
