"""This computer's own addresses."""

from collections.abc import Iterator
from ipaddress import ip_address

import ifaddr

from stavrolexo.protocol.net.addresses import ADDRESSES_MAX, Address, Ip

# Adapters that lead only to containers and virtual machines on this computer.
_INNER_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v")


def own_ips() -> list[Ip]:
    """Every address of every interface, the likeliest to reach a friend first."""
    ranked = sorted(_adapter_ips(), key=lambda found: _rank(*found))
    return list(dict.fromkeys(ip for _, ip in ranked))


def reachable_at(listening: tuple[Address, ...]) -> tuple[Address, ...]:
    """The addresses to give a friend for these listening sockets."""
    found: list[Address] = []
    for bound in listening:
        ip = ip_address(bound.host)
        ips = [own for own in own_ips() if own.version == ip.version] if ip.is_unspecified else [ip]
        # Temporary IPv6 addresses pile up, and a link-local one means nothing without its scope.
        usable = [own for own in ips if own.version == 4 or not own.is_link_local or own == ip]
        found += [Address(str(own), bound.port) for own in usable[: ADDRESSES_MAX // 2]]
    outward = tuple(address for address in found if not address.is_loopback)
    return (outward or tuple(found[:1]) or listening)[:ADDRESSES_MAX]


def _adapter_ips() -> Iterator[tuple[str, Ip]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return
    for adapter in adapters:
        for each in adapter.ips:
            yield adapter.nice_name, ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])


def _rank(adapter: str, ip: Ip) -> tuple[bool, ...]:
    is_inner = adapter.lower().startswith(_INNER_ADAPTERS)
    return ip.is_loopback, ip.is_link_local, is_inner, not str(ip).startswith("192.168.")
