"""`stavrolexo` with no command: open the menu."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.texts import Texts


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    """The menu has no options of its own."""


def run(args: Namespace, texts: Texts) -> int:
    from stavrolexo.client.computer.warmup import start_warming_up
    from stavrolexo.client.window.launch import open_window

    settings, _ = load_settings()
    if args.tiles is not None or args.words is not None:
        from stavrolexo.client.cli.options import tiles_and_words

        tiles_and_words(args)  # A mistake is reported here, where it was made.
        settings = replace(settings, tiles=args.tiles or settings.tiles, words=args.words or "")
    # Not before the window is there: on a slow computer it would hold up the first frame.
    return open_window(lambda _: start_warming_up(settings), args.settings_trouble, settings)
