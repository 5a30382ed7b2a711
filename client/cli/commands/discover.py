"""`stavrolexo discover`: list the open games on the local network."""

import time
from argparse import ArgumentParser, Namespace

from stavrolexo.client.cli.options import add_json, number_between, print_json
from stavrolexo.client.online.wording import turn_length
from stavrolexo.client.text.texts import Texts
from stavrolexo.protocol.net.discovery.open_games import Discovery, FoundGame

SECONDS = 3


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument(
        "--seconds",
        metavar="N",
        type=number_between(float, 0, 24 * 3600, texts=texts),
        default=SECONDS,
        help=texts("cli.discover.seconds", seconds=SECONDS),
    )
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    discovery = Discovery()
    try:
        discovery.wait_started()
        time.sleep(args.seconds)
        games = discovery.games
    finally:
        discovery.close()
    for game in games:
        if not args.json:
            print(_describe(game, texts))
        elif not game.problem:
            name, tiles = game.announcement.name, game.announcement.tiles
            print_json({"name": name, "address": str(game.address), "tiles": tiles})
    if not games and not args.json:
        print(texts("cli.discover.none"))
    return 0


def _describe(game: FoundGame, texts: Texts) -> str:
    said = game.announcement
    if game.problem:
        return f"{said.name}: {texts.explain(game.problem)}"
    turn = turn_length(said.turn_seconds, texts)
    details = {"name": said.name, "tiles": said.tiles, "turn": turn, "address": game.address}
    return texts("cli.discover.game", **details)
