"""The friends file as it is now, and the secrets by which those friends are recognised."""

from contextlib import suppress
from pathlib import Path

from stavrolexo.client.online.friends import (
    Friend,
    editing_friends,
    friends_path,
    load_friends,
    remember_face,
)
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.presence.contacts import CONTACTS_MAX, Contact

FileStamp = tuple[int, int, int] | None


def stamp_of(path: Path) -> FileStamp:
    """It changes whenever the file is added to, replaced or removed."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


class Roster:
    """Whoever changes the file, in this program or another, `refresh` finds out."""

    def __init__(self) -> None:
        self.friends: tuple[Friend, ...] = ()  # The latest played first.
        self.contacts: tuple[Contact, ...] = ()
        self.own_key = self.doorbell = b""
        self.problem: Problem | None = None
        self._stamp: FileStamp = None
        self._secrets: dict[bytes, bytes] = {}

    def refresh(self) -> None:
        if (stamp := stamp_of(friends_path())) != self._stamp:
            self._stamp, self.friends, self.contacts, self.problem = stamp, (), (), None
            try:
                self._load()
            except Problem as problem:
                self.problem = problem
                # Windows refuses a file for a moment while it is being replaced or scanned.
                if problem.reason is FileTrouble.UNREADABLE:
                    self._stamp = None

    def note_doorbells(self, key: bytes, theirs: bytes, told: bytes) -> None:
        friend = next((each for each in self.friends if each.key == key), None)
        knows_ours = told == self.doorbell
        if friend and (friend.doorbell, friend.knows_our_doorbell) != (theirs, knows_ours):
            # If it cannot be stored, the two will meet at their own place again.
            with suppress(Problem), editing_friends() as book:
                book.change(key, doorbell=theirs, knows_our_doorbell=told == book.doorbell)

    def note_face(self, key: bytes, face: str) -> None:
        if any(each.key == key and each.face != face for each in self.friends):
            remember_face(key, face)

    def _load(self) -> None:
        book = load_friends()
        self.friends = tuple(reversed(book.friends.values()))
        if not (sought := [each for each in self.friends if not each.is_blocked][:CONTACTS_MAX]):
            return
        if not book.doorbell:
            with editing_friends() as book:  # Which gives it one.
                pass
        identity = load_identity()
        self.own_key, self.doorbell = identity.public, book.doorbell
        for key in {each.key for each in sought} - self._secrets.keys() - {identity.public}:
            with suppress(ValueError):  # No key at all, so nobody can ever come with it.
                self._secrets[key] = identity.shared_secret(key)
        self.contacts = tuple(
            Contact(each.key, self._secrets[each.key], each.doorbell, each.knows_our_doorbell)
            for each in sought
            if each.key in self._secrets
        )
