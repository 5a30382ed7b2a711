"""CGP: a whole position on one line, as other word-game programs write it."""

import re
from itertools import groupby

from stavrolexo.core.formats.notation import format_tile, parse_rack, parse_tile
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.board import SIZE, Board, Tile
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.rules.view import View
from stavrolexo.core.text import clean_line, composed


class BadPosition(Reason):
    FIELDS = "cgp.fields"
    ROWS = "cgp.rows"
    WIDTH = "cgp.width"
    RACKS = "cgp.racks"
    SCORES = "cgp.scores"
    IDLE_TURNS = "cgp.idle_turns"


def parse_cgp(line: str, tile_set: TileSet) -> View:
    """The position as the player to move sees it: the second rack is checked, then dropped."""
    fields = composed(line).lstrip("\ufeff").split(maxsplit=4)
    if len(fields) < 4:
        raise Problem(BadPosition.FIELDS)
    rows = fields[0].split("/")
    if len(rows) != SIZE:
        raise Problem(BadPosition.ROWS, found=len(rows))
    cells = [cell for number, row in enumerate(rows, 1) for cell in _row(row, number, tile_set)]
    racks = fields[1].split("/")
    if len(racks) != 2 or max(map(len, racks)) > RACK_SIZE:
        raise Problem(BadPosition.RACKS, found=clean_line(fields[1], 24))
    rack, _ = (parse_rack(each, tile_set) for each in racks)
    if not (scores := re.fullmatch(r"(-?[0-9]{1,6})/(-?[0-9]{1,6})", fields[2])):
        raise Problem(BadPosition.SCORES, found=clean_line(fields[2], 24))
    if not re.fullmatch(r"[0-9]{1,3}", fields[3]):
        raise Problem(BadPosition.IDLE_TURNS, found=clean_line(fields[3], 24))
    return View(tile_set, Board(tuple(cells)), rack, int(scores[1]), int(scores[2]), int(fields[3]))


def _row(text: str, number: int, tile_set: TileSet) -> list[Tile | None]:
    cells: list[Tile | None] = []
    for run, char in re.findall(r"([0-9]{1,3})|(.)", text[: 4 * SIZE]):
        cells += [None] * int(run) if run else [parse_tile(char, tile_set)]
    if len(cells) != SIZE or len(text) > 4 * SIZE:
        raise Problem(BadPosition.WIDTH, row=number)
    return cells


def format_cgp(view: View, other_rack: str = "") -> str:
    cells = view.board.cells
    rows = "/".join(_format_row(cells[at : at + SIZE]) for at in range(0, len(cells), SIZE))
    return f"{rows} {view.rack}/{other_rack} {view.own_score}/{view.other_score} {view.idle_turns}"


def _format_row(cells: tuple[Tile | None, ...]) -> str:
    runs = ((tile, len(list(same))) for tile, same in groupby(cells))
    return "".join(format_tile(tile) * count if tile else str(count) for tile, count in runs)
