"""What `host`, `join` and `resume` share: their options, and the computer taking the seat."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from concurrent.futures import Future
from pathlib import Path

from stavrolexo.client.cli.bot import play_as_bot
from stavrolexo.client.cli.options import number_between
from stavrolexo.client.cli.usage import wrong_call
from stavrolexo.client.match.match import Match
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_line, clean_name
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.relays import each_once, parse_relays
from stavrolexo.protocol.net.router.reach import Reach

PACE_S_MAX = 24 * 3600


def add_seat_arguments(
    parser: ArgumentParser, texts: Texts, name_help: str = "cli.seat.name"
) -> None:
    levels = [level.value for level in Level]
    parser.add_argument("--name", metavar="NAME", help=texts(name_help))
    parser.add_argument("--record", metavar="FILE", type=Path, help=texts("cli.seat.record"))
    parser.add_argument(
        "--bot", metavar="LEVEL", choices=levels, help=texts("cli.seat.bot", levels=levels)
    )
    parser.add_argument(
        "--pace",
        metavar="SECONDS",
        type=number_between(float, 0, PACE_S_MAX, texts=texts),
        help=texts("cli.seat.pace"),
    )


def check_seat(args: Namespace, texts: Texts) -> None:
    """Before anything listens or dials."""
    if args.bot:
        return
    if args.pace is not None:
        raise wrong_call(args, texts("cli.seat.pace_without_bot"))
    from stavrolexo.client.window.launch import require_display  # A bot never loads pygame.

    require_display()


def player_name(args: Namespace, texts: Texts) -> str:
    if args.name is None:
        return load_settings()[0].name
    if name := clean_name(args.name):
        return name
    raise wrong_call(args, texts("cli.seat.empty_name"))


def add_router_argument(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("--router", action="store_true", help=texts("cli.host.router"))


def add_relay_argument(parser: ArgumentParser, texts: Texts, help_key: str) -> None:
    def parse(text: str) -> tuple[Address, ...]:
        try:
            if relays := parse_relays(text):
                return relays
        except Problem:
            pass
        raise ArgumentTypeError(texts("relay.cli.bad", found=clean_line(text, 60)))

    parser.add_argument(
        "--relay", metavar="HOST:PORT", type=parse, action="extend", help=texts(help_key)
    )


def named_relays(args: Namespace) -> tuple[Address, ...]:
    return each_once(args.relay or ())


def print_reach(reach: Reach, args: Namespace, texts: Texts) -> None:
    """Say where we listen and, with `--router`, what the router answers when it does."""

    def print_invite() -> None:
        print(texts("cli.host.addresses", addresses=reach.addresses))
        print(texts("cli.host.invite", invite=reach.invite), flush=True)

    def print_router(opened: Future[Address]) -> None:
        try:
            print(texts("router.opened", address=opened.result()))
            print_invite()
        except Problem as problem:
            print("stavrolexo:", texts.explain(problem), file=sys.stderr, flush=True)

    print(f"listening on {reach.listening[0]}")  # Programs read this, so it is never translated.
    print_invite()
    if args.router:
        reach.open_router().opened.add_done_callback(print_router)


def let_bot_play(match: Match, args: Namespace, texts: Texts) -> int:
    return play_as_bot(match, Level(args.bot), args.pace or 0, texts)
