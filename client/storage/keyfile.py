"""The player's identity key on disk."""

import json
import secrets
from pathlib import Path

from filelock import FileLock

from stavrolexo.client.storage.home import (
    FileTrouble,
    home,
    read_file,
    unwritable,
    write_atomically,
)
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.identity import KEY_BYTES, Identity

FORMAT = 1


class BadIdentity(Reason):
    DAMAGED = "identity.damaged"


def load_identity() -> Identity:
    """The player's key, made on first use and readable by them alone."""
    path = home() / "identity.json"
    if not path.exists():
        _create(path)
    try:
        stored = json.loads(read_file(path, 4096))
        if stored["format"] > FORMAT:
            raise Problem(FileTrouble.NEWER, path=path)
        return Identity(bytes.fromhex(stored["ed25519"]))
    except (ValueError, TypeError, KeyError, RecursionError):
        # Never replaced silently: unfinished games can be resumed only with this key.
        raise Problem(BadIdentity.DAMAGED, path=path) from None


def _create(path: Path) -> None:
    stored = {"format": FORMAT, "ed25519": secrets.token_hex(KEY_BYTES)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Two windows opened together for a first try must end up with one key.
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_atomically(path, json.dumps(stored).encode())
    except OSError as error:
        raise unwritable(path, error) from None
