"""Saves a game as GCG, or a board as a picture."""

import io
import os
import re
from itertools import count
from pathlib import Path

from stavrolexo.client.storage.home import HOME_VARIABLE, home, write_atomically
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import TileSet

GCG, PNG = ".gcg", ".png"


def save_gcg(transcript: Transcript, path: Path) -> None:
    write_atomically(path, format_gcg(transcript), private=False)


def save_picture(board: Board, tile_set: TileSet, texts: Texts, path: Path) -> None:
    # Imported late, so that writing GCG does not wait for pygame. The window's package goes
    # first, as it silences pygame's greeting.
    from stavrolexo.client.window.board.draw_board import board_picture  # noqa: I001
    import pygame

    data = io.BytesIO()
    pygame.image.save(board_picture(board, tile_set, texts), data, PNG)
    write_atomically(path, data.getvalue(), private=False)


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
