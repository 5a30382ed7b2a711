"""`stavrolexo puzzle`: a day's puzzle, in the window or as JSON."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date
from functools import partial

from stavrolexo.client.cli.options import add_json, print_json
from stavrolexo.client.cli.usage import wrong_call
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.study.attempt import written
from stavrolexo.client.study.progress import today
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.problems import Problem
from stavrolexo.core.study.daily import daily_puzzle


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    day = partial(_date, texts=texts)
    parser.add_argument("--date", type=day, metavar="YYYY-MM-DD", help=texts("puzzle.option.date"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    name = load_settings()[0].tiles_or_default if args.tiles is None else args.tiles
    tile_set, day = choose_tile_set(name), args.date or today()
    if args.words is not None:
        print("stavrolexo:", texts("puzzle.words_unused"), file=sys.stderr)
    if args.json:
        puzzle = daily_puzzle(tile_set, day)
        answer = puzzle.answer
        print_json(
            {"cgp": format_cgp(puzzle.view), "answer": written(answer), "score": answer.score}
        )
        return 0
    from stavrolexo.client.window.launch import open_window, require_display
    from stavrolexo.client.window.screens.study.daily import DailyScene

    try:
        require_display()
    except Problem:
        raise wrong_call(args, texts("puzzle.no_display")) from None
    return open_window(lambda app: DailyScene(app, tile_set, day), args.settings_trouble)


def _date(text: str, texts: Texts) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(texts("puzzle.bad_date", found=text, example=today())) from None
