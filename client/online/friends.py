"""The people whom the player has played, remembered by key."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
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
from stavrolexo.core.faces import Face, face_for, known_face
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_name, normalise
from stavrolexo.protocol.net.invite import fingerprint_of
from stavrolexo.protocol.net.presence.contacts import DOORBELL_BYTES

FORMAT = 1
FRIENDS_MAX = 2_000
FILE_BYTES_MAX = 2 * 1024 * 1024

# ΝΙΚΟΣ with a Latin N looks the same on screen.
_LOOKALIKES = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧАВЕКМНОРТХС", "ABEZHIKMNOPTYXABEKMHOPTXC")


class Standing(StrEnum):
    """A member's value is its key in the language catalogues."""

    NEW = "friend.new"
    KNOWN = "friend.known"
    RENAMED = "friend.renamed"
    NEW_KEY = "friend.new_key"
    OURSELVES = "friend.ourselves"
    BLOCKED = "friends.blocked_caller"


@dataclass(frozen=True)
class Recognition:
    standing: Standing
    known_as: str = ""


@dataclass(frozen=True)
class Friend:
    key: bytes
    own_name: str  # As they last gave it.
    nickname: str = ""  # The player's own name for them.
    doorbell: bytes = b""  # Theirs, once the two programs have seen each other outside a game.
    knows_our_doorbell: bool = False
    is_blocked: bool = False
    face: str = ""  # As they last showed it. The first release shows none.

    @property
    def name(self) -> str:
        return self.nickname or self.own_name

    @property
    def shown_face(self) -> Face:
        return face_for(self.own_name, self.face)


@dataclass
class FriendBook:
    friends: dict[bytes, Friend] = field(default_factory=dict)  # The latest played last.
    doorbell: bytes = b""  # Ours. A file of the first release has none.

    def change(self, key: bytes, **changes: Any) -> None:
        if key in self.friends:
            self.friends[key] = replace(self.friends[key], **changes)

    def change_doorbell(self) -> None:
        """Whoever knows the old one could tell from it when we are there."""
        self.doorbell = secrets.token_bytes(DOORBELL_BYTES)
        for key in self.friends:
            self.change(key, knows_our_doorbell=False)


def recognise(key: bytes, name: str, own_key: bytes) -> Recognition:
    if key == own_key:
        return Recognition(Standing.OURSELVES)
    friends = _friends_if_readable()
    if known := friends.get(key):
        if known.is_blocked:
            return Recognition(Standing.BLOCKED, known.name)
        return Recognition(
            Standing.KNOWN if known.own_name == name else Standing.RENAMED, known.name
        )
    for known in friends.values():
        if _outline(name) in (_outline(known.own_name), _outline(known.name)):
            return Recognition(Standing.NEW_KEY, known.name)
    return Recognition(Standing.NEW)


def find_friend(key: bytes) -> Friend | None:
    return _friends_if_readable().get(key)


def latest_friends() -> list[Friend]:
    """The one played last comes first."""
    return list(reversed(_friends_if_readable().values()))


def known_faces() -> dict[bytes, str]:
    return {key: friend.face for key, friend in _friends_if_readable().items()}


def is_blocked(key: bytes) -> bool:
    known = find_friend(key)
    return bool(known and known.is_blocked)


def remember_friend(key: bytes, name: str) -> None:
    with editing_friends() as book:
        book.friends[key] = replace(book.friends.pop(key, Friend(key, name)), own_name=name)
        ordinary = [each.key for each in book.friends.values() if not each.is_blocked]
        for oldest in ordinary[:-FRIENDS_MAX]:
            del book.friends[oldest]


def remember_face(key: bytes, face: str) -> None:
    """A face that we lack is ignored, and so is a file that cannot be written."""
    if known := known_face(face):
        with suppress(Problem), editing_friends() as book:
            book.change(key, face=known.value)


def rename_friend(key: bytes, nickname: str) -> None:
    """With no `nickname`, they go by their own name again."""
    with editing_friends() as book:
        book.change(key, nickname=clean_name(nickname))


def remove_friend(key: bytes) -> None:
    """They can no longer see us, until we play them again."""
    with editing_friends() as book:
        book.friends.pop(key, None)
        book.change_doorbell()


def block_friend(key: bytes, is_blocked: bool = True) -> None:
    with editing_friends() as book:
        book.change(key, is_blocked=is_blocked)
        if is_blocked:
            book.change_doorbell()


def load_friends() -> FriendBook:
    """Raises Problem if the file is damaged, or a later version's."""
    if not (path := friends_path()).exists():
        return FriendBook()
    return read_json(path, _parse, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX)


@contextmanager
def editing_friends() -> Iterator[FriendBook]:
    """The book, held against other windows and then stored. A damaged file is set aside."""
    path = friends_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=5):
            book = _load_or_set_aside()
            if not book.doorbell:
                book.change_doorbell()
            yield book
            write_atomically(path, json.dumps(_stored(book), ensure_ascii=False, indent=1).encode())
    except OSError as error:
        raise unwritable(path, error) from None


def key_code(key: bytes) -> str:
    """A key as two friends can compare it aloud."""
    return fingerprint_of(key)[:8].hex(" ", 2).upper()


def friends_path() -> Path:
    return home() / "friends.json"


def _friends_if_readable() -> dict[bytes, Friend]:
    with suppress(Problem):
        return load_friends().friends
    return {}


def _load_or_set_aside() -> FriendBook:
    try:
        return load_friends()
    except Problem as problem:
        if problem.reason is not FileTrouble.DAMAGED:
            raise
    friends_path().replace(friends_path().with_suffix(".damaged"))
    return FriendBook()


def _stored(book: FriendBook) -> dict[str, Any]:
    """`friends` is as the first release has it, and that release ignores the other keys."""
    every = book.friends.values()
    return {
        "format": FORMAT,
        "friends": {each.key.hex(): each.own_name for each in every if not each.is_blocked},
        "blocked": {each.key.hex(): each.own_name for each in every if each.is_blocked},
        "nicknames": {each.key.hex(): each.nickname for each in every if each.nickname},
        "faces": {each.key.hex(): each.face for each in every if each.face},
        "doorbells": {each.key.hex(): each.doorbell.hex() for each in every if each.doorbell},
        "doorbell": book.doorbell.hex(),
        "told": [each.key.hex() for each in every if each.knows_our_doorbell],
    }


def _parse(stored: dict[str, Any]) -> FriendBook:
    blocked, told = stored.get("blocked", {}), set(stored.get("told", ()))
    friends = [
        Friend(
            bytes.fromhex(key),
            clean_name(name),
            clean_name(stored.get("nicknames", {}).get(key, "")),
            _doorbell(stored.get("doorbells", {}).get(key, "")),
            key in told,
            key in blocked,
            known_face(stored.get("faces", {}).get(key)) or "",
        )
        for key, name in (stored["friends"] | blocked).items()
        if re.fullmatch("([0-9a-f]{2})+", key)
    ]
    return FriendBook({each.key: each for each in friends}, _doorbell(stored.get("doorbell", "")))


def _doorbell(text: str) -> bytes:
    doorbell = bytes.fromhex(text)
    return doorbell if len(doorbell) == DOORBELL_BYTES else b""


def _outline(name: str) -> str:
    return "".join(filter(str.isalnum, normalise(name))).translate(_LOOKALIKES) or name
