"""Fuzz targets for the file parsers: any bytes either read back the same or raise Problem."""

from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.core.formats.cgp import format_cgp, parse_cgp
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.formats.gcg.syntax import format_definition, parse_definition
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import bundled_tile_set, parse_tile_set


def gcg(data: bytes) -> None:
    if game := _accepted(parse_gcg, data):
        assert len(game.positions) == len(game.events) + 1
        assert parse_gcg(format_gcg(game)) == game


def cgp(data: bytes) -> None:
    for tile_set in map(bundled_tile_set, ("en-classic", "el")):
        if view := _accepted(parse_cgp, data.decode(errors="replace"), tile_set):
            assert parse_cgp(format_cgp(view), tile_set) == view


def tile_set(data: bytes) -> None:
    if parsed := _accepted(parse_tile_set, data):
        assert parse_definition(format_definition(parsed)) == parsed


def _accepted(parse, *args):
    """What `parse` returns, or None if it refuses in one short line that can be printed."""
    try:
        return parse(*args)
    except Problem as problem:
        for language in languages():
            message = Texts(language).explain(problem)
            assert len(message.encode()) < 1000 and len(message.splitlines()) == 1
            assert "\0" not in message and "\x1b" not in message
        return None
