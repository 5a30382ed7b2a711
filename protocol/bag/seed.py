"""The shared seed, made by commit and reveal, and the choices that follow from it."""

from collections.abc import Iterator
from itertools import count

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import digest


def commitment(purpose: str, game_id: bytes, seat: Seat, identity: bytes, value: bytes) -> bytes:
    """A hash that only this player, in this seat of this game, can later open."""
    return digest(f"commit-{purpose}", game_id, seat, identity, value)


def shared_seed(game_id: bytes, host_share: bytes, guest_share: bytes) -> bytes:
    return digest("seed", game_id, host_share, guest_share)


def first_seat(seed: bytes) -> Seat:
    return Seat(digest("first", seed)[0] & 1)


def draw_order(seed: bytes, shuffle: int, size: int) -> list[int]:
    """The order in which a shuffle's slots are drawn: Fisher-Yates on a hash stream."""
    stream = (byte for block in count() for byte in digest("order", seed, shuffle, block))
    order = list(range(size))
    for last in range(size - 1, 0, -1):
        other = _below(last + 1, stream)
        order[last], order[other] = order[other], order[last]
    return order


def _below(bound: int, stream: Iterator[int]) -> int:
    fair = 256 - 256 % bound  # Higher bytes would favour the small results.
    return next(byte for byte in stream if byte < fair) % bound
