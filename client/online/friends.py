"""The people whom the player has played, remembered by key."""

import json
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from filelock import FileLock

from stavrolexo.client.storage.home import (
    FileTrouble,
    home,
    unwritable,
    write_atomically,
)
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_name, normalise
from stavrolexo.protocol.net.invite import fingerprint_of

FORMAT = 1
FRIENDS_MAX = 2_000
FILE_BYTES_MAX = 1024 * 1024

# ΝΙΚΟΣ with a Latin N looks the same on screen.
_LOOKALIKES = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧАВЕКМНОРТХС", "ABEZHIKMNOPTYXABEKMHOPTXC")


class Standing(StrEnum):
    """A member's value is its key in the language catalogues."""

    NEW = "friend.new"
    KNOWN = "friend.known"
    RENAMED = "friend.renamed"
    NEW_KEY = "friend.new_key"
    OURSELVES = "friend.ourselves"


@dataclass(frozen=True)
class Recognition:
    standing: Standing
    known_as: str = ""


def recognise(key: bytes, name: str, own_key: bytes) -> Recognition:
    if key == own_key:
        return Recognition(Standing.OURSELVES)
    friends: dict[str, str] = {}
    with suppress(Problem):
        friends = _load()
    if known_as := friends.get(key.hex()):
        return Recognition(Standing.KNOWN if known_as == name else Standing.RENAMED, known_as)
    for known_as in friends.values():
        if _outline(known_as) == _outline(name):
            return Recognition(Standing.NEW_KEY, known_as)
    return Recognition(Standing.NEW)


def remember_friend(key: bytes, name: str) -> None:
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=5):
            friends = _load(set_aside_if_damaged=True)
            friends.pop(key.hex(), None)
            latest = dict([*friends.items(), (key.hex(), name)][-FRIENDS_MAX:])
            text = json.dumps({"format": FORMAT, "friends": latest}, ensure_ascii=False, indent=1)
            write_atomically(path, text.encode())
    except OSError as error:
        raise unwritable(path, error) from None


def key_code(key: bytes) -> str:
    """A key as two friends can compare it aloud."""
    return fingerprint_of(key)[:8].hex(" ", 2).upper()


def _path() -> Path:
    return home() / "friends.json"


def _load(*, set_aside_if_damaged: bool = False) -> dict[str, str]:
    path = _path()
    if not path.exists():
        return {}
    try:
        return read_json(path, _parse, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX)
    except Problem as problem:
        if problem.reason is not FileTrouble.DAMAGED:
            raise
        if set_aside_if_damaged:
            path.replace(path.with_suffix(".damaged"))
        return {}


def _parse(stored: dict[str, Any]) -> dict[str, str]:
    return {key: clean_name(name) for key, name in stored["friends"].items()}


def _outline(name: str) -> str:
    return "".join(filter(str.isalnum, normalise(name))).translate(_LOOKALIKES) or name
