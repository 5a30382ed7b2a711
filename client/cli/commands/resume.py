"""`stavrolexo resume`: carry on an unfinished game."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stavrolexo.client.cli.seat import (
    add_relay_argument,
    add_router_argument,
    add_seat_arguments,
    check_seat,
    let_bot_play,
    named_relays,
    print_reach,
)
from stavrolexo.client.cli.usage import wrong_call
from stavrolexo.client.match.match import Match
from stavrolexo.client.online.resuming import resume_game, tcp_transport_of
from stavrolexo.client.storage.settings import RelayConsent, load_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.words.wordlists import keep_words, open_words


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument(
        "game", metavar="RECORD", nargs="?", type=Path, help=texts("cli.resume.record")
    )
    parser.add_argument("--address", metavar="ADDRESS", help=texts("cli.resume.address"))
    add_relay_argument(parser, texts, "relay.cli.resume")
    add_router_argument(parser, texts)
    add_seat_arguments(parser, texts, name_help="cli.resume.name")


def run(args: Namespace, texts: Texts) -> int:
    if args.game and args.record and args.game.resolve() != args.record.resolve():
        raise wrong_call(args, texts("cli.resume.two_records"))
    check_seat(args, texts)
    if args.words:
        keep_words(open_words(args.words))  # In case the game's own copy has been deleted.
    relays = named_relays(args)
    uses_relays = bool(relays) or load_settings()[0].relay_consent is not RelayConsent.NO
    match = resume_game(
        args.game or args.record, args.address, relays=relays, uses_relays=uses_relays
    )
    if args.bot and match.snapshot.is_at_one_screen:
        match.close()
        raise wrong_call(args, texts("one_screen.no_bot"))
    if (transport := tcp_transport_of(match)) and transport.listening:
        print_reach(transport.reach, args, texts)
    return let_bot_play(match, args, texts) if args.bot else _show(match, args)


def _show(match: Match, args: Namespace) -> int:
    from stavrolexo.client.window.launch import open_window
    from stavrolexo.client.window.screens.game.scene import GameScene

    return open_window(lambda app: GameScene(app, match), args.settings_trouble)
