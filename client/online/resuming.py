"""Carrying on a stored game."""

from pathlib import Path

from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.games.local_file import is_local_game
from stavrolexo.client.match.match import Match
from stavrolexo.client.match.practice import resume_local, resume_practice
from stavrolexo.client.match.starting import (
    SavedGame,
    closed_on_failure,
    identity_of,
    latest_game,
    open_saved,
    resume_match,
)
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.net.addresses import DEFAULT_PORT, Address
from stavrolexo.protocol.net.invite import Target, parse_target
from stavrolexo.protocol.net.messages import series_id_of
from stavrolexo.protocol.net.transport.reopen import reopen_transport
from stavrolexo.protocol.net.transport.route import Route, read_route
from stavrolexo.protocol.net.transport.tcp import TcpTransport


class CannotResume(Reason):
    OTHER_PLAYER = "resume.other_player"
    CODE = "resume.code"
    PRACTICE_ADDRESS = "resume.practice_address"


def resume_game(
    record: Path | None,
    address: str | None = None,
    *,
    relays: tuple[Address, ...] = (),
    uses_relays: bool = True,
) -> Match:
    """Reopen a game, or with None the latest unfinished one. It reconnects by itself.

    `address` is where the other player is now, or their invite. `relays` join those that the game
    was made with. Without `uses_relays`, none of them is contacted.
    """
    record = record or latest_game()
    if is_local_game(record):
        _refuse_address(address)
        return resume_local(record)
    saved = open_saved(record)
    with closed_on_failure(saved):
        if saved.kind is GameKind.PRACTICE:
            _refuse_address(address)
            return resume_practice(saved)
        return resume_match(saved, _reopen(saved, address, relays, uses_relays))


def tcp_transport_of(match: Match) -> TcpTransport | None:
    return match.transport if isinstance(match.transport, TcpTransport) else None


def path_label(match: Match, texts: Texts) -> str:
    """Which way the moves travel now, or that the friend is not looking, or nothing while apart."""
    transport = tcp_transport_of(match)
    if not (transport and match.snapshot.is_connected):
        return ""
    paths = match.paths
    if paths.is_on_spare and paths.is_friend_elsewhere:
        return texts("friends.elsewhere")
    is_relayed = paths.is_spare_relayed if paths.is_on_spare else transport.is_relayed
    return texts("relay.path_relayed" if is_relayed else "relay.path_direct")


def redirect(transport: TcpTransport, address: str, *, uses_relays: bool = True) -> None:
    """Look for the other player of a running game at a new address, or invite's relays, too."""
    target = _target(address, read_route(transport.route, b""), transport.peer.key)
    transport.redirect(target.addresses, target.relays if uses_relays else ())


def _refuse_address(address: str | None) -> None:
    if address is not None:
        raise Problem(CannotResume.PRACTICE_ADDRESS)


def _reopen(
    saved: SavedGame, address: str | None, relays: tuple[Address, ...], uses_relays: bool
) -> TcpTransport:
    agreement = saved.agreement
    route = read_route(saved.route, series_id_of(agreement))
    their_key = agreement.keys[agreement.seat.other]
    target = Target(()) if address is None else _target(address, route, their_key)
    route = route.with_relays([*relays, *target.relays])
    return reopen_transport(
        identity_of(saved), agreement, route, target.addresses, uses_relays=uses_relays
    )


def _target(text: str, route: Route, their_key: bytes) -> Target:
    """A player who moves keeps their port, so an address without one means the old one."""
    target = parse_target(text, route.addresses[0].port if route.addresses else DEFAULT_PORT)
    if target.code:
        raise Problem(CannotResume.CODE)
    if not target.admits(their_key):
        raise Problem(CannotResume.OTHER_PLAYER)
    return target
