"""Finding friends on the local network. The announcement says only that some player is here."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_interface

import ifaddr

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.addresses import Address, as_ip
from stavrolexo.protocol.net.discovery.mdns import Announcer, Browser
from stavrolexo.protocol.net.interfaces import own_ips
from stavrolexo.protocol.net.link.listener import EVERYWHERE, STRANGERS_MAX, listen
from stavrolexo.protocol.net.presence.contacts import Contact
from stavrolexo.protocol.net.presence.link import BROKEN, hang_up
from stavrolexo.protocol.net.presence.links import Links
from stavrolexo.protocol.net.presence.tasks import start

KIND = "_stavrolexo-f._tcp.local."
CONNECT_S = 2
CALLS_AT_ONCE = 8
PAUSE_MS_MIN = 2_000
PAUSE_MS_MAX = 10 * 60_000


class NearbySearch:
    """Calls every program that announces itself. It lives on the presence thread's event loop."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self._calls: dict[str, asyncio.Task[None]] = {}
        self._pauses: dict[
            str, tuple[int, int]
        ] = {}  # When to call again, and the pause till then.
        self._strangers: list[asyncio.StreamWriter] = []
        self._listening: tuple[Address, ...] = ()
        self._servers: list[asyncio.Task[None]] = []
        self._announcer: Announcer | None = None
        with suppress(Problem):  # A side that cannot listen can still call.
            self._listen()
        self._browser = Browser(KIND)

    def call_everyone(self) -> None:
        self._pauses.clear()

    def tick(self) -> None:
        services = self._browser.services
        self._calls = {label: task for label, task in self._calls.items() if not task.done()}
        self._pauses = {label: each for label, each in self._pauses.items() if label in services}
        for label, service in services.items():
            due_ms, pause_ms = self._pauses.get(label, (0, PAUSE_MS_MIN // 2))
            if label not in self._calls and due_ms <= now_ms() and len(self._calls) < CALLS_AT_ONCE:
                pause_ms = min(2 * pause_ms, PAUSE_MS_MAX)
                self._pauses[label] = now_ms() + pause_ms, pause_ms
                self._calls[label] = start(self._call(service.addresses))

    def close(self) -> None:
        self._browser.close()
        if self._announcer:
            self._announcer.close()
        for task in (*self._servers, *self._calls.values()):
            task.cancel()
        for writer in self._strangers:
            hang_up(writer)
        self._links.close(lambda _, link: link.is_nearby)

    def _listen(self) -> None:
        async def serve(sock: socket.socket) -> None:
            server = await asyncio.start_server(self._answer, sock=sock)
            try:
                await asyncio.Event().wait()
            finally:
                server.close()

        sockets = listen(EVERYWHERE, [0])
        self._listening = tuple(Address(*sock.getsockname()[:2]) for sock in sockets)
        self._servers = [start(serve(sock)) for sock in sockets]
        self._announcer = Announcer(KIND, None, self._listening, {})

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        peer = writer.get_extra_info("peername")
        if not (peer and is_nearby(peer[0])):
            hang_up(writer)
            return
        self._strangers.append(writer)
        for oldest in self._strangers[:-STRANGERS_MAX]:  # Idle ones must not lock a friend out.
            hang_up(oldest)
        friends = list(self._links.contacts.values())
        try:
            with suppress(asyncio.CancelledError):  # asyncio would complain of it, at our exit.
                await self._links.meet(reader, writer, friends, is_caller=False, is_nearby=True)
        finally:
            self._strangers.remove(writer)

    async def _call(self, addresses: tuple[Address, ...]) -> None:
        ours = {Address(str(ip), each.port) for ip in own_ips() for each in self._listening}
        if ours.intersection(addresses):
            return
        for address in addresses:
            if not (self._sought() and is_nearby(address.host)):
                continue
            with suppress(*BROKEN):
                async with asyncio.timeout(CONNECT_S):
                    reader, writer = await asyncio.open_connection(address.host, address.port)
                await self._links.meet(
                    reader, writer, self._sought(), is_caller=True, is_nearby=True
                )
                return

    def _sought(self) -> list[Contact]:
        links = ((each, self._links.best(key)) for key, each in self._links.contacts.items())
        return [contact for contact, link in links if not (link and link.is_nearby)]


def is_nearby(host: str) -> bool:
    """Whether it is on one of our own networks. Anyone can announce an address that is not."""
    if not (ip := as_ip(host.partition("%")[0])):
        return False
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            own = each.ip if isinstance(each.ip, str) else each.ip[0]
            if ip in ip_interface(f"{own}/{each.network_prefix}").network:
                return True
    return False
