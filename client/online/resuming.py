"""Carrying on a stored game."""

from pathlib import Path

from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.match.match import Match
from stavrolexo.client.match.practice import resume_practice
from stavrolexo.client.match.starting import (
    SavedGame,
    closed_on_failure,
    identity_of,
    open_saved,
    resume_match,
)
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.net.addresses import DEFAULT_PORT, Address
from stavrolexo.protocol.net.invite import parse_target
from stavrolexo.protocol.net.messages import series_id_of
from stavrolexo.protocol.net.transport.reopen import reopen_transport
from stavrolexo.protocol.net.transport.route import Route, read_route
from stavrolexo.protocol.net.transport.tcp import TcpTransport


class CannotResume(Reason):
    OTHER_PLAYER = "resume.other_player"
    PRACTICE_ADDRESS = "resume.practice_address"


def resume_game(record: Path | None, address: str | None = None) -> Match:
    """Reopen a game, or with None the latest unfinished one. It reconnects by itself.

    `address` is where the other player is now, or their invite.
    """
    saved = open_saved(record)
    with closed_on_failure(saved):
        return _resume(saved, address)


def tcp_transport_of(match: Match) -> TcpTransport | None:
    return match.transport if isinstance(match.transport, TcpTransport) else None


def redirect(transport: TcpTransport, address: str) -> None:
    """Look for the other player of a running game at a new address too."""
    transport.redirect(_addresses(address, read_route(transport.route, b""), transport.peer.key))


def _resume(saved: SavedGame, address: str | None) -> Match:
    if saved.kind is GameKind.PRACTICE:
        if address is not None:
            raise Problem(CannotResume.PRACTICE_ADDRESS)
        return resume_practice(saved)
    agreement = saved.agreement
    route = read_route(saved.route, series_id_of(agreement))
    their_key = agreement.keys[agreement.seat.other]
    addresses = () if address is None else _addresses(address, route, their_key)
    return resume_match(saved, reopen_transport(identity_of(saved), agreement, route, addresses))


def _addresses(text: str, route: Route, their_key: bytes) -> tuple[Address, ...]:
    """A player who moves keeps their port, so an address without one means the old one."""
    target = parse_target(text, route.addresses[0].port if route.addresses else DEFAULT_PORT)
    if not target.admits(their_key):
        raise Problem(CannotResume.OTHER_PLAYER)
    return target.addresses
