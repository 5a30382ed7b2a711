"""`stavrolexo` with no command: open the menu."""

from argparse import ArgumentParser, Namespace

from stavrolexo.client.texts import Texts


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    """The menu has no options of its own."""


def run(args: Namespace, texts: Texts) -> int:
    from stavrolexo.client.window.launch import open_window

    return open_window(trouble=args.settings_trouble)
