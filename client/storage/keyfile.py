"""The player's identity key on disk."""

import json
import secrets
from pathlib import Path
from typing import Any

from filelock import FileLock

from stavrolexo.client.storage.home import (
    home,
    unwritable,
    write_atomically,
)
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.core.problems import Reason
from stavrolexo.protocol.identity import KEY_BYTES, Identity

FORMAT = 1


class BadIdentity(Reason):
    DAMAGED = "identity.damaged"


def load_identity() -> Identity:
    """The player's key, made on first use and readable by them alone."""
    path = home() / "identity.json"
    if not path.exists():
        _create(path)
    # A damaged file is never replaced: unfinished games can be resumed only with this key.
    return read_json(
        path, _parse, newest_format=FORMAT, bytes_max=4096, damaged=BadIdentity.DAMAGED
    )


def _parse(stored: dict[str, Any]) -> Identity:
    return Identity(bytes.fromhex(stored["ed25519"]))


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
