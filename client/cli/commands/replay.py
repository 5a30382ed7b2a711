"""`stavrolexo replay`: go through a game, and set each written score beside the computed one."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from stavrolexo.client.cli.game_argument import add_game_argument, open_game_argument
from stavrolexo.client.cli.options import add_json, print_json
from stavrolexo.client.games.game_file import GameFile
from stavrolexo.client.text.narration import name_event, name_result
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.formats.notation import COLUMNS, format_tile
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import SIZE, Board, Square


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    add_game_argument(parser, texts)
    parser.add_argument("--window", action=BooleanOptionalAction, help=texts("cli.replay.window"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    game = open_game_argument(args, texts)
    transcript = game.transcript
    if args.json:
        plays = [
            {"recorded": event.points, "computed": event.move.score}
            for event in transcript.events
            if event.move
        ]
        print_json({"scores": transcript.scores, "plays": plays})
    else:
        _print_events(transcript, texts)
        print(f"\n{_drawn(transcript.positions[-1].board)}\n\n{name_result(transcript, texts)}")
    is_person = sys.stdout.isatty() and not args.json
    if args.window or (args.window is None and is_person):
        return _review(game, args)
    return 0


def _review(game: GameFile, args: Namespace) -> int:
    from stavrolexo.client.window.launch import open_window, require_display

    try:
        require_display()
    except Problem:
        if args.window:
            raise
        return 0
    from stavrolexo.client.window.screens.review.scene import ReviewScene

    return open_window(lambda app: ReviewScene(app, game, args.words), args.settings_trouble)


def _print_events(transcript: Transcript, texts: Texts) -> None:
    width = max(map(len, transcript.names))
    for line in filter(None, (transcript.title, *transcript.notes)):
        print(line)
    for number, event in enumerate(transcript.events, 1):
        line = f"{number:3} {transcript.names[event.player]:{width}}  {event.rack:7}  "
        line += f"{name_event(event, texts):28} {event.points:+4} {event.total:5}"
        if event.move and event.move.score != event.points:
            line += "  " + texts("event.miscounted", points=event.move.score)
        print(line, *event.notes, sep="\n      ")


def _drawn(board: Board) -> str:
    lines = ["    " + " ".join(COLUMNS)]
    for row in range(SIZE):
        tiles = (board.at(Square(row, column)) for column in range(SIZE))
        lines.append(f"{row + 1:3} " + " ".join(format_tile(t) if t else "·" for t in tiles))
    return "\n".join(lines)
