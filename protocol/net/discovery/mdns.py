"""Announcing and browsing DNS-SD services with zeroconf, off the caller's thread."""

import contextlib
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from stavrolexo.core.clock import now_ms
from stavrolexo.protocol.net.addresses import ADDRESSES_MAX, Address, as_ip
from stavrolexo.protocol.net.interfaces import own_ips, reachable_at

if TYPE_CHECKING:
    from zeroconf import Zeroconf

SERVICES_MAX = 256
LOOK_AGAIN_S = 0.25
CHECK_ADDRESSES_MS = 2_000  # Listing them is slow, above all on Windows.
RESTART_BROWSING_S = 20  # zeroconf soon asks only once in minutes, and multicast gets lost.


@dataclass(frozen=True)
class Service:
    addresses: tuple[Address, ...]
    text: Mapping[bytes, bytes | None] = field(default_factory=dict)


class _Responder:
    """Keeps zeroconf going, and starts it anew whenever our addresses change.

    With no usable interface it does nothing, and waits for one.
    """

    def __init__(self, listening: tuple[Address, ...]) -> None:
        self.started = threading.Event()  # The library, slow to import, is at work.
        self._listening = listening
        self._stopped = threading.Event()
        threading.Thread(target=self._run, name="mdns", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()

    def _serve(self, instances: "list[Zeroconf]", carry_on: Callable[[float], bool]) -> None:
        raise NotImplementedError

    def _run(self) -> None:
        from zeroconf import Error

        self.started.set()
        while not self._stopped.is_set():
            with contextlib.suppress(OSError, RuntimeError, Error):
                self._serve_these_addresses()
                continue
            self._stopped.wait(3)

    def _serve_these_addresses(self) -> None:
        ips, check_at_ms = own_ips(), 0

        def carry_on(wait_s: float) -> bool:
            nonlocal check_at_ms
            if self._stopped.wait(wait_s):
                return False
            if now_ms() < check_at_ms:
                return True
            check_at_ms = now_ms() + CHECK_ADDRESSES_MS
            return own_ips() == ips

        with contextlib.ExitStack() as stack:
            instances = [stack.enter_context(each) for each in self._open()]
            if not instances:
                raise OSError("no interface takes multicast")
            self._serve(instances, carry_on)

    def _open(self) -> "Iterator[Zeroconf]":
        """One for each IP version: on one socket for both, macOS silently gives no IPv4."""
        from zeroconf import IPVersion, Zeroconf

        bound = [each.host for each in self._listening if not _is_anywhere(each)]
        if bound:  # Say nothing on networks where we do not listen.
            yield Zeroconf(interfaces=[host for host in bound if ":" not in host] or bound)
            return
        for version in (IPVersion.V4Only, IPVersion.V6Only):
            with contextlib.suppress(OSError, RuntimeError):  # This computer lacks that version.
                yield Zeroconf(ip_version=version)


class Announcer(_Responder):
    def __init__(
        self, kind: str, label: str | None, listening: tuple[Address, ...], text: Mapping[str, str]
    ) -> None:
        """With no `label`, each network gets a new one, so nobody can follow us between them."""
        self._kind = kind
        self._label = label
        self.text = text  # It may be replaced.
        super().__init__(listening)

    def _serve(self, instances: "list[Zeroconf]", carry_on: Callable[[float], bool]) -> None:
        from zeroconf import ServiceInfo

        label = self._label or secrets.token_hex(6)
        text = self.text
        describe = partial(
            ServiceInfo,
            self._kind,
            f"{label}.{self._kind}",
            port=self._listening[0].port,
            properties=dict(text),
            server=f"stavrolexo-{label}.local.",
            parsed_addresses=[each.host for each in reachable_at(self._listening)],
        )
        # The label is random, so the second or so of probing for a clash would be wasted.
        for zeroconf in instances:
            zeroconf.register_service(describe(), cooperating_responders=True)
        while carry_on(2) and self.text is text:
            pass


class Browser(_Responder):
    """`services` maps labels to what is announced, dead or alive. It is replaced, not changed."""

    def __init__(self, kind: str, listening: tuple[Address, ...] = ()) -> None:
        self.services: Mapping[str, Service] = {}
        self._kind = kind
        self._names: dict[str, bool] = {}  # Whether its details have been asked for.
        self._questions: list[Future[bool]] = []
        super().__init__(listening)

    def _serve(self, instances: "list[Zeroconf]", carry_on: Callable[[float], bool]) -> None:
        from zeroconf import DNSQuestionType, ServiceBrowser

        while True:
            # A unicast answer may reach another of the programs that share port 5353, and a
            # multicast one is held back for a second if it was just given. So ask for both.
            browsers = [
                ServiceBrowser(zeroconf, self._kind, handlers=[self._note], question_type=way)
                for zeroconf in instances
                for way in (DNSQuestionType.QU, DNSQuestionType.QM)
            ]
            try:
                for _ in range(int(RESTART_BROWSING_S / LOOK_AGAIN_S)):
                    if not carry_on(LOOK_AGAIN_S):
                        return
                    found = ((name, self._read(instances, name)) for name in list(self._names))
                    self.services = {name.split(".")[0]: each for name, each in found if each}
            finally:
                # A question still open when zeroconf closes makes asyncio complain on the terminal.
                while self._questions:
                    self._questions.pop().cancel()
                for browser in browsers:
                    browser.cancel()

    def _note(self, name: str, state_change: object, **_: object) -> None:
        from zeroconf import ServiceStateChange

        self._names.pop(name, None)
        if state_change is not ServiceStateChange.Removed:
            self._names[name] = False
        for oldest in list(self._names)[:-SERVICES_MAX]:
            self._names.pop(oldest, None)

    def _read(self, instances: "list[Zeroconf]", name: str) -> Service | None:
        import asyncio

        from zeroconf import BadTypeInNameException, DNSQuestionType, ServiceInfo

        try:
            info = ServiceInfo(self._kind, name)
        except BadTypeInNameException:
            return None
        if any(info.load_from_cache(zeroconf) for zeroconf in instances) and info.port:
            hosts = info.parsed_scoped_addresses()[:ADDRESSES_MAX]
            return Service(tuple(Address(host, info.port) for host in hosts), info.properties)
        if self._names.get(name) is False:
            self._names[name] = True
            for zeroconf in instances:
                assert zeroconf.loop
                asking = ServiceInfo(self._kind, name).async_request(
                    zeroconf, 3000, DNSQuestionType.QM
                )
                self._questions.append(asyncio.run_coroutine_threadsafe(asking, zeroconf.loop))
        # Address records lapse after two minutes, long before the service does.
        return self.services.get(name.split(".")[0])


def _is_anywhere(address: Address) -> bool:
    ip = as_ip(address.host)
    return ip is not None and ip.is_unspecified
