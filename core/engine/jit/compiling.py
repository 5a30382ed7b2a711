"""How Python functions become machine code, and where that code is kept between runs.

A `kernel` is called only by other compiled code. An `entry` is called from Python, is compiled on
first use together with the kernels it reaches, and is what the cache holds.

This is the only module that uses numba's private parts. Check it before raising the upper bound on
numba in pyproject.toml.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba.core.caching
import numba.core.cgutils
import numba.extending

from stavrolexo.core.files import forget_oldest
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.placement import BONUS
from stavrolexo.core.rules.tiles import RACK_SIZE

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code never allocates, so it needs no reference counts (`_nrt`) and no exceptions.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba's type hints are partial and differ between its releases, so it is used through this name.
untyped_numba: Any = numba

_settings = untyped_numba.config
_entries: list[Any] = []
_cache_folders: list[Path] = []


def kernel(function: Function) -> Function:
    """Compile a function for other compiled functions to call."""
    dispatcher = untyped_numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)
    compile_for = dispatcher.get_call_template

    # Left alone, numba compiles a copy for every literal and every width of integer passed in.
    def compile_once(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return compile_for(tuple(map(_widened, arguments)), keywords)

    dispatcher.get_call_template = compile_once
    return cast(Function, dispatcher)


def entry(function: Function) -> Function:
    """Compile a function for Python to call. It runs without the interpreter lock."""
    dispatcher = untyped_numba.njit(**_OPTIONS)(function)
    _entries.append(dispatcher)
    if _cache_folders:
        _enable_cache(dispatcher)
    return cast(Function, dispatcher)


def uncompiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel as the Python that it was written in, so that numpy can apply it to arrays."""
    return cast(Callable[..., Any], cast(Any, function).py_func)


def instruction(describe: Callable[..., Any]) -> Any:
    """Make a function for compiled code from one that returns its signature and its LLVM."""
    return untyped_numba.extending.intrinsic(describe)


def copy_bytes(builder: Any, target: Any, source: Any, size: Any) -> None:
    """For an `instruction`: emit a call of memcpy."""
    untyped_numba.core.cgutils.raw_memcpy(builder, target, source, size, 1)


def keep_machine_code_in(folder: Path) -> None:
    """Cache compiled code under `folder`, never beside the sources, which may be read-only.

    The first usable folder serves the whole process. Without one, each run compiles afresh.
    Someone who has set NUMBA_CACHE_DIR gets that folder instead.
    """
    if _cache_folders:
        return
    # numba would notice a change to an entry's own file, but not to the kernels that it calls.
    versioned = Path(_settings.CACHE_DIR or folder) / f"code-{source_digest()}"
    forget_oldest(versioned.parent, "code-*")
    with suppress(OSError):
        versioned.mkdir(parents=True, exist_ok=True)
    if not os.access(versioned, os.W_OK):
        return
    _cache_folders.append(versioned)
    for dispatcher in _entries:
        _enable_cache(dispatcher)


@cache
def source_digest() -> str:
    """A name for this version of the engine. It covers every source file under `core/engine`."""
    compiled_in = (numba.__version__, BONUS, IDLE_TURNS_MAX, RACK_SIZE)
    digest = hashlib.sha256(repr(compiled_in).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _ForgivingCache:
    """numba's own would fail on every run once a file was damaged, or while the disk was full."""

    def __init__(self, function: object) -> None:
        self._cache = untyped_numba.core.caching.FunctionCache(function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return self._cache.load_overload(signature, context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with suppress(OSError):
                self._cache.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            self._cache.save_overload(signature, result)


def _enable_cache(dispatcher: Any) -> None:
    previous, _settings.CACHE_DIR = _settings.CACHE_DIR, str(_cache_folders[0])
    try:
        dispatcher._cache = _ForgivingCache(dispatcher.py_func)
    except RuntimeError:
        pass  # No writable place: the entry still works, uncached.
    finally:
        _settings.CACHE_DIR = previous


def _widened(argument: Any) -> Any:
    types = untyped_numba.types
    return types.int64 if isinstance(argument, types.Integer) else types.unliteral(argument)
