"""GCG files that the player has chosen to keep in My games."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from stavrolexo.client.games.exports import GCG
from stavrolexo.client.games.game_file import GameFile
from stavrolexo.client.games.local_file import Unsigned
from stavrolexo.client.storage.home import games_folder, read_file, write_atomically
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.formats.gcg.syntax import FILE_BYTES_MAX
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Game, Seat
from stavrolexo.protocol.log.report import Report, Status

PREFIX = "imported-"


def is_imported(path: Path) -> bool:
    """Whether it is a copy that we made. Any other file in the folder is not ours to delete."""
    is_inside = path.absolute().parent == games_folder()
    return is_inside and path.name.startswith(PREFIX) and path.suffix == GCG


def can_keep(game: GameFile) -> bool:
    """Whether it is a GCG file that My games does not have yet."""
    return game.report is None and not is_imported(game.path) and not _kept_path(game).exists()


def keep_game(game: GameFile) -> Path:
    """Copy the file as it is, unless it would then read as another game than the one shown."""
    data = format_gcg(game.transcript)
    with suppress(Problem):  # It has gone, or it needed `--tiles`.
        original = read_file(game.path, FILE_BYTES_MAX)
        data = original if parse_gcg(original) == game.transcript else data
    write_atomically(path := _kept_path(game), data, private=False)
    return path


def report_of(game: GameFile) -> Report:
    """As much of a report as a file from elsewhere gives: the names and the last position."""
    transcript = game.transcript
    last = Game(
        transcript.tile_set, Seat.HOST, 0, transcript.positions[-1].board, transcript.scores
    )
    return Report(
        Status.UNAUDITED, names=transcript.names, game=last, problem=Problem(Unsigned.IMPORTED)
    )


def _kept_path(game: GameFile) -> Path:
    """The same game always gets the same name, so it is never kept twice."""
    names = "-".join(re.findall(r"\w+", " ".join(game.transcript.names)))[:40]
    digest = hashlib.sha256(format_gcg(game.transcript)).hexdigest()[:12]
    return games_folder() / f"{PREFIX}{names}-{digest}{GCG}"
