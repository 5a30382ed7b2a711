"""The faces that a player can choose from. Each is drawn in `assets/faces/`, as is each level's."""

from enum import StrEnum
from zlib import crc32


class Face(StrEnum):
    """A member's value is stored, and sent to friends, so it never changes."""

    GIRL = "girl"
    BOY = "boy"
    STUDENT = "student"
    CURLS = "curls"
    WOMAN = "woman"
    MAN = "man"
    GRANDMA = "grandma"
    GRANDPA = "grandpa"
    CAT = "cat"
    DOG = "dog"
    OWL = "owl"
    FOX = "fox"


# A name tells neither age nor gender, so nobody is given a person's face unasked.
_DEFAULTS = (Face.CAT, Face.DOG, Face.OWL, Face.FOX)


def known_face(value: object) -> Face | None:
    """What a file or a friend calls a face may be anything, or one from a later version."""
    return next((face for face in Face if face == value), None)


def face_for(name: str, chosen: str = "", *, beside: str = "") -> Face:
    """The chosen face, or else one that goes with `name` and differs from the face `beside` it."""
    start = crc32(name.encode(errors="replace")) % len(_DEFAULTS)
    defaults = (face for face in _DEFAULTS[start:] + _DEFAULTS[:start] if face != beside)
    return known_face(chosen) or next(defaults)
