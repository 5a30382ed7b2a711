"""Cheap stand-ins for the curve, the signatures and key derivation, for runs of many games.

They keep the algebra, so a wrong key or a rigged pass still fails, but they hide nothing. A point
is a number modulo a small prime, up to its sign, as a u-coordinate is.
"""

from contextlib import contextmanager
from hashlib import blake2b

import pytest
from cryptography.exceptions import InvalidSignature

from stavrolexo.protocol import identity, wire
from stavrolexo.protocol.bag import curve, keyring, proofs
from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.log import chains, mainline, record
from stavrolexo.protocol.session import session

ORDER = 2**61 - 1
RESULTS_MAX = 20_000


def _keep_key(multiplier, key):
    multiplier.key = key % ORDER


def _multiply(multiplier, point):
    product = int.from_bytes(point, "little") * multiplier.key % ORDER
    if not product:
        raise Fault(Cheat.BAD_NUMBER)
    return (product if 2 * product < ORDER else ORDER - product).to_bytes(curve.WIDTH, "little")


def _is_sum_or_difference(first, second, result):
    x, y = int.from_bytes(first, "little"), int.from_bytes(second, "little")
    return int.from_bytes(result, "little") in (abs(x - y), x + y, ORDER - x - y)


def _derive(ring, purpose, shuffle, stage, index, claim=b""):
    data = b"%s %d %d %d" % (purpose.encode(), shuffle, stage, index)
    hashed = blake2b(ring._secret + ring._game_id + data + claim, digest_size=8).digest()
    return int.from_bytes(hashed) % (ORDER - 1) + 1


class _SigningKey:
    """Both halves of an Ed25519 key. Anyone can sign with it, but nobody here does."""

    def __init__(self, key):
        self._key = key

    @classmethod
    def from_private_bytes(cls, key):
        return cls(key)

    from_public_bytes = from_private_bytes

    def public_key(self):
        return self

    def public_bytes_raw(self):
        return self._key

    def sign(self, data):
        return blake2b(self._key + data).digest()

    def verify(self, signature, data):
        if signature != self.sign(data):
            raise InvalidSignature


@contextmanager
def cheap_cryptography():
    with pytest.MonkeyPatch.context() as patch:
        for module in (curve, proofs):
            patch.setattr(module, "L", ORDER)
        patch.setattr(curve.Multiplier, "__init__", _keep_key)
        patch.setattr(curve.Multiplier, "__call__", _multiply)
        patch.setattr(curve, "_BY_ONE", curve.Multiplier(1))
        patch.setattr(curve, "_is_on_curve", bool)
        patch.setattr(curve, "is_sum_or_difference", _is_sum_or_difference)
        patch.setattr(keyring.Keyring, "_derive", _derive)
        patch.setattr(identity, "Ed25519PrivateKey", _SigningKey)
        patch.setattr(identity, "Ed25519PublicKey", _SigningKey)
        patch.setattr(identity, "_has_small_order", lambda _: False)
        curve.tile_points.cache_clear()
        try:
            yield
        finally:
            curve.tile_points.cache_clear()


@contextmanager
def remembered_results():
    """Work out each pure function of the log once, and not for each peer, restart and audit."""
    with pytest.MonkeyPatch.context() as patch:
        for owner, name, key in (
            (mainline, "opening_state", lambda game_id, *_: game_id),
            (
                mainline,
                "advance",
                lambda state, seat, act, words: (id(state), seat, act, words.allowed),
            ),
            (mainline, "check_proof", lambda state, act: (id(state), act)),
            (keyring.Keyring, "shuffled", _key_of_pass),
            (keyring.Keyring, "proof", _key_of_pass),
            (chains, "read_opening", lambda entry: (entry.hash, entry.signature)),
            (wire, "unpack", lambda data, kinds: (data, *kinds)),
            (session, "parse_entry", bytes),
            (record, "parse_entry", bytes),
        ):
            patch.setattr(owner, name, _remembering(getattr(owner, name), key))
        yield


def _key_of_pass(ring, bag, *rest):
    return type(ring), ring._secret, id(bag), *rest


def _remembering(function, key_of):
    results = {}

    def remembered(*args):
        key = key_of(*args)
        if (found := results.get(key)) is None:
            if len(results) >= RESULTS_MAX:
                results.clear()
            found = results[key] = (function(*args), args)  # Held, so that no id is used again.
        return found[0]

    return remembered
