"""Running an entry as the Python that it was written in, while its machine code is being made.

It is the same source, so the answers are the same, a few hundred times more slowly. That is quick
enough for one move. Records and arrays are seen through ctypes, which yields Python's own integers:
numpy's keep their width, so that a shifted byte would lose its bits.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np

# Python's integers have no sign bit, so a set of letters must leave bit 63 alone.
INTERPRETED_LETTERS_MAX = 62

_names_by_module: dict[str, dict[str, Any]] = {}


def interpret(function: Any, *arguments: Any) -> Any:
    """What the entry `function` would return, with the same changes made to its arguments."""
    with np.errstate(over="ignore"):
        return _in_python(function)(*map(_viewed, arguments))


def _in_python(compiled: Any) -> Callable[..., Any]:
    source = compiled.py_func
    return FunctionType(source.__code__, _names_in(source.__module__), None, source.__defaults__)


def _names_in(module: str) -> dict[str, Any]:
    """A module's names, with Python in place of every kernel and instruction."""
    if module not in _names_by_module:
        names = _names_by_module[module] = dict(vars(sys.modules[module]))
        names |= {
            name: _in_python(each) for name, each in names.items() if hasattr(each, "py_func")
        }
    return _names_by_module[module]


def _viewed(argument: Any) -> Any:
    if isinstance(argument, tuple):
        return type(argument)(*map(_viewed, argument))  # numba takes named tuples.
    if isinstance(argument, np.ndarray | np.void):
        memory = np.frombuffer(argument.data, np.uint8)
        return _c_type(argument.dtype, argument.shape).from_address(memory.ctypes.data)
    return argument.item() if isinstance(argument, np.generic) else argument


@cache
def _c_type(item: np.dtype[Any], shape: tuple[int, ...]) -> Any:
    if shape:
        members = {"_type_": _c_type(item, shape[1:]), "_length_": shape[0]}
        by_several = {"__getitem__": _get_cell, "__setitem__": _set_cell} if shape[1:] else {}
        return type("Array", (ctypes.Array,), members | by_several)
    if item.names:
        fields = [(name, _c_type(item[name].base, item[name].shape)) for name in item.names]
        return type("Record", (ctypes.Structure,), {"_fields_": fields})
    return np.ctypeslib.as_ctypes_type(item)


_get_row: Any = ctypes.Array.__getitem__


def _get_cell(rows: Any, index: int | tuple[int, ...]) -> Any:
    if not isinstance(index, tuple):
        return _get_row(rows, index)
    for each in index:
        rows = _get_row(rows, each)
    return rows


def _set_cell(rows: Any, index: tuple[int, ...], value: Any) -> None:
    _get_cell(rows, index[:-1])[index[-1]] = value
