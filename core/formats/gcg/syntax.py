"""What reading and writing GCG share: its limits, its faults and our additions to it."""

import re

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.tiles import TileKind, TileSet, bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.text import clean_line

FILE_BYTES_MAX = 1024 * 1024
MOVES_MAX = 2000  # The largest tile set, laid a tile at a time with five passes between, fits.

USUAL_TILES = "en-classic"
USUAL_TILES_ELSEWHERE = "english"
GREEK_TILES = "el-classic"
_NAMES_ELSEWHERE = {USUAL_TILES_ELSEWHERE: USUAL_TILES, "greek": GREEK_TILES}

# GCG has no line for these, so they travel as notes, which every program accepts.
LOST_TURN_NOTE = "#lost-turn"
RESIGNED_NOTES = ("#player1-resigned", "#player2-resigned")


class BadGcg(Reason):
    EMPTY = "gcg.empty"
    TOO_BIG = "gcg.too_big"
    AT_LINE = "gcg.at_line"  # Holds one of those below as its `cause`.
    NOT_TEXT = "gcg.not_text"
    NOT_UTF8 = "gcg.not_utf8"
    ENCODING = "gcg.encoding"
    UNKNOWN_ENCODING = "gcg.unknown_encoding"
    GARBLED = "gcg.garbled"
    READ_AS = "gcg.read_as"  # Holds LETTER as its `cause`.
    NOT_GCG = "gcg.not_gcg"
    MOVE = "gcg.move"
    CUT_SHORT = "gcg.cut_short"
    TOO_MANY_MOVES = "gcg.too_many_moves"
    PLAYER = "gcg.player"
    SECOND_GAME = "gcg.second_game"
    BOARD = "gcg.board"
    TILE_SET = "gcg.tile_set"
    DEFINITION = "gcg.definition"
    LETTER = "gcg.letter"
    RACK = "gcg.rack"
    TILE_COUNT = "gcg.tile_count"
    NOTHING_TO_WITHDRAW = "gcg.nothing_to_withdraw"


def at_line(number: int, cause: Problem) -> Problem:
    return Problem(BadGcg.AT_LINE, line=number, cause=cause)


def quoted(text: str) -> str:
    """Enough of a file's own text to find it by."""
    return clean_line(text[:200], 60)


def is_bundled(tile_set: TileSet) -> bool:
    return tile_set.name in bundled_tile_set_names() and bundled_tile_set(tile_set.name) == tile_set


def named_tile_set(name: str) -> TileSet:
    wanted = _NAMES_ELSEWHERE.get(name.casefold(), name.casefold())
    if wanted not in bundled_tile_set_names():
        raise Problem(BadGcg.TILE_SET, name=quoted(name))
    return bundled_tile_set(wanted)


def format_definition(tile_set: TileSet) -> str:
    """A whole tile set on one line: language, vowels, LETTER:count:value for each tile, name."""
    kinds = ",".join(f"{kind.letter}:{kind.count}:{kind.value}" for kind in tile_set.kinds)
    return f"{tile_set.language} {tile_set.vowels or '-'} {kinds} {tile_set.name}"


def parse_definition(text: str) -> TileSet:
    fields = text.split(maxsplit=3)
    if len(fields) < 4:
        raise Problem(BadGcg.DEFINITION)
    language, vowels, kinds, name = fields
    return TileSet(name, language, vowels.strip("-"), tuple(map(_kind, kinds.split(","))))


def _kind(text: str) -> TileKind:
    if not (found := re.fullmatch(r"(.):([0-9]{1,3}):([0-9]{1,3})", text)):
        raise Problem(BadGcg.DEFINITION)
    return TileKind(found[1], int(found[2]), int(found[3]))
