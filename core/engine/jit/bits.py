"""Sets as the bits of one integer, and random numbers, for compiled code."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types

from stavrolexo.core.engine.jit.compiling import instruction, kernel

EVERYTHING = -1


def _count_bits(_typing: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


def _lowest_bit(_typing: Any, _bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


count_bits: Callable[[int], int] = instruction(
    _count_bits, lambda bits: (int(bits) % 2**64).bit_count()
)
# Its index; 64 when no bit is set.
lowest_bit: Callable[[int], int] = instruction(
    _lowest_bit, lambda bits: (int(bits) & -int(bits) or 2**64).bit_length() - 1
)


@kernel
def next_choice(bits: int) -> int:
    """The next larger number with as many bits set, which must be some (Gosper's method)."""
    carried = bits + (bits & -bits)
    return carried | ((bits ^ carried) >> (lowest_bit(bits) + 2))


@kernel
def scramble(number: int) -> int:
    """Return 63 bits that look unrelated to `number` (the SplitMix64 finaliser)."""
    mixed = np.uint64(number) + np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed ^ (mixed >> np.uint64(31))) >> np.uint64(1)))
