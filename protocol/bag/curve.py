"""Multiplying a point of Curve25519 by any number, with nothing but X25519.

A point is its u-coordinate, so a point and its negative are the same 32 bytes.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.identity import P, digest

L = 2**252 + 27742317777372353535851937790883648493  # The prime order of the group.
A = 486662
WIDTH = 32
BASE = (9).to_bytes(WIDTH, "little")  # A key times this point is its marker, which hides the key.

Points = tuple[bytes, ...]

_EIGHTH = pow(8, -1, L)
# A mix proof multiplies the same points in each of its rounds.
_parsed = lru_cache(maxsize=1024)(X25519PublicKey.from_public_bytes)


def to_bytes(number: int) -> bytes:
    return number.to_bytes(WIDTH, "little")


def to_number(data: bytes) -> int:
    return int.from_bytes(data, "little")


class Multiplier:
    """Multiplies by one key. Making it costs as much as a multiplication, so keep it."""

    def __init__(self, key: int) -> None:
        # X25519 can only multiply by 8t with 2^251 <= t < 2^252; t or -t nearly always fits.
        t = key * _EIGHTH % L
        if t >> 251 != 1:
            t = L - t
        if t >> 251 != 1:
            raise Fault(Cheat.BAD_NUMBER)
        self._private = X25519PrivateKey.from_private_bytes(to_bytes(8 * t))

    def __call__(self, point: bytes) -> bytes:
        try:
            return self._private.exchange(_parsed(point))
        except ValueError:  # A point of small order.
            raise Fault(Cheat.BAD_NUMBER) from None


_BY_ONE = Multiplier(1)


def is_in_group(point: bytes) -> bool:
    """Whether `point` is the one true spelling of a point of order L.

    Multiplying by 1 drops a top bit and a small-order part, and moves a point of the twist.
    """
    try:
        return _BY_ONE(point) == point
    except Fault:
        return False


@lru_cache(maxsize=4)
def tile_points(game_id: bytes, tile_count: int) -> Points:
    """A point for each tile, hashed so that nobody knows how one relates to another."""
    return tuple(_tile_point(game_id, number) for number in range(tile_count))


def _tile_point(game_id: bytes, number: int) -> bytes:
    guesses = (to_number(digest("tile", game_id, number, n)) % 2**255 for n in count())
    return _BY_ONE(to_bytes(next(u for u in guesses if u < P and _is_on_curve(u))))


def _is_on_curve(u: int) -> bool:
    return pow(u * (u * (u + A) + 1), (P - 1) // 2, P) == 1


def is_sum_or_difference(first: bytes, second: bytes, result: bytes) -> bool:
    """Whether `result` is ±`first` ± `second`, as qDSA tests it on u-coordinates."""
    x, y, z = to_number(first), to_number(second), to_number(result)
    xy = x * y
    middle = (xy + 1) * (x + y) + 2 * A * xy
    return z < P and ((x - y) ** 2 * z * z - 2 * middle * z + (xy - 1) ** 2) % P == 0


def divide(key: int, by: int) -> int:
    return key * pow(by, -1, L) % L


def to_key(random_bytes: bytes) -> int:
    """A key from 64 random bytes, which are enough to leave no bias."""
    return to_number(random_bytes) % (L - 1) + 1


def write_keys(keys: Iterable[int]) -> bytes:
    return b"".join(map(to_bytes, keys))


def read_keys(data: bytes, expected: int) -> list[int]:
    keys = [to_number(chunk) for chunk in split(data, expected)]
    if not all(0 < key < L for key in keys):
        raise Fault(Cheat.BAD_NUMBER)
    return keys


def split(data: bytes, expected: int) -> Points:
    if len(data) != expected * WIDTH:
        raise Fault(Cheat.MALFORMED)
    return tuple(data[start : start + WIDTH] for start in range(0, len(data), WIDTH))
