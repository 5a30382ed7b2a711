"""The argument that `replay`, `export` and `analyze` share: a record or a GCG file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from stavrolexo.client.games.game_file import GameFile, open_game
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import describe
from stavrolexo.protocol.log.report import Status


def add_game_argument(parser: ArgumentParser, texts: Texts, metavar: str = "FILE") -> None:
    parser.add_argument("file", metavar=metavar, type=Path, help=texts("cli.replay.file"))


def open_game_argument(args: Namespace, texts: Texts) -> GameFile:
    game = open_game(args.file, None if args.tiles is None else choose_tile_set(args.tiles))
    if game.report and game.report.status is Status.CHEATED:
        print("stavrolexo:", describe(game.report, texts), file=sys.stderr)
    return game
