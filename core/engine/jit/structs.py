"""Fixed-size records that compiled code passes by pointer, declared as typed classes.

A field is an `int`, another `Struct`, or an `array(...)` of a fixed shape. A tuple of arrays would
be copied word by word into every call, which costs more than most kernels do.
"""

import ctypes
import inspect
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args

import numpy as np
from numba import types
from numpy.typing import NDArray

from stavrolexo.core.engine.jit.compiling import copy_bytes, instruction

Array = NDArray[Any]
# Narrower fields, for records of which there are very many.
Short = Annotated[int, np.int16]
Whole = Annotated[int, np.int32]


class Struct:
    """The base of a record's declaration. Make one with `new`, never by calling the class."""


Record = TypeVar("Record", bound=Struct)


def array(item: Any, *shape: int) -> Array:
    """Declare a field that holds numbers of a numpy type, or records of a `Struct`."""
    return cast(Array, np.dtype((layout(item) if issubclass(item, Struct) else item, shape)))


@cache
def layout(struct: type) -> np.dtype[Any]:
    """The numpy type that holds a `Struct`."""
    fields = [
        (name, getattr(struct, name) if kind is Array else _field_type(kind))
        for name, kind in inspect.get_annotations(struct).items()
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def _field_type(kind: Any) -> Any:
    if kind in (Short, Whole):
        return get_args(kind)[1]
    return np.int64 if kind is int else layout(kind)


def new_array(struct: type, count: int) -> Array:
    """Return `count` zeroed records."""
    return np.zeros(count, layout(struct))


def new(struct: type[Record]) -> Record:
    """Return one zeroed record."""
    return cast(Record, new_array(struct, 1)[0])


def copy_of(record: Record) -> Record:
    """For Python. A record taken from an array is only a view of it."""
    return cast(Record, np.array([record])[0])


def _copy_record(_typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        size = context.get_constant(types.intp, target.size)
        copy_bytes(builder, arguments[0], arguments[1], size)
        return context.get_dummy_value()

    return (types.void(target, source), generate) if target == source else None


def _copy_viewed_record(target: Any, source: Any) -> None:
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(target))


# `copy_record(target, source)`, for compiled code. Plain assignment of a large record makes LLVM
# unroll it byte by byte.
copy_record: Callable[[Struct, Struct], None] = instruction(_copy_record, _copy_viewed_record)
