"""Network addresses as people write them."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_line
from stavrolexo.protocol.net.trouble import BadAddress

DEFAULT_PORT = 17827
PORT_MAX = 65_535
ADDRESSES_MAX = 8  # For one player: in an invite, an announcement or a stored route.
TEXT_LENGTH_MAX = 300

Ip = IPv4Address | IPv6Address


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        ip = as_ip(self.host)
        return ip.is_loopback if ip else self.host.lower() == "localhost"


def as_ip(host: str) -> Ip | None:
    """The IP address that `host` spells, or None if it is a name."""
    try:
        return ip_address(host)
    except ValueError:
        return None


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """Read `host`, `host:port`, `[v6]:port` or a bare IPv6 address."""
    text = text.strip()
    if not text:
        raise Problem(BadAddress.EMPTY)
    host, port = _split(text)
    if len(text) > TEXT_LENGTH_MAX or not _is_host(host):
        raise Problem(BadAddress.SYNTAX, found=clean_line(text, 60))
    if port is None:
        return Address(host, default_port)
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 1 <= int(port) <= PORT_MAX):
        raise Problem(BadAddress.PORT, found=clean_line(port, 20))
    return Address(host, int(port))


def _split(text: str) -> tuple[str, str | None]:
    if bracketed := re.fullmatch(r"\[([^\]]*)\](?::(.*))?", text):
        return bracketed[1], bracketed[2]
    if text.count(":") == 1 and "/" not in text:
        host, port = text.split(":")
        return host, port
    return text, None


def _is_host(host: str) -> bool:
    if as_ip(host):
        return bool(re.fullmatch(r"[\w.:%-]+", host, re.ASCII))  # A scope could be anything.
    # The system would read a mistyped 192.168.1 as 192.168.0.1, and dial a stranger.
    if not re.fullmatch(r"[\w.-]+", host) or re.fullmatch(r"[\d.]+", host):
        return False
    try:
        return bool(host.encode("idna"))
    except UnicodeError:
        return False
