"""How Python functions become machine code, and where that code is kept between runs.

A `kernel` is called only by other compiled code. An `entry` is called from Python, is compiled on
first use together with the kernels it reaches, and is what the cache holds.

Only this module, `linking` and `code_cache` use numba's private parts. Check them before raising
the upper bound on numba in pyproject.toml.
"""

import gc
import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba.core.cgutils
import numba.extending

from stavrolexo.core.engine.jit.code_cache import CodeCache
from stavrolexo.core.engine.jit.interpreting import interpret
from stavrolexo.core.engine.jit.linking import EntryCompiler, LinkOnlyCompiler
from stavrolexo.core.engine.ready_made import READY_MADE, engine_digest
from stavrolexo.core.files import forget_oldest

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code never allocates, so it needs no reference counts (`_nrt`) and no exceptions.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba's type hints are partial and differ between its releases, so it is used through this name.
untyped_numba: Any = numba

_settings = untyped_numba.config
_entries: list[Any] = []
_cache_folders: list[Path] = []
_is_interpreting = ContextVar("is_interpreting", default=False)


def kernel(function: Function) -> Function:
    """Compile a function for other compiled functions to call."""
    options = {"no_cpython_wrapper": True, "pipeline_class": LinkOnlyCompiler, **_OPTIONS}
    dispatcher = untyped_numba.njit(**options)(function)
    compile_for = dispatcher.get_call_template

    # Left alone, numba compiles a copy for every literal and every width of integer passed in.
    def compile_once(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return compile_for(tuple(map(_widened, arguments)), keywords)

    dispatcher.get_call_template = compile_once
    return cast(Function, dispatcher)


def entry(function: Function) -> Function:
    """Compile a function for Python to call. It runs without the interpreter lock."""
    dispatcher = untyped_numba.njit(pipeline_class=EntryCompiler, **_OPTIONS)(function)
    compile_for = dispatcher._compile_for_args

    # numba calls this when it has no machine code for a call, and then calls what it returns.
    def find_code(*arguments: Any) -> Any:
        return partial(interpret, dispatcher) if _is_interpreting.get() else compile_for(*arguments)

    dispatcher._compile_for_args = find_code
    _entries.append(dispatcher)
    _use_cache(dispatcher)
    return cast(Function, dispatcher)


@contextmanager
def without_compiling() -> Iterator[None]:
    """In this thread, interpret any entry whose machine code is not loaded. See `interpreting`."""
    before = _is_interpreting.set(True)
    try:
        yield
    finally:
        _is_interpreting.reset(before)


def uncompiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel as the Python that it was written in, so that numpy can apply it to arrays."""
    return cast(Callable[..., Any], cast(Any, function).py_func)


def instruction(describe: Callable[..., Any], in_python: Callable[..., Any] | None = None) -> Any:
    """Make a function for compiled code from one that returns its signature and its LLVM.

    One that is used outside the searches needs `in_python`, which stands in when interpreting.
    """
    made = untyped_numba.extending.intrinsic(describe)
    made.py_func = in_python
    return made


def copy_bytes(builder: Any, target: Any, source: Any, size: Any) -> None:
    """For an `instruction`: emit a call of memcpy."""
    untyped_numba.core.cgutils.raw_memcpy(builder, target, source, size, 1)


def keep_machine_code_in(folder: Path) -> None:
    """Cache compiled code under `folder`, never beside the sources, which may be read-only.

    The first usable folder serves the whole process. Without one, each run compiles afresh
    whatever is not ready-made.
    Someone who has set NUMBA_CACHE_DIR gets that folder instead.
    """
    if _cache_folders:
        return
    versioned = Path(_settings.CACHE_DIR or folder) / _code_folder_name()
    forget_oldest(versioned.parent, "code-*")
    with suppress(OSError):
        versioned.mkdir(parents=True, exist_ok=True)
    if not os.access(versioned, os.W_OK):
        return
    _cache_folders.append(versioned)
    for dispatcher in _entries:
        _use_cache(dispatcher)


@cache
def source_digest() -> str:
    """A name for this version of the engine, as this version of numba compiles it."""
    return hashlib.sha256(f"{engine_digest()} {numba.__version__}".encode()).hexdigest()[:16]


def _code_folder_name() -> str:
    return f"code-{source_digest()}-{sys.implementation.cache_tag}"


def _use_cache(dispatcher: Any) -> None:
    own = _cache_folders[0] if _cache_folders else None
    dispatcher._cache = CodeCache(dispatcher.py_func, own, READY_MADE / _code_folder_name())
    dispatcher.compile = dispatcher._cache.taking_turns(partial(_compile, dispatcher))


def _compile(dispatcher: Any, signature: Any) -> Any:
    """Pause the garbage collector, which would keep walking the objects that numba makes."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return type(dispatcher).compile(dispatcher, signature)
    finally:
        if was_collecting:
            gc.enable()


def _widened(argument: Any) -> Any:
    types = untyped_numba.types
    return types.int64 if isinstance(argument, types.Integer) else types.unliteral(argument)
