"""The files of games between two people at one screen, and who last sat down to one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from stavrolexo.client.games import game_index
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import LocalFile, SavedLocalGame, load_local, new_local_path
from stavrolexo.client.games.local_game import dealt
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.core.faces import face_for
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import clean_line, normalise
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
    last = _last_players() or Players((settings.name, ""), (settings.face, ""))
    host, guest = ("" if name in _stand_ins() else name for name in last.names)
    host_face = face_for(last.names[0], last.faces[0], beside=last.faces[1])
    guest_face = face_for(last.names[1], last.faces[1], beside=host_face)
    return Players((host, guest), (host_face.value, guest_face.value), last.turn_seconds)


def _last_players() -> Players | None:
    latest = "WHERE origin = ? ORDER BY played_ns DESC LIMIT 1"
    with suppress(Problem):  # They can type their names again, and My games says what is wrong.
        for entry in game_index.select(latest, Origin.ONE_SCREEN):
            file = load_local(entry.record)
            return Players(file.names, file.faces, file.terms.turn_seconds or 0)
    return None


def stand_in_name(seat: Seat, texts: Texts) -> str:
    return texts("one_screen.player", number=seat + 1)


def _stand_ins() -> set[str]:
    return {stand_in_name(seat, Texts(language)) for seat in Seat for language in languages()}


def distinct_names(names: Sequence[str], texts: Texts) -> tuple[str, str]:
    """The name is what says whose turn it is, so none may be empty, nor the two alike."""
    first, second = (
        clean_line(names[seat], NAME_LENGTH_MAX) or stand_in_name(seat, texts) for seat in Seat
    )
    if normalise(first) != normalise(second):
        return first, second
    return f"{first[: NAME_LENGTH_MAX - 2]} 1", f"{second[: NAME_LENGTH_MAX - 2]} 2"


def new_game_at_one_screen(
    terms: Terms, names: tuple[str, str], faces: tuple[str, str], first: Seat | None = None
) -> SavedLocalGame:
    path, played = new_local_path(), dealt(terms.tile_set, first)
    return SavedLocalGame.create(
        LocalFile(path, Origin.ONE_SCREEN, terms, names, None, played, faces=faces)
    )


def rematch_at_one_screen(last: LocalFile) -> SavedLocalGame:
    """Whoever went second now starts."""
    first = last.played.start.game.on_turn.other
    return new_game_at_one_screen(last.terms, last.names, last.faces, first)
