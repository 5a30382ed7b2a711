"""The cache folder. Whatever is missing or damaged there is built again, and nothing is fatal."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from stavrolexo.core.engine.structs import Array

_KEPT_MAX = 6


def cached_arrays(
    folder: Path | None, name: str, build: Callable[[], tuple[Array, ...]]
) -> tuple[Array, ...]:
    """Return the arrays stored under `name`, building and storing them if need be."""
    if folder is None:
        return build()
    path = folder / f"words-{name}.npz"
    # Kernels trust these arrays blindly. The archive's checksums are what stands guard.
    with (
        suppress(OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile),
        path.open("rb") as file,
    ):
        return _read(file)
    arrays = build()
    with suppress(OSError):
        _write(path, arrays)
        forget_oldest(folder, "words-*.npz")
    return arrays


def _read(file: BinaryIO) -> tuple[Array, ...]:
    with zipfile.ZipFile(file) as archive:
        if archive.testzip() is not None:
            raise ValueError("damaged")
        return tuple(np.lib.format.read_array(archive.open(name)) for name in archive.namelist())


def _write(path: Path, arrays: tuple[Array, ...]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as workshop:
        draft = Path(workshop, path.name)
        np.savez(draft, *arrays)
        draft.replace(path)


def forget_oldest(folder: Path, pattern: str) -> None:
    """Keep the cache from growing with every edit of a word list and every update."""
    with suppress(OSError):
        for path in sorted(folder.glob(pattern), key=lambda each: -each.stat().st_mtime)[
            _KEPT_MAX:
        ]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
