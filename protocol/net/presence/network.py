"""The thread that keeps a program in touch with its player's friends."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from stavrolexo.core.clock import now_ms
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.interfaces import own_ips
from stavrolexo.protocol.net.presence.contacts import CONTACTS_MAX, Contact
from stavrolexo.protocol.net.presence.link import Carried
from stavrolexo.protocol.net.presence.links import Links, News
from stavrolexo.protocol.net.presence.messages import Status
from stavrolexo.protocol.net.presence.nearby_search import NearbySearch
from stavrolexo.protocol.net.presence.relay_search import RelaySearch

TICK_S = 0.5
LOOK_AT_ADDRESSES_MS = 5_000
SLEPT_S = 30  # A gap this long between ticks means that the computer was asleep.


@dataclass(frozen=True)
class Plan:
    """Whom to look for, the likeliest first, and where. With no contacts nothing is sent at all."""

    contacts: tuple[Contact, ...] = ()
    doorbell: bytes = b""
    relays: tuple[Address, ...] = ()
    is_nearby: bool = False


class FriendNetwork:
    """Its public methods are safe from any thread. The callbacks come from its own."""

    def __init__(
        self,
        own_key: bytes,
        on_news: Callable[[News], object],
        on_error: Callable[[BaseException], object],
    ) -> None:
        self._links = Links(own_key, on_news)
        self._relays = RelaySearch(self._links)
        self._nearby: NearbySearch | None = None
        self._links.on_lost = self._look_again_for
        self._plan = Plan()
        self._on_error = on_error
        self._stopped = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(self._report)
        self._ticked_s = time.time()
        self._ips, self._ips_at_ms = set(own_ips()), now_ms()
        self._thread = threading.Thread(target=self._run, name="presence", daemon=True)
        self._thread.start()

    @property
    def is_relay_in_trouble(self) -> bool:
        return self._relays.is_in_trouble

    def follow(self, plan: Plan) -> None:
        self._soon(lambda: self._follow(plan if plan.contacts else Plan()))

    def tell(self, key: bytes, status: Status) -> None:
        """The friend hears it now, and again on every new link until it is replaced."""
        self._soon(lambda: self._links.tell(key, status))

    def carry(self, key: bytes, carried: Carried) -> None:
        self._soon(lambda: self._links.carry(key, carried))

    def reach(self, key: bytes) -> None:
        """Look for this friend at once, unless there is a link."""
        self._soon(lambda: None if self._links.best(key) else self._search(key))

    def look_again(self) -> None:
        self._soon(lambda: self._search(None))

    def close(self) -> None:
        self._soon(self._stopped.set)
        self._thread.join(1)

    def _soon(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(action)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._tick()
        await self._stopped.wait()
        self._follow(Plan())
        await asyncio.sleep(0)  # Lets the connections close.

    def _report(self, _loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            self._on_error(error)

    def _follow(self, plan: Plan) -> None:
        before, self._plan, links = self._plan, plan, self._links
        contacts = {each.key: each for each in plan.contacts[:CONTACTS_MAX]}
        gone, added = links.contacts.keys() - contacts, contacts.keys() - links.contacts
        links.contacts, links.doorbell = contacts, plan.doorbell
        # A new link is how the friends who remain learn a new doorbell.
        links.close(lambda key, _: key in gone or plan.doorbell != before.doorbell)
        for key in gone:
            links.give_up_on(key)
        if (plan.relays, plan.doorbell) != (before.relays, before.doorbell):
            self._relays.start_afresh(plan.relays)
        if plan.is_nearby != before.is_nearby:
            self._start_nearby_afresh()
        for key in added if before.contacts else ():
            self._search(key)
        self._relays.tick()

    def _start_nearby_afresh(self) -> None:
        if self._nearby:
            self._nearby.close()
        self._nearby = NearbySearch(self._links) if self._plan.is_nearby else None

    def _search(self, key: bytes | None) -> None:
        if key:
            self._relays.knocks.hurry(key)
        else:
            self._relays.knocks.look_for_all(self._links.contacts)
        if self._nearby:
            self._nearby.call_everyone()
        self._relays.tick()

    def _look_again_for(self, key: bytes, seconds: int) -> None:
        self._relays.knocks.look_again(key, seconds)
        if self._nearby and not seconds:
            self._nearby.call_everyone()

    def _tick(self) -> None:
        self._loop.call_later(TICK_S, self._tick)
        # The wall clock is the one that runs on through sleep, on every system.
        has_slept, self._ticked_s = abs(time.time() - self._ticked_s) > SLEPT_S, time.time()
        if self._has_moved() or has_slept:
            self._relays.start_afresh(self._plan.relays)
            self._start_nearby_afresh()  # On a new port, which would otherwise give us away.
        self._links.tick()
        self._relays.tick()
        if self._nearby:
            self._nearby.tick()

    def _has_moved(self) -> bool:
        if not self._plan.contacts or now_ms() - self._ips_at_ms < LOOK_AT_ADDRESSES_MS:
            return False
        before, self._ips, self._ips_at_ms = self._ips, set(own_ips()), now_ms()
        return before != self._ips
