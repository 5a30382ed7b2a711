"""A player's Ed25519 key, and hashing and signing under a label that says what for."""

import hashlib

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

KEY_BYTES = 32
HASH_BYTES = 32

P = 2**255 - 19  # The field of both Ed25519 and Curve25519.
_EDWARDS_D = -121665 * pow(121666, -1, P)


def labelled(label: str, data: bytes) -> bytes:
    """`data` behind its purpose, so that bytes made for one purpose never pass for another."""
    return b"stavrolexo/" + label.encode() + b"\0" + data


def joined(*parts: bytes | int) -> bytes:
    """`parts` as one string that splits only one way. A number takes eight bytes."""
    chunks = [part if isinstance(part, bytes) else part.to_bytes(8) for part in parts]
    return b"".join([len(chunk).to_bytes(4) + chunk for chunk in chunks])


def digest(label: str, *parts: bytes | int) -> bytes:
    return hashlib.sha256(labelled(label, joined(*parts))).digest()


class Identity:
    def __init__(self, private_bytes: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(private_bytes)
        self.public = self._private.public_key().public_bytes_raw()

    def sign(self, label: str, data: bytes) -> bytes:
        return self._private.sign(labelled(label, data))

    def shared_secret(self, public: bytes) -> bytes:
        """What only we and the owner of `public` can work out. Raises ValueError for a bad key.

        It is X25519 on both Ed25519 keys, converted as libsodium converts them.
        """
        if len(public) != KEY_BYTES or _has_small_order(public):
            raise ValueError("not a usable key")
        scalar = hashlib.sha512(self._private.private_bytes_raw()).digest()[:KEY_BYTES]
        y = int.from_bytes(public, "little") % 2**255
        u = ((1 + y) * pow(1 - y, -1, P) % P).to_bytes(KEY_BYTES, "little")
        theirs = X25519PublicKey.from_public_bytes(u)
        point = X25519PrivateKey.from_private_bytes(scalar).exchange(theirs)
        return digest("pair", point, *sorted([self.public, public]))


def is_signed(public: bytes, label: str, data: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, labelled(label, data))
    except (InvalidSignature, ValueError):
        return False
    return not _has_small_order(public)


def _has_small_order(public: bytes) -> bool:
    """OpenSSL accepts these eight keys, for which anyone can sign: their entries prove nothing."""
    y = int.from_bytes(public, "little") % 2**255 % P
    return y in (0, 1, P - 1) or (_EDWARDS_D * y**4 + 2 * y**2 - 1) % P == 0
