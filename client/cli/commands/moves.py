"""`stavrolexo moves`: count and list the legal placements in positions on standard input."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain

from stavrolexo.client.cli.options import add_json, number_between, print_json, tiles_and_words
from stavrolexo.client.storage.home import cache_folder
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.analysis.advice import RankedMove, Survey
from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.formats.notation import format_move
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.placement import score_placement
from stavrolexo.core.rules.tiles import BLANK, TileSet
from stavrolexo.core.rules.view import Play, View

TOP_MAX = 1_000_000


class BadInput(Reason):
    LINE = "cli.moves.bad_line"


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    top = number_between(int, 1, TOP_MAX, texts=texts)
    parser.add_argument("--top", type=top, default=10, metavar="N", help=texts("cli.moves.top"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    lines = _numbered_lines()
    first = next(lines, None)
    sample = "".join(first[1].split()[:2]) if first else ""
    tile_set, lexicon = tiles_and_words(args, sample + BLANK * any(map(str.islower, sample)))
    if first is None:
        return 0
    views = (_position(number, line, tile_set) for number, line in lines)
    first_view = _position(*first, tile_set)  # A mistake is reported before the slow start.

    from stavrolexo.core.engine.player import Player

    player = Player(tile_set, lexicon, cache_folder())
    for view in chain([first_view], views):
        survey = player.survey(view, args.top)
        if args.json:
            print_json(_as_json(view, survey))
        else:
            print(_as_text(view, survey, texts), flush=True)
    return 0


def _numbered_lines() -> Iterator[tuple[int, str]]:
    for number, line in enumerate(sys.stdin or (), 1):
        if line.lstrip("\ufeff").strip():
            yield number, line


def _position(number: int, line: str, tile_set: TileSet) -> View:
    try:
        return parse_cgp(line, tile_set)
    except Problem as problem:
        raise Problem(BadInput.LINE, line=number, cause=problem) from None


def _describe(view: View, move: RankedMove) -> dict[str, object]:
    assert isinstance(move.action, Play)
    scored = score_placement(view.board, move.action.tiles, view.tile_set)
    square, tiles = format_move(scored, spelled=True)
    words = [word.text for word in scored.words]
    return {"square": square, "tiles": tiles, "score": move.score, "words": words}


def _as_json(view: View, survey: Survey) -> dict[str, object]:
    return {
        "placements": survey.placements,
        "best_score": survey.best_score,
        "score_sum": survey.score_sum,
        "top": [_describe(view, move) for move in survey.top],
    }


def _as_text(view: View, survey: Survey, texts: Texts) -> str:
    rows = ("{score:>5}  {square:<4}{tiles}".format_map(_describe(view, m)) for m in survey.top)
    return "\n".join([texts("cli.moves.found", count=survey.placements, rack=view.rack), *rows])
