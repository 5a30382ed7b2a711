"""Games on this machine alone: against the computer, or between two people at one screen.

An ordinary practice game has the same session and locked bag as one against a friend.
"""

from pathlib import Path

from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import LocalFile, SavedLocalGame, new_local_path
from stavrolexo.client.games.local_game import from_position
from stavrolexo.client.games.one_screen import Players, new_game_at_one_screen
from stavrolexo.client.games.practice_files import new_practice
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.computer_transport import seat_computer
from stavrolexo.client.match.match import Match
from stavrolexo.client.match.starting import closed_on_failure, identity_of, words_in, words_of
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import View
from stavrolexo.core.text import clean_line, clean_name
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.net.presence.paths import NoPath
from stavrolexo.protocol.terms import NEWEST_RULES, WORDS_NAME_LENGTH_MAX, Terms

PRACTICE_ROUNDS = 4  # Both seats are on one machine, so a long proof would only slow the deal.


def start_practice(
    tile_set: TileSet,
    lexicon: Lexicon,
    level: Level,
    turn_seconds: int | None,
    name: str,
    computer_name: str,
) -> Match:
    terms, names = _terms(tile_set, lexicon, turn_seconds), _names(name, computer_name)
    keep_words(lexicon)
    saved = new_practice(terms, level, names)
    with closed_on_failure(saved):
        return _sit_down(saved, lexicon)


def start_from_position(
    view: View, other_rack: str, lexicon: Lexicon, level: Level, name: str, computer_name: str
) -> Match:
    """The player faces `view`, with no clock. What either rack lacks is drawn at random."""
    played, terms = from_position(view, other_rack), _terms(view.tile_set, lexicon, None)
    names = _names(name, computer_name)
    keep_words(lexicon)
    saved = SavedLocalGame.create(
        LocalFile(new_local_path(), Origin.POSITION, terms, names, level, played)
    )
    with closed_on_failure(saved):
        return _sit_down_locally(saved, lexicon)


def start_at_one_screen(tile_set: TileSet, lexicon: Lexicon, players: Players) -> Match:
    terms = _terms(tile_set, lexicon, players.turn_seconds)
    keep_words(lexicon)
    saved = new_game_at_one_screen(terms, _names(*players.names), players.faces)
    with closed_on_failure(saved):
        return _sit_down_locally(saved, lexicon)


def resume_practice(saved: SavedGame) -> Match:
    with closed_on_failure(saved):
        return _sit_down(saved, words_of(saved))


def resume_local(path: Path) -> Match:
    saved = SavedLocalGame.reopen(path)
    with closed_on_failure(saved):
        return _sit_down_locally(saved, words_in(saved.file.terms))


def _terms(tile_set: TileSet, lexicon: Lexicon, turn_seconds: int | None) -> Terms:
    words_name = clean_line(lexicon.name, WORDS_NAME_LENGTH_MAX)
    seconds = turn_seconds or None
    return Terms(tile_set, words_name, lexicon.digest, seconds, PRACTICE_ROUNDS, NEWEST_RULES)


def _names(host: str, guest: str) -> tuple[str, str]:
    return clean_name(host), clean_name(guest)


def _sit_down(saved: SavedGame, lexicon: Lexicon) -> Match:
    identity = identity_of(saved)
    assert saved.level is not None
    computer = Computer(saved.agreement.terms.tile_set, lexicon, saved.level)
    with closed_on_failure(computer):
        return Match(saved, seat_computer(saved, computer, lexicon), lexicon, identity, computer)


def _sit_down_locally(saved: SavedLocalGame, lexicon: Lexicon) -> Match:
    identity, file = load_identity(), saved.file
    if file.level is None:
        return Match(saved, NoPath({}), lexicon, identity)
    computer = Computer(file.terms.tile_set, lexicon, file.level)
    with closed_on_failure(computer):
        return Match(saved, NoPath({}), lexicon, identity, computer)
