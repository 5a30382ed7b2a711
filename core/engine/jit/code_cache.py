"""Machine code kept between runs: what was compiled here, and what came with a download.

numba's own cache is tied to the path and date of each source file, so it cannot be shipped, and it
runs damaged code unchecked.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import numba.core.compiler
import numba.core.compiler_lock
import numba.core.registry
import numba.core.serialize

from stavrolexo.core.files import building, read_checked, write_checked

BASELINE_PROCESSOR = "x86-64-v2"  # numpy needs as much.

_numba: Any = numba

# Set once this process has needed code that no cache held.
has_missed = Event()


class CodeCache:
    """Stands in for the cache of one numba dispatcher."""

    def __init__(self, function: Callable[..., Any], own: Path | None, ready_made: Path) -> None:
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._own, self._ready_made = own, ready_made
        self.cache_path = str(own)

    def load_overload(self, signature: Any, context: Any) -> Any:
        if data := self._read(signature):
            context.refresh()
            return _numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(data))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        # Code with addresses in it would be wrong in another run.
        if self._own and not result.library.has_dynamic_globals:
            path = self._own / self._file_name(signature, *result.codegen.magic_tuple())
            with suppress(Exception):  # Whatever went wrong, the code in memory is sound.
                write_checked(path, _numba.core.serialize.dumps(result._reduce()))

    def taking_turns(self, compile_for: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Have a process wait for code that another is compiling, and then load it."""

        def compile_alone(signature: Any) -> Any:
            if self._read(signature):
                return compile_for(signature)
            has_missed.set()
            lock = self._own and self._own / self._name
            # numba's lock comes first, as it does when one entry calls another.
            with _numba.core.compiler_lock.global_compiler_lock, building(lock):
                return compile_for(signature)

        return compile_alone

    def _read(self, signature: Any) -> bytes:
        context = _numba.core.registry.cpu_target.target_context
        system, *processor = context.codegen().magic_tuple()
        paths = [self._ready_made / self._file_name(signature, system, BASELINE_PROCESSOR, "")]
        if self._own:
            paths.insert(0, self._own / self._file_name(signature, system, *processor))
        return next(filter(None, map(read_checked, paths)), b"")

    def _file_name(self, *key: object) -> str:
        digest = hashlib.sha256(" ".join(map(str, key)).encode()).hexdigest()[:16]
        return f"{self._name}-{digest}.nbc"
