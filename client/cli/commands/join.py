"""`stavrolexo join`: join a friend's game."""

from argparse import ArgumentParser, Namespace

from stavrolexo.client.cli.seat import (
    add_relay_argument,
    add_seat_arguments,
    check_seat,
    let_bot_play,
    named_relays,
    player_name,
)
from stavrolexo.client.online.friends import Standing
from stavrolexo.client.online.joining import Joining, JoinOptions, Proposal
from stavrolexo.client.online.meeting import wait_for
from stavrolexo.client.online.relay_choice import with_relays
from stavrolexo.client.online.wording import describe_friend, describe_terms
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.words.wordlists import open_words
from stavrolexo.protocol.net.invite import parse_target


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("address", metavar="CODE", nargs="+", help=texts("cli.join.address"))
    add_relay_argument(parser, texts, "relay.cli.join")
    parser.add_argument("--no-lan", action="store_true", help=texts("relay.cli.no_lan"))
    add_seat_arguments(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    target, name = parse_target(" ".join(args.address)), player_name(args, texts)
    target = with_relays(target, load_settings()[0], named_relays(args))
    if args.tiles is not None:
        choose_tile_set(args.tiles)  # The host's tiles are used, but a mistake is still told.
    words = open_words(args.words) if args.words else None
    options = JoinOptions(name, args.record, words, lan=not args.no_lan)
    check_seat(args, texts)
    joining = Joining(target, options)
    if not args.bot:
        return _show(joining, args)
    try:
        _take_any_offer(joining, texts)
    except BaseException:
        joining.abandon()
        raise
    return let_bot_play(joining.match.result(), args, texts)


def _take_any_offer(joining: Joining, texts: Texts) -> None:
    while not wait_for(joining.proposal, joining.match):
        pass
    if joining.proposal.done():
        _print_proposal(joining.proposal.result(), texts)
        joining.agree()
    while not wait_for(joining.match):
        pass


def _print_proposal(proposal: Proposal, texts: Texts) -> None:
    terms = describe_terms(proposal.terms, texts)
    lines = [texts("cli.join.offer", name=proposal.name, terms=terms)]
    if proposal.recognition.standing in (Standing.NEW_KEY, Standing.BLOCKED):
        lines.append(describe_friend(proposal.recognition, texts))
    if proposal.words_differ:
        lines.append(texts("cli.join.words_differ", words=proposal.terms.words_name))
    print(*lines, sep="\n", flush=True)


def _show(joining: Joining, args: Namespace) -> int:
    from stavrolexo.client.window.launch import open_window
    from stavrolexo.client.window.screens.online.joining import JoiningScene

    return open_window(
        lambda app: JoiningScene(app, joining), args.settings_trouble, lan=not args.no_lan
    )
