"""Brings a stored game's transport back."""

import socket
from dataclasses import replace

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address, as_ip
from stavrolexo.protocol.net.link.listener import EVERYWHERE, Listener, listen
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.transport.route import LOOPBACK, Route
from stavrolexo.protocol.net.transport.tcp import TcpTransport
from stavrolexo.protocol.terms import Agreement


def reopen_transport(
    identity: Identity,
    agreement: Agreement,
    route: Route,
    addresses: tuple[Address, ...] = (),
    *,
    uses_relays: bool = True,
) -> TcpTransport:
    """Listen where we last did, and dial the other player there and at any new `addresses`."""
    sockets: list[socket.socket] = []
    # A host that is given a free address of its own computer is being told where to wait.
    if agreement.seat is Seat.HOST and len(addresses) == 1 and _is_literal(addresses[0]):
        sockets = listen_if_possible([addresses[0].host], [addresses[0].port])
    if sockets:
        route = replace(route, bind=addresses[0].host, port=addresses[0].port)
    else:
        route = route.with_addresses(addresses)
        if route.bind == LOOPBACK and not all(each.is_loopback for each in addresses):
            route = replace(route, bind=EVERYWHERE)
        sockets = listen_if_possible([route.bind, EVERYWHERE], [route.port, 0])
    loop = Loop()
    listener = Listener(loop, sockets, identity, agreement.seat)
    route = replace(route, port=route.port or listener.port)  # A port that is taken may come free.
    return loop.ask(
        lambda: TcpTransport(loop, listener, identity, agreement, route, uses_relays=uses_relays)
    )


def listen_if_possible(binds: list[str], ports: list[int]) -> list[socket.socket]:
    """A side that cannot listen can still dial."""
    for bind in binds:
        try:
            return listen(bind, ports)
        except Problem:
            continue
    return []


def _is_literal(address: Address) -> bool:
    """Any other name would keep the caller waiting for a name server."""
    return address.is_loopback or as_ip(address.host) is not None
