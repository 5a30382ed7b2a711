"""The two kinds of shuffle pass, and the proof that each did only what it may.

`context` names the game, the seat, the shuffle and the pass, so no proof fits anywhere else.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from stavrolexo.protocol.bag import curve
from stavrolexo.protocol.bag.curve import WIDTH, L, Multiplier, Points
from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.identity import HASH_BYTES, digest


def statement(context: bytes, before: Points, after: Points) -> bytes:
    """What a proof is about. Its challenge and its nonces both depend on this."""
    return digest("statement", context, b"".join(before), b"".join(after))


def mix(points: Points, key: int) -> Points:
    """Multiply every point by one key. Sorting the results is the permutation."""
    return tuple(sorted(map(Multiplier(key), points)))


def prove_mix(
    claim: bytes, before: Points, key: int, nonces: Sequence[int], markers: Points = ()
) -> bytes:
    """Cut and choose: each round shows how a third list comes from the input or the output."""
    challenge = _mix_challenge(claim, (_round(before, markers, nonce) for nonce in nonces))
    answers = (
        curve.divide(nonce, key) if _bit(challenge, index) else nonce
        for index, nonce in enumerate(nonces)
    )
    return challenge + curve.write_keys(answers)


def check_mix(
    claim: bytes,
    before: Points,
    after: Points,
    proof: bytes,
    rounds: int,
    markers: tuple[Points, Points] = ((), ()),
) -> None:
    """`markers` are those before and after."""
    challenge, answers = proof[:HASH_BYTES], curve.read_keys(proof[HASH_BYTES:], rounds)
    _require(all(low < high for low, high in pairwise(after)))
    _require(all(map(curve.is_in_group, after + markers[1])))
    sides = ((before, markers[0]), (after, markers[1]))
    lists = (_round(*sides[_bit(challenge, index)], answer) for index, answer in enumerate(answers))
    _require(_mix_challenge(claim, lists) == challenge)


def relock(points: Points, keys: Sequence[int]) -> Points:
    """Multiply each point by its own key, keeping the order."""
    return tuple(Multiplier(key)(point) for point, key in zip(points, keys, strict=True))


def prove_relock(
    claim: bytes, before: Points, keys: Sequence[int], nonces: Sequence[int], markers: Points = ()
) -> bytes:
    """Schnorr: the prover knows what each point was multiplied by.

    With `markers` it is Chaum-Pedersen: each point's marker was multiplied by the same.
    """
    promises = b"".join(_relock_both(before, markers, nonces))
    challenge = _relock_challenge(claim, promises)
    answers = ((nonce + challenge * key) % L for nonce, key in zip(nonces, keys, strict=True))
    return promises + curve.write_keys(answers)


def check_relock(
    claim: bytes,
    before: Points,
    after: Points,
    proof: bytes,
    markers: tuple[Points, Points] = ((), ()),
) -> None:
    """`markers` are each point's, before and after."""
    results = after + markers[1]
    size = len(results) * WIDTH
    promises, answers = proof[:size], curve.read_keys(proof[size:], len(before))
    _require(all(map(curve.is_in_group, set(results))))
    challenged = map(Multiplier(_relock_challenge(claim, promises)), results)
    answered = _relock_both(before, markers[0], answers)
    promised = curve.split(promises, len(results))
    _require(all(map(curve.is_sum_or_difference, answered, challenged, promised)))


def _relock_both(points: Points, markers: Points, keys: Sequence[int]) -> Points:
    multipliers = [Multiplier(key) for key in keys]
    sides = (points, markers) if markers else (points,)
    return tuple(by(each) for side in sides for by, each in zip(multipliers, side, strict=True))


def _round(points: Points, markers: Points, key: int) -> Points:
    """A marker stays out of the sorting, so that it cannot change places with a tile."""
    by_key = Multiplier(key)
    return (*sorted(map(by_key, points)), *map(by_key, markers))


def _mix_challenge(claim: bytes, lists: Iterable[Points]) -> bytes:
    return digest("mix", claim, *(b"".join(points) for points in lists))


def _relock_challenge(claim: bytes, promises: bytes) -> int:
    return curve.to_key(digest("relock", claim, promises, 0) + digest("relock", claim, promises, 1))


def _bit(challenge: bytes, index: int) -> int:
    return curve.to_number(challenge) >> index & 1


def _require(condition: bool) -> None:
    if not condition:
        raise Fault(Cheat.BAD_PROOF)
