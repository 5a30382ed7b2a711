"""`stavrolexo practice`: go straight to a game against the computer."""

from argparse import ArgumentParser, Namespace

from stavrolexo.client.cli.options import number_between, tiles_and_words
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.levels import Level
from stavrolexo.protocol.terms import TURN_SECONDS_MAX


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    levels = [level.value for level in Level]
    parser.add_argument("--level", choices=levels, help=texts("practice.option.level"))
    parser.add_argument(
        "--turn-seconds",
        type=number_between(int, 0, TURN_SECONDS_MAX, texts=texts),
        metavar="N",
        help=texts("practice.option.turn_seconds"),
    )


def run(args: Namespace, texts: Texts) -> int:
    from stavrolexo.client.window.launch import open_window
    from stavrolexo.client.window.screens.game.scene import GameScene
    from stavrolexo.client.window.screens.practice import practice_match

    settings, _ = load_settings()
    tile_set, lexicon = tiles_and_words(args)
    level = Level(args.level or settings.level)
    seconds = settings.practice_seconds if args.turn_seconds is None else args.turn_seconds
    return open_window(
        lambda app: GameScene(app, practice_match(tile_set, lexicon, level, seconds, settings)),
        args.settings_trouble,
    )
