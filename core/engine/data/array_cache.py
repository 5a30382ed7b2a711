"""The cache folder. Whatever is missing or damaged there is built again, and nothing is fatal."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stavrolexo.core.files import forget_oldest, replace_file

Arrays = tuple[NDArray[Any], ...]

_CHECKSUM_BYTES = 4


def cached_arrays(folder: Path | None, name: str, build: Callable[[], Arrays]) -> Arrays:
    """Return the arrays stored under `name`, building and storing them if need be."""
    if folder is None:
        return build()
    path = folder / f"words-{name}.bin"
    with suppress(OSError):
        if arrays := _read(path):
            return arrays
    arrays = build()
    with suppress(OSError):
        _write(path, arrays)
        forget_oldest(folder, "words-*.bin")
    return arrays


def _checksum(archive: bytes) -> bytes:
    """Kernels trust the arrays blindly, so damage must be caught here."""
    return zlib.crc32(archive).to_bytes(_CHECKSUM_BYTES)


def _read(path: Path) -> Arrays:
    with path.open("rb") as file:
        checksum, archive = file.read(_CHECKSUM_BYTES), file.read()
    if not archive or checksum != _checksum(archive):
        return ()
    with np.load(BytesIO(archive)) as arrays:
        return tuple(arrays.values())


def _write(path: Path, arrays: Arrays) -> None:
    buffer = BytesIO()
    np.savez(buffer, *arrays)
    archive = buffer.getvalue()
    replace_file(path, _checksum(archive) + archive, private=False)
