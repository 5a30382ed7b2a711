"""Saves a game as GCG, and chooses where exports go."""

import os
import re
from itertools import count
from pathlib import Path

from stavrolexo.client.storage.home import HOME_VARIABLE, home, write_atomically
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.formats.transcript import Transcript

GCG, PNG = ".gcg", ".png"


def save_gcg(transcript: Transcript, path: Path) -> None:
    write_atomically(path, format_gcg(transcript), private=False)


def free_path(transcript: Transcript, suffix: str) -> Path:
    """Where the window saves an export: named after the players, and never over another file."""
    stem = "-".join(["stavrolexo", *re.findall(r"\w+", " ".join(transcript.names))])[:60]
    folder = _export_folder()
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _export_folder() -> Path:
    """Downloads, unless the player has asked for everything to stay in one folder."""
    import platformdirs

    downloads = platformdirs.user_downloads_path()
    is_usual = downloads.is_dir() and not os.environ.get(HOME_VARIABLE)
    return downloads if is_usual else home() / "exports"
