"""Writing a file whole or not at all, and keeping a cache folder small."""

import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

CACHED_MAX = 6


def replace_file(path: Path, data: bytes, *, private: bool = True) -> None:
    """Leave either the old file or the whole new one, whenever the power fails."""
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


def forget_oldest(folder: Path, pattern: str, kept: int = CACHED_MAX) -> None:
    """Keep the cache from growing with every edit of a word list and every update."""
    with suppress(OSError):
        newest_first = sorted(folder.glob(pattern), key=lambda each: -each.stat().st_mtime)
        for path in newest_first[kept:]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
