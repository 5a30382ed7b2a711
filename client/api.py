"""The Python API, for a bot or a tool. docs/api.md describes it; every other module is internal."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from stavrolexo.client.games.exports import save_gcg
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.records import read_report
from stavrolexo.client.storage.home import cache_folder
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import FALLBACK_LANGUAGE, Texts
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.analysis.advice import RankedMove
from stavrolexo.core.formats import notation
from stavrolexo.core.formats.cgp import format_cgp, parse_cgp
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.formats.transcript import Event, EventKind, Transcript
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board, Laid, Square, Tile
from stavrolexo.core.rules.game import Game, Seat, new_game, pass_turn, play
from stavrolexo.core.rules.placement import (
    IllegalMove,
    Scored,
    check_words,
    rack_letters,
    score_placement,
    take,
)
from stavrolexo.core.rules.result import Result, settle
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import Pass, Play, View, view_of
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.report import Report, Status

if TYPE_CHECKING:
    from stavrolexo.core.engine.player import Player

__all__ = [
    "Board",
    "Engine",
    "Event",
    "EventKind",
    "Game",
    "IllegalMove",
    "Laid",
    "Level",
    "Lexicon",
    "Pass",
    "Play",
    "Problem",
    "RankedMove",
    "Report",
    "Result",
    "Scored",
    "Seat",
    "Square",
    "Status",
    "Tile",
    "TileSet",
    "Transcript",
    "View",
    "explain",
    "format_cgp",
    "format_gcg",
    "format_move",
    "load_tiles",
    "load_words",
    "new_game",
    "parse_cgp",
    "parse_gcg",
    "parse_move",
    "pass_turn",
    "play",
    "read_game",
    "score",
    "settle",
    "verify",
    "view_of",
    "write_gcg",
]

FileName = str | PathLike[str]


def load_tiles(name_or_file: FileName) -> TileSet:
    """A bundled tile set, such as `el` or `en-classic`, or one from a file."""
    return choose_tile_set(str(name_or_file))


def load_words(tile_set: TileSet, name_or_file: FileName | None = None) -> Lexicon:
    """The player's usual list for the tiles, or a named one, or one from a file."""
    return choose_words(None if name_or_file is None else str(name_or_file), tile_set)


def parse_move(view: View, text: str) -> Play:
    """Read a move such as `8G CAT`. A small letter is a blank."""
    start, _, word = " ".join(text.split()).partition(" ")
    return Play(notation.parse_move(view.board, start, word, view.tile_set))


def format_move(view: View, move: Play | Pass) -> str:
    """A move as `parse_move` reads it. A pass is `-` and the tiles that it replaces."""
    if isinstance(move, Pass):
        return f"-{move.letters}"
    scored = score_placement(view.board, move.tiles, view.tile_set)
    return " ".join(notation.format_move(scored, spelled=True))


def score(view: View, move: Play, words: Lexicon) -> Scored:
    """The words that a move forms and their points, or raise IllegalMove."""
    scored = score_placement(view.board, move.tiles, view.tile_set)
    if view.rack:  # A position with no rack asks about the board alone.
        take(view.rack, rack_letters(move.tiles))
    check_words(scored, words)
    return scored


class Engine:
    """The computer player, in this process and for one thread. Its first use may compile it."""

    def __init__(self, tile_set: TileSet, words: Lexicon) -> None:
        from stavrolexo.core.engine import player  # A tool that only reads games needs no numba.

        self._player: Player = player.Player(tile_set, words, cache_folder())

    def moves(self, view: View, count: int | None = None) -> tuple[RankedMove, ...]:
        """The legal placements, highest score first: all of them, or the first `count`."""
        count = self._player.survey(view, 1).placements if count is None else count
        return self._player.survey(view, count).top[:count]

    def choose(
        self, view: View, level: Level | str, seconds: float = 1.0, seed: int = 0
    ) -> Play | Pass:
        """The level's move. Only the master takes time, and no more than `seconds`."""
        self._player.prepare(Level(level))
        return self._player.choose(view, Level(level), seconds, seed)


def read_game(file: FileName) -> Transcript:
    """The game in one of our records or in a GCG file."""
    return open_game(Path(file)).transcript


def write_gcg(game: Transcript, file: FileName) -> None:
    save_gcg(game, Path(file))


def verify(record: FileName) -> Report:
    """Check every signature, shuffle and move of a record."""
    return read_report(Path(record))


def explain(problem: Problem, language: str = FALLBACK_LANGUAGE) -> str:
    return Texts(language).explain(problem)
