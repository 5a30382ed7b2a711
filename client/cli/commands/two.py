"""`stavrolexo two`: go straight to a game between two people at this screen."""

from argparse import ArgumentParser, Namespace

from stavrolexo.client.cli.options import number_between, tiles_and_words
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.protocol.terms import TURN_SECONDS_MAX


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("--names", nargs=2, metavar="NAME", help=texts("one_screen.option.names"))
    parser.add_argument(
        "--turn-seconds",
        type=number_between(int, 0, TURN_SECONDS_MAX, texts=texts),
        metavar="N",
        help=texts("one_screen.option.turn_seconds"),
    )


def run(args: Namespace, texts: Texts) -> int:
    from stavrolexo.client.games.one_screen import distinct_names, usual_players
    from stavrolexo.client.match.practice import start_at_one_screen
    from stavrolexo.client.window.launch import open_window
    from stavrolexo.client.window.screens.game.scene import GameScene

    tile_set, lexicon = tiles_and_words(args)
    usual = usual_players(load_settings()[0])
    players = usual._replace(
        names=distinct_names(args.names or usual.names, texts),
        turn_seconds=usual.turn_seconds if args.turn_seconds is None else args.turn_seconds,
    )
    return open_window(
        lambda app: GameScene(app, start_at_one_screen(tile_set, lexicon, players)),
        args.settings_trouble,
    )
