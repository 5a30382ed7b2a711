"""Writing a file whole or not at all, and keeping a cache folder sound and small."""

import os
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

CACHED_MAX = 6
_CHECKSUM_BYTES = 4
_BUILD_SECONDS_MAX = 120
_WRITE_SECONDS_MAX = 3600
_IN_USE_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def replace_file(path: Path, data: bytes, *, private: bool = True) -> None:
    """Leave either the old file or the whole new one, whenever the power fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_writes(path.parent)
    # Not mkstemp: on Windows before Python 3.13 it tries a forbidden folder for hours.
    temporary = path.with_name(f".{os.urandom(8).hex()}.part")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    handle = os.open(temporary, flags, 0o600)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            sync_file(file)
        if not private:
            temporary.chmod(0o644)
        _once_free(lambda: temporary.replace(path))
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def remove_file(path: Path) -> None:
    """It need not exist."""
    _once_free(lambda: path.unlink(missing_ok=True))


def _once_free(change: Callable[[], object]) -> None:
    """Windows refuses to replace or remove a file while anyone reads it: we, or a virus scanner."""
    for seconds in _IN_USE_WAITS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            change()
            return
        time.sleep(seconds)
    change()


@cache
def _remove_abandoned_writes(folder: Path) -> None:
    """A crash leaves one behind. Once for each folder is enough, and it may be a large one."""
    with suppress(OSError):
        for part in folder.glob(f".{'[0-9a-f]' * 16}.part"):
            if time.time() - part.stat().st_mtime > _WRITE_SECONDS_MAX:
                part.unlink()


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


def write_checked(path: Path, data: bytes | memoryview) -> None:
    """For cached code and tables, which are trusted blindly once they are loaded."""
    replace_file(path, zlib.crc32(data).to_bytes(_CHECKSUM_BYTES) + data, private=False)


def read_checked(path: Path) -> bytes:
    """What `write_checked` wrote, or nothing if the file is missing or damaged."""
    with suppress(OSError), path.open("rb") as file:
        checksum, data = file.read(_CHECKSUM_BYTES), file.read()
        if checksum == zlib.crc32(data).to_bytes(_CHECKSUM_BYTES):
            return data
    return b""


@contextmanager
def building(path: Path | None) -> Iterator[None]:
    """Wait while another process builds this part of the cache. If waiting fails, go ahead."""
    with ExitStack() as held:
        if path is not None:
            from filelock import FileLock  # Slow to import.

            with suppress(OSError, NotImplementedError):
                lock = FileLock(f"{path}.lock", _BUILD_SECONDS_MAX, is_singleton=True)
                held.enter_context(lock)
        yield


def forget_oldest(folder: Path, pattern: str, kept: int = CACHED_MAX) -> None:
    """Keep the cache from growing with every edit of a word list and every update."""
    with suppress(OSError):
        newest_first = sorted(folder.glob(pattern), key=lambda each: -each.stat().st_mtime)
        for path in newest_first[kept:]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
