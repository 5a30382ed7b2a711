"""The cache folder. Whatever is missing or damaged there is built again, and nothing is fatal."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stavrolexo.core.engine.ready_made import READY_MADE
from stavrolexo.core.files import building, forget_oldest, read_checked, write_checked

Arrays = tuple[NDArray[Any], ...]


def cached_arrays(folder: Path | None, name: str, build: Callable[[], Arrays]) -> Arrays:
    """Return the arrays stored under `name`, building and storing them if need be."""
    file_name = f"words-{name}.bin"
    if arrays := _read(READY_MADE / file_name):
        return arrays
    if folder is None:
        return build()
    if arrays := _read(folder / file_name):
        return arrays
    with building(folder / "words"):
        if arrays := _read(folder / file_name):  # Another process may just have built them.
            return arrays
        arrays = build()
        with suppress(OSError):
            _write(folder / file_name, arrays)
            forget_oldest(folder, "words-*.bin")
    return arrays


def _read(path: Path) -> Arrays:
    if not (archive := read_checked(path)):
        return ()
    with np.load(BytesIO(archive)) as arrays:
        return tuple(arrays.values())


def _write(path: Path, arrays: Arrays) -> None:
    buffer = BytesIO()
    np.savez(buffer, *arrays)
    write_checked(path, buffer.getbuffer())
