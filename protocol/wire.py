"""Strict msgpack: a message is a frozen dataclass, and its type hints are its schema."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import IntEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, ClassVar, TypeVar, get_args, get_origin, get_type_hints

import msgpack

from stavrolexo.core.problems import Problem, Reason

VERSION = 1
FRAME_BYTES_MAX = 65_535
PAYLOAD_BYTES_MAX = FRAME_BYTES_MAX - 16  # The channel's authentication tag takes the rest.
ARRAY_LENGTH_MAX = 256
MAP_LENGTH_MAX = 32
TEXT_BYTES_MAX = 4096


class Broken(Reason):
    MALFORMED = "wire.malformed"


class Message:
    """Base of the dataclasses that travel as a map, whose `type` key holds `kind`.

    Fields may be bool, int (never negative), str, bytes, an IntEnum, a dataclass,
    `tuple[X, ...]` or `X | None`.
    """

    kind: ClassVar[str]


M = TypeVar("M", bound=Message)
T = TypeVar("T")


def pack(message: Message) -> bytes:
    return encode(to_map(message))


def unpack(data: bytes, kinds: Iterable[type[M]]) -> M:
    """Read a message of one of these classes, or raise Problem."""
    return from_map(decode(data), kinds)


def known_part(data: bytes, kinds: Mapping[str, type[Message]]) -> bytes | None:
    """A message without the fields that we do not know, or None if we do not know its type.

    What is nested is left alone, since it may be signed later. So is what is no message at all,
    for its reader to refuse.
    """
    try:
        value = decode(data)
    except Problem:
        return data
    if not (isinstance(value, dict) and isinstance(name := value.get("type"), str)):
        return data
    if name not in kinds:
        return None
    keys = {"type", *_schema(kinds[name])}  # type: ignore[arg-type]
    return data if value.keys() <= keys else encode({k: v for k, v in value.items() if k in keys})


def to_map(message: Message) -> dict[str, Any]:
    return {"type": message.kind, **_fields_of(message)}


def from_map(value: object, kinds: Iterable[type[M]]) -> M:
    if isinstance(value, dict):
        for kind in kinds:
            if value.get("type") == kind.kind:
                return build(kind, {key: item for key, item in value.items() if key != "type"})
    raise Problem(Broken.MALFORMED)


def encode(value: object) -> bytes:
    data: bytes = msgpack.packb(value, default=_fields_of)
    return data


def decode(data: bytes) -> object:
    """Read exactly one msgpack value within the limits, or raise Problem."""
    if len(data) > PAYLOAD_BYTES_MAX:
        raise Problem(Broken.MALFORMED)
    try:
        return msgpack.unpackb(
            data,
            use_list=False,
            object_pairs_hook=_map_without_repeats,
            max_array_len=ARRAY_LENGTH_MAX,
            max_map_len=MAP_LENGTH_MAX,
            max_str_len=TEXT_BYTES_MAX,
            max_ext_len=0,
        )
    except (ValueError, TypeError, RecursionError, msgpack.UnpackException):
        raise Problem(Broken.MALFORMED) from None


def build(kind: type[T], value: object) -> T:
    """Make the dataclass `kind` from a decoded map with exactly its fields, or raise Problem."""
    schema = _schema(kind)  # type: ignore[arg-type]
    if not isinstance(value, dict) or value.keys() != schema.keys():
        raise Problem(Broken.MALFORMED)
    return kind(**{name: read(value[name]) for name, read in schema.items()})


def _reader(hint: Any) -> Callable[[Any], object]:
    """What checks a decoded value against `hint`, and converts it."""
    if get_origin(hint) is UnionType:
        (read,) = map(_reader, set(get_args(hint)) - {NoneType})
        return lambda value: None if value is None else read(value)
    if get_origin(hint) is tuple:
        read = _reader(get_args(hint)[0])
        return lambda value: tuple(map(read, _exactly(tuple, value)))
    if issubclass(hint, IntEnum):
        return partial(_member, {member.value: member for member in hint})
    return partial(build if is_dataclass(hint) else _exactly, hint)


def _exactly(kind: type[T], value: Any) -> T:
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise Problem(Broken.MALFORMED)
    return value


def _member(members: Mapping[int, IntEnum], value: object) -> IntEnum:
    if (number := _exactly(int, value)) not in members:
        raise Problem(Broken.MALFORMED)
    return members[number]


@cache
def _schema(kind: Any) -> dict[str, Callable[[Any], object]]:
    hints = get_type_hints(kind)
    return {field.name: _reader(hints[field.name]) for field in fields(kind)}


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def _fields_of(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in _field_names(value.__class__)}


def _map_without_repeats(pairs: Iterable[tuple[object, object]]) -> dict[object, object]:
    items = list(pairs)
    result = dict(items)
    if len(result) != len(items):
        raise ValueError("repeated key")
    return result
