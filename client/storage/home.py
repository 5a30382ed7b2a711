"""The player's own folder, and how files are read from and written to it."""

import os
from pathlib import Path, PureWindowsPath

from stavrolexo.core.files import replace_file
from stavrolexo.core.problems import Problem, Reason

HOME_VARIABLE = "STAVROLEXO_HOME"


class FileTrouble(Reason):
    MISSING = "file.missing"
    UNREADABLE = "file.unreadable"
    UNWRITABLE = "file.unwritable"
    TOO_BIG = "file.too_big"
    NEWER = "file.newer"
    DAMAGED = "file.damaged"


def home() -> Path:
    """Where the identity, settings, games and word lists live. It may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    import platformdirs  # Not needed, and not paid for, when the folder is named.

    return platformdirs.user_data_path("stavrolexo", appauthor=False)


def cache_folder() -> Path:
    """For what can always be built again. It may not exist yet."""
    return home() / "cache"


def games_folder() -> Path:
    return home() / "games"


def own_record(path: str | Path) -> Path:
    """Where a record is. One in the games of another player's folder means our own copy of it.

    That is the folder that ours was copied or moved from, perhaps on another system.
    """
    found, written = home() / path, PureWindowsPath(path)  # It splits at either kind of slash.
    if written.parent.name != games_folder().name or found.parent == games_folder():
        return found
    own = games_folder() / written.name
    is_in_a_home = (found.parent.parent / "seats").is_dir()
    return own if is_in_a_home or (own.exists() and not found.exists()) else found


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
    """`replace_file`, with its failure as a Problem."""
    try:
        replace_file(path, data, private=private)
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: OSError) -> Problem:
    return Problem(FileTrouble.UNWRITABLE, path=path, cause=error.strerror or str(error))
