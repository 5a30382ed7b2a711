"""The files of games between two people at one screen, and who last sat down to one."""

from collections.abc import Sequence
from typing import NamedTuple

from stavrolexo.client.games import game_index
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import LocalFile, SavedLocalGame, load_local, new_local_path
from stavrolexo.client.games.local_game import dealt
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.faces import face_for
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_line
from stavrolexo.protocol.terms import Terms

NAME_LENGTH_MAX = 16  # Each is also the label of a button.
USUAL_TURN_SECONDS = 120


class Players(NamedTuple):
    """Who plays, and how long a turn is: 0 for no clock."""

    names: tuple[str, str] = ("", "")
    faces: tuple[str, str] = ("", "")
    turn_seconds: int = USUAL_TURN_SECONDS


def usual_players(settings: Settings) -> Players:
    """Those of the latest game at one screen that is still kept, or else the player and a guest."""
    latest = "WHERE origin = ? ORDER BY played_ns DESC LIMIT 1"
    try:
        for entry in game_index.select(latest, Origin.ONE_SCREEN):
            file = load_local(entry.record)
            return Players(file.names, file.faces, file.terms.turn_seconds or 0)
    except Problem:
        pass  # They can type their names again, and My games says what is wrong.
    own = face_for(settings.name)
    return Players((settings.name, ""), (own.value, face_for("", beside=own).value))


def distinct_names(names: Sequence[str], texts: Texts) -> tuple[str, str]:
    """The name is what says whose turn it is, so none may be empty, nor the two alike."""
    first, second = (
        clean_line(name, NAME_LENGTH_MAX) or texts("one_screen.player", number=number)
        for number, name in enumerate(names, 1)
    )
    if first.casefold() != second.casefold():
        return first, second
    return f"{first[: NAME_LENGTH_MAX - 2]} 1", f"{second[: NAME_LENGTH_MAX - 2]} 2"


def new_game_at_one_screen(
    terms: Terms, names: tuple[str, str], faces: tuple[str, str]
) -> SavedLocalGame:
    path, played = new_local_path(), dealt(terms.tile_set)
    return SavedLocalGame.create(
        LocalFile(path, Origin.ONE_SCREEN, terms, names, None, played, faces=faces)
    )
