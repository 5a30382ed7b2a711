"""`stavrolexo host`: wait for a friend."""

import sys
from argparse import ArgumentParser, Namespace

from stavrolexo.client.cli.options import number_between, tiles_and_words
from stavrolexo.client.cli.seat import (
    add_relay_argument,
    add_router_argument,
    add_seat_arguments,
    check_seat,
    let_bot_play,
    named_relays,
    player_name,
    print_reach,
)
from stavrolexo.client.online.hosting import Hosting, HostOptions
from stavrolexo.client.online.meeting import wait_for
from stavrolexo.client.online.relay_choice import allowed_relays
from stavrolexo.client.online.wording import describe_leaving
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.rules.game import TURN_SECONDS
from stavrolexo.protocol.net.addresses import DEFAULT_PORT, PORT_MAX
from stavrolexo.protocol.net.link.listener import EVERYWHERE
from stavrolexo.protocol.terms import TURN_SECONDS_MAX


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument(
        "--port",
        metavar="P",
        type=number_between(int, 0, PORT_MAX, texts=texts),
        help=texts("cli.host.port", port=DEFAULT_PORT),
    )
    parser.add_argument(
        "--bind", metavar="ADDRESS", default=EVERYWHERE, help=texts("cli.host.bind")
    )
    parser.add_argument("--no-lan", action="store_true", help=texts("cli.host.no_lan"))
    parser.add_argument(
        "--turn-seconds",
        metavar="N",
        type=number_between(int, 0, TURN_SECONDS_MAX, texts=texts),
        default=TURN_SECONDS,
        help=texts("cli.host.turn_seconds", seconds=TURN_SECONDS),
    )
    add_relay_argument(parser, texts, "relay.cli.host")
    add_router_argument(parser, texts)
    add_seat_arguments(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    name = player_name(args, texts)
    relays = named_relays(args) or allowed_relays(load_settings()[0])
    options = HostOptions(
        name,
        args.port,
        args.bind,
        lan=not args.no_lan,
        record=args.record,
        accepts_anyone=bool(args.bot),
        relays=relays,
        has_code=bool(relays) or not args.bot,
    )
    tile_set, lexicon = tiles_and_words(args)
    check_seat(args, texts)
    hosting = Hosting(options, tile_set, lexicon, args.turn_seconds or None)
    try:
        print_reach(hosting.reach, args, texts)
        if relays:
            print(f"code: {hosting.lobby.code}", flush=True)  # Programs read this too.
        if not args.bot:
            return _show(hosting, args)
        _wait(hosting, texts)
    except BaseException:
        hosting.abandon()
        raise
    return let_bot_play(hosting.match.result(), args, texts)


def _wait(hosting: Hosting, texts: Texts) -> None:
    told, has_code, is_relay_failing = None, bool(hosting.lobby.code), False
    while not wait_for(hosting.match):
        if (left := hosting.last_left) and left is not told:
            print(describe_leaving(*left, texts), flush=True)
            told = left
        if has_code and not (hosting.lobby.code or hosting.lobby.seated.done()):
            print(texts("relay.cli.code_dead"), flush=True)
            has_code = False
        problem = hosting.lobby.relay_problem
        if problem and not is_relay_failing:
            print("stavrolexo:", texts.explain(problem), file=sys.stderr, flush=True)
        is_relay_failing = bool(problem)


def _show(hosting: Hosting, args: Namespace) -> int:
    from stavrolexo.client.window.launch import open_window
    from stavrolexo.client.window.screens.online.waiting import WaitingScene

    return open_window(
        lambda app: WaitingScene(app, hosting), args.settings_trouble, lan=not args.no_lan
    )
