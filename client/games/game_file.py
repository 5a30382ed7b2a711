"""Opens a file that holds a game, whether it is a record, a local game or GCG."""

from dataclasses import dataclass, replace
from pathlib import Path

from stavrolexo.client.games.exports import GCG
from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.games.local_file import LOCAL_SUFFIX, is_local_game, load_local
from stavrolexo.client.games.notes import load_notes
from stavrolexo.client.games.records import SUFFIX, find_seat, read_report
from stavrolexo.client.games.transcribe import first_seat, transcribe
from stavrolexo.client.storage.home import read_file
from stavrolexo.client.words.wordlists import choose_words, find_words
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.record import RECORD_BYTES_MAX, is_record
from stavrolexo.protocol.log.report import Report, Status

SUFFIXES = (GCG, SUFFIX, LOCAL_SUFFIX)


class BadGameFile(Reason):
    IN_FILE = "game_file.in_file"
    DAMAGED = "game_file.damaged"
    NOT_STARTED = "game_file.not_started"
    STILL_IN_PLAY = "game_file.still_in_play"


@dataclass(frozen=True)
class GameFile:
    path: Path
    transcript: Transcript
    report: Report | None = None  # A record's, read without checking its proofs.
    own_player: int | None = None  # In a game that was played from this home.
    is_practice: bool = False
    is_assisted: bool = False
    faces: tuple[str, str] = ("", "")  # Those chosen at one screen, the first player's first.
    level: Level | None = None  # The computer's, in practice.
    other_key: bytes = b""  # Of whoever `own_player` played.

    @property
    def may_analyse(self) -> bool:
        return self.report is None or self.report.is_over or self.is_practice


def open_game(path: Path, tile_set: TileSet | None = None) -> GameFile:
    """`tile_set` replaces a GCG file's own. A record's is signed, and cannot be replaced."""
    if is_local_game(path):
        return _open_local(path)
    data = read_file(path, RECORD_BYTES_MAX)
    try:
        if is_record(data):
            return _open_record(path, data)
        return GameFile(path, parse_gcg(data, tile_set))
    except Problem as problem:
        raise Problem(BadGameFile.IN_FILE, path=path.name, cause=problem) from None


def _open_record(path: Path, data: bytes) -> GameFile:
    report = read_report(path, check_proofs=False, own_secrets=True)
    if report.status is Status.DAMAGED:
        raise Problem(BadGameFile.DAMAGED, cause=report.problem or "")
    if report.game is None:
        raise Problem(BadGameFile.NOT_STARTED)
    game = GameFile(path, transcribe(report), report)
    try:
        own = find_seat(path, data)
        has_help = load_notes(own).has_help or bool(report.allowed_words)
    except Problem:
        return game
    player = int(own.seat is not first_seat(report.game))
    is_practice = own.kind is GameKind.PRACTICE
    return replace(
        game,
        own_player=player,
        is_practice=is_practice,
        is_assisted=is_practice and has_help,
        level=own.level,
        other_key=report.keys[own.seat.other],
    )


def _open_local(path: Path) -> GameFile:
    file = load_local(path)
    game, first = GameFile(path, file.transcript, file.report), file.played.start.game.on_turn
    if file.kind is GameKind.ONE_SCREEN:  # Neither side is known to be the player's own.
        return replace(game, faces=(file.faces[first], file.faces[first.other]))
    player = int(file.seat is not first)
    return replace(game, own_player=player, is_practice=True, is_assisted=True, level=file.level)


def words_for(game: GameFile, spec: str | None = None) -> tuple[Lexicon, bool]:
    """The word list to analyse with, and whether it only stands in for the game's own."""
    terms = game.report.terms if game.report else None
    if spec is None and terms and (own := find_words(terms.words_hash)):
        return own, False
    lexicon = choose_words(spec, game.transcript.tile_set)
    return lexicon, spec is None and (bool(terms) or lexicon.name != game.transcript.words_name)
