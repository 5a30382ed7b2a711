"""The conversation with a UPnP Internet Gateway Device."""

import asyncio
import contextlib
import secrets
import socket
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlsplit

from async_upnp_client.aiohttp import AiohttpRequester
from async_upnp_client.client import UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.exceptions import UpnpActionError
from async_upnp_client.search import async_search
from async_upnp_client.utils import CaseInsensitiveDict

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.addresses import Address, as_ip
from stavrolexo.protocol.net.interfaces import own_ips
from stavrolexo.protocol.net.trouble import RouterTrouble

# Later gateways answer for the first version too.
GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
SEARCH_S = 2
SEARCHES = 2
GATEWAYS_MAX = 4
LEASE_S = 3600  # So that a crash leaves the port open for an hour at most.
RENEW_S = 1200
PORTS_TRIED = 4
PORT_TAKEN = 718
ONLY_PERMANENT_LEASES = 725
_PORT_TROUBLE = (PORT_TAKEN, 729)  # The second: it is in use for something other than UPnP.
_LEASE_TROUBLE = (ONLY_PERMANENT_LEASES, 402, 501)  # Some say only "invalid" or "failed".

# The library lets all sorts of errors out when a device's XML is not what the standard says.
_FAILURE = Exception


async def hold_port_open(
    port: int, search_at: Address | None, on_open: Callable[[Address], None], closing: Future[None]
) -> None:
    """Raise Problem if no router will open it. Otherwise return once `closing` is done."""
    mapping, outside = await _open(port, search_at, closing)
    on_open(outside)
    closed = asyncio.wrap_future(closing)
    while not (await asyncio.wait([closed], timeout=RENEW_S))[0]:
        with contextlib.suppress(_FAILURE):
            await mapping.add()
    with contextlib.suppress(_FAILURE):
        await mapping.remove()


class _Mapping:
    """Calls the actions itself: the library's profile cannot say "from any remote host"."""

    def __init__(self, service: UpnpService, inside: Address) -> None:
        self.outside_port = inside.port
        self._service = service
        self._inside = inside
        self._lease_s = LEASE_S

    async def add_somehow(self) -> None:
        for _ in range(PORTS_TRIED + 1):
            try:
                await self.add()
                return
            except UpnpActionError as error:
                code = error.error_code
            if code in _PORT_TROUBLE:
                self.outside_port = 20_000 + secrets.randbelow(10_000)
            elif self._lease_s and code in _LEASE_TROUBLE:
                self._lease_s = 0
            else:
                break
        raise Problem(RouterTrouble.REFUSED, port=self._inside.port)

    async def add(self) -> None:
        await self._call(
            "AddPortMapping",
            NewInternalPort=self._inside.port,
            NewInternalClient=self._inside.host,
            NewEnabled=True,
            NewPortMappingDescription="Stavrolexo",
            NewLeaseDuration=self._lease_s,
        )

    async def remove(self) -> None:
        await self._call("DeletePortMapping")

    async def _call(self, action: str, **more: Any) -> Mapping[str, Any]:
        return await self._service.action(action).async_call(
            NewRemoteHost="", NewExternalPort=self.outside_port, NewProtocol="TCP", **more
        )


async def _open(
    port: int, search_at: Address | None, closing: Future[None]
) -> tuple[_Mapping, Address]:
    problem = Problem(RouterTrouble.NONE, port=port)
    for _ in range(SEARCHES):
        locations = await _find_gateways(search_at)
        if closing.done():
            break
        for location in locations:
            try:
                return await _open_on(location, port)
            except Problem as refusal:
                problem = refusal
            except _FAILURE:
                if problem.reason is RouterTrouble.NONE:
                    problem = Problem(RouterTrouble.BROKEN, port=port)
        if locations:
            break
    raise problem


async def _find_gateways(search_at: Address | None) -> list[str]:
    locations: dict[str, None] = {}

    async def note(headers: CaseInsensitiveDict) -> None:
        location = str(headers.get("location", ""))
        # Whoever answers may describe only itself, not send us to some other machine.
        with contextlib.suppress(ValueError):
            if urlsplit(location).hostname == headers.get("_host"):
                locations[location] = None

    if search_at:
        searches = [async_search(note, SEARCH_S, GATEWAY, target=(search_at.host, search_at.port))]
    else:
        ips = [ip for ip in own_ips() if ip.version == 4 and not ip.is_loopback]
        searches = [async_search(note, SEARCH_S, GATEWAY, source=(str(ip), 0)) for ip in ips]
    await asyncio.gather(*searches, return_exceptions=True)  # An interface may be down.
    return list(locations)[:GATEWAYS_MAX]


async def _open_on(location: str, port: int) -> tuple[_Mapping, Address]:
    factory = UpnpFactory(AiohttpRequester(timeout=4), non_strict=True)
    device = await factory.async_create_device(location)
    services = [each for each in device.all_services if each.has_action("AddPortMapping")]
    if not services:
        raise Problem(RouterTrouble.REFUSED, port=port)
    # A DSL router lists both an IP and a PPP connection, and only one of them is up.
    problem = Problem(RouterTrouble.OFFLINE)
    for service in services:
        said = await _ask(service, "GetExternalIPAddress", "NewExternalIPAddress")
        outside = as_ip(said or "")
        if isinstance(outside, IPv4Address) and outside.is_global:
            mapping = _Mapping(service, Address(_own_address_facing(location), port))
            await mapping.add_somehow()
            return mapping, Address(str(outside), mapping.outside_port)
        if await _is_shared(service, said):
            problem = Problem(RouterTrouble.SHARED_ADDRESS, address=said)
    raise problem


async def _is_shared(service: UpnpService, outside: str | None) -> bool:
    """miniupnpd gives an empty address both in place of a private one and when it has none."""
    if outside == "":
        return await _ask(service, "GetStatusInfo", "NewConnectionStatus") in ("Connected", None)
    ip = as_ip(outside or "")
    return isinstance(ip, IPv4Address) and not ip.is_unspecified


async def _ask(service: UpnpService, action: str, field: str) -> str | None:
    """None if the router will not say."""
    if not service.has_action(action):
        return None
    try:
        answer = await service.action(action).async_call()
    except UpnpActionError:
        return None
    return str(answer.get(field) or "").strip()


def _own_address_facing(location: str) -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((urlsplit(location).hostname, 1900))  # Picks a route, and sends nothing.
        return str(probe.getsockname()[0])
