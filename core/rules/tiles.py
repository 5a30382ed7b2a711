"""Tile sets: which letters there are, how many of each, and what each is worth."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from stavrolexo.core.encoding import UnreadableText, decode_text, is_code_page
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.resources import asset_bytes, asset_names
from stavrolexo.core.text import clean_line, clean_name, normalise

BLANK = "?"
RACK_SIZE = 7

FORMAT = 1
TILES_MIN = 2 * RACK_SIZE
TILES_MAX = 250  # A shuffle pass with its proof must fit one frame.
LETTERS_MAX = 63
VALUE_MAX = 99
FILE_BYTES_MAX = 64 * 1024


class BadTileSet(Reason):
    NOT_TEXT = "tiles.not_text"
    SYNTAX = "tiles.syntax"
    NEWER = "tiles.newer"
    FIELD = "tiles.field"
    LETTER = "tiles.letter"
    NUMBERS = "tiles.numbers"
    SIZE = "tiles.size"
    UNKNOWN = "tiles.unknown"
    READ_AS = "tiles.read_as"  # Holds another as its `cause`.


@dataclass(frozen=True)
class TileKind:
    letter: str
    count: int
    value: int


@dataclass(frozen=True)
class TileSet:
    """A checked tile set. `language` names its bundled word list."""

    name: str
    language: str
    vowels: str
    kinds: tuple[TileKind, ...]

    def __post_init__(self) -> None:
        if not self.name or self.name != clean_name(self.name):
            raise Problem(BadTileSet.FIELD, field="name")
        if not re.fullmatch(r"[a-z]{2,8}", self.language):
            raise Problem(BadTileSet.FIELD, field="language")
        for index, kind in enumerate(self.kinds):
            _check_kind(kind, self.kinds[:index])
        if (
            not TILES_MIN <= len(self.tiles) <= TILES_MAX
            or not 0 < len(self.letters) <= LETTERS_MAX
        ):
            raise Problem(BadTileSet.SIZE, least=TILES_MIN, most=TILES_MAX, letters=LETTERS_MAX)
        if not set(self.vowels) <= set(self.letters):
            raise Problem(BadTileSet.FIELD, field="vowels")

    @cached_property
    def tiles(self) -> str:
        """Every tile, in the order that numbers them."""
        return "".join(kind.letter * kind.count for kind in self.kinds)

    @cached_property
    def letters(self) -> str:
        """The alphabet, without the blank."""
        return "".join(kind.letter for kind in self.kinds if kind.letter != BLANK)

    @cached_property
    def values(self) -> dict[str, int]:
        return {kind.letter: kind.value for kind in self.kinds}

    @property
    def has_blanks(self) -> bool:
        return BLANK in self.values

    def rack_value(self, rack: str) -> int:
        return sum(self.values[letter] for letter in rack)


def _check_kind(kind: TileKind, earlier: tuple[TileKind, ...]) -> None:
    letter = kind.letter
    # Notation writes a blank as a small letter, so every letter needs one of its own.
    playable = len(letter) == 1 and letter.isupper() and normalise(letter.lower()) == letter
    if not (playable or letter == BLANK) or any(other.letter == letter for other in earlier):
        raise Problem(BadTileSet.LETTER, letter=clean_line(letter, 8))
    value_max = 0 if letter == BLANK else VALUE_MAX
    if not (1 <= kind.count <= TILES_MAX and 0 <= kind.value <= value_max):
        raise Problem(BadTileSet.NUMBERS, letter=letter, most=VALUE_MAX)


def parse_tile_set(data: bytes, encoding: str | None = None) -> TileSet:
    """Read a tile-set file, which docs/formats.md describes."""
    if len(data) > FILE_BYTES_MAX:
        raise Problem(BadTileSet.NOT_TEXT)
    try:
        # Tiles have no accents, so a file that needs a code page for them is Greek.
        text, used = decode_text(data, encoding, code_pages=["cp1253"])
    except UnreadableText:
        raise Problem(BadTileSet.NOT_TEXT) from None
    if encoding or not is_code_page(used):
        return _tile_set(_read_toml(text))
    try:
        tile_set = _tile_set(_read_toml(text))
        if tile_set.language != "el":
            raise Problem(BadTileSet.NOT_TEXT)
    except Problem as problem:
        raise Problem(BadTileSet.READ_AS, encoding=used.upper(), cause=problem) from None
    return tile_set


def _tile_set(table: dict[str, Any]) -> TileSet:
    if _field(table, "format", int, FORMAT) > FORMAT:
        raise Problem(BadTileSet.NEWER)
    kinds = tuple(_kind(letter, row) for letter, row in _field(table, "tiles", dict).items())
    vowels = normalise(_field(table, "vowels", str, ""))
    name, language = _field(table, "name", str), _field(table, "language", str)
    return TileSet(clean_name(name), language.strip().lower(), vowels, kinds)


def _read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(text.splitlines()))
    except RecursionError:
        raise Problem(BadTileSet.NOT_TEXT) from None
    except ValueError as error:
        raise Problem(BadTileSet.SYNTAX, cause=clean_line(str(error), 120)) from None


def _field(table: dict[str, Any], name: str, kind: type, default: object = None) -> Any:
    value = table.get(name, default)
    if type(value) is not kind:
        raise Problem(BadTileSet.FIELD, field=name)
    return value


def _kind(letter: str, row: object) -> TileKind:
    if not isinstance(row, dict) or {type(row.get("count")), type(row.get("value"))} != {int}:
        raise Problem(BadTileSet.NUMBERS, letter=clean_line(letter, 8), most=VALUE_MAX)
    return TileKind(normalise(letter), row["count"], row["value"])


def bundled_tile_set_names() -> list[str]:
    return sorted(name.removesuffix(".toml") for name in asset_names("tiles"))


@cache
def bundled_tile_set(name: str) -> TileSet:
    names = bundled_tile_set_names()
    if name not in names:
        raise Problem(BadTileSet.UNKNOWN, name=clean_line(name, 200), known=names)
    return parse_tile_set(asset_bytes(f"tiles/{name}.toml"), "utf-8")
