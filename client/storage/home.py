"""The player's own folder, and how files are read from and written to it."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from stavrolexo.core.problems import Problem, Reason

HOME_VARIABLE = "STAVROLEXO_HOME"


class FileTrouble(Reason):
    MISSING = "file.missing"
    UNREADABLE = "file.unreadable"
    UNWRITABLE = "file.unwritable"
    TOO_BIG = "file.too_big"
    NEWER = "file.newer"


def home() -> Path:
    """Where the identity, settings, games and word lists live. It may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    import platformdirs  # Not needed, and not paid for, when the folder is named.

    return platformdirs.user_data_path("stavrolexo", appauthor=False)


def cache_folder() -> Path:
    """For what can always be built again. It may not exist yet."""
    return home() / "cache"


def read_file(path: Path, bytes_max: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(bytes_max + 1)
    except FileNotFoundError:
        raise Problem(FileTrouble.MISSING, path=path) from None
    except OSError as error:
        raise Problem(FileTrouble.UNREADABLE, path=path, cause=error.strerror) from None
    if len(data) > bytes_max:
        raise Problem(FileTrouble.TOO_BIG, path=path, kilobytes=bytes_max // 1024)
    return data


def write_atomically(path: Path, data: bytes, *, private: bool = True) -> None:
    """Leave either the old file or the whole new one, whenever the power fails."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        temporary = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                sync_file(file)
            if not private:
                temporary.chmod(0o644)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        sync_folder(path.parent)
    except OSError as error:
        raise unwritable(path, error) from None


def sync_file(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # There, fsync stops at the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network drives do not offer it.
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Make a new file's name durable. Windows has no call for it, and needs none."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def unwritable(path: Path, error: OSError) -> Problem:
    return Problem(FileTrouble.UNWRITABLE, path=path, cause=error.strerror)
