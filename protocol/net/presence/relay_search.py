"""Finding friends through relays, with few connections however many the friends are.

Each program waits at its own doorbell. When it starts, it knocks at every friend's: those who are
there answer, and the others will knock at ours when they start. So nobody has to keep asking.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from stavrolexo.core.clock import now_ms
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.backoff import Backoff
from stavrolexo.protocol.net.link.relay import Place
from stavrolexo.protocol.net.link.relay_request import CONNECT_MS, JOINED, keep_probing
from stavrolexo.protocol.net.presence import contacts
from stavrolexo.protocol.net.presence.contacts import Contact
from stavrolexo.protocol.net.presence.knocks import Knock, Knocks
from stavrolexo.protocol.net.presence.link import BROKEN, hang_up
from stavrolexo.protocol.net.presence.links import Links
from stavrolexo.protocol.net.presence.tasks import start

CONNECTIONS_MAX = 8
RELAYS_MAX = 3
KNOCKS_AT_ONCE = 2
LINKS_KEPT = 3  # With one relay. Each further relay's doorbell takes the place of one.
PAIR_WAITS = 2
KNOCK_S = 1.5  # And a few round trips.
PROBE_S = 120
TURN_S = 15 * 60  # When many friends lack our doorbell, we wait this long for each.
DOORBELL_PAUSE_MS_MAX = 120_000
PAIR_PAUSE_MS_MAX = 600_000
HEALTHY_WAIT_MS = 5 * 60_000


class Outcome(Enum):
    MET = auto()
    NOBODY = auto()
    STRANGER = auto()  # Or a dead connection that the relay still held for our friend.
    DROPPED = auto()  # Which a relay does to the other callers when it joins one.
    UNREACHABLE = auto()


@dataclass(frozen=True)
class _Wait:
    relay: Address
    place: Place
    friend: bytes | None = None  # At our doorbell, any.


class RelaySearch:
    """It lives on the presence thread's event loop."""

    def __init__(self, links: Links) -> None:
        self.relays: tuple[Address, ...] = ()
        self.knocks = Knocks()
        self._links = links
        self._slots = asyncio.Semaphore(CONNECTIONS_MAX)
        self._works: dict[Address, bool] = {}  # Absent until it is known.
        self._waits: dict[_Wait, asyncio.Task[None]] = {}
        self._knocking: dict[Knock, asyncio.Task[None]] = {}

    @property
    def is_in_trouble(self) -> bool:
        return bool(self.relays) and all(self._works.get(each) is False for each in self.relays)

    def start_afresh(self, relays: Sequence[Address]) -> None:
        self.relays = tuple(relays[:RELAYS_MAX])
        for task in (*self._waits.values(), *self._knocking.values()):
            task.cancel()
        self._works, self._waits, self._knocking = {}, {}, {}
        self._links.close(lambda _, link: not link.is_nearby)
        self._links.forget_resting()
        self.knocks.look_for_all(self._links.contacts)

    def tick(self) -> None:
        self._links.keep_relayed(LINKS_KEPT + 1 - len(self.relays))
        wanted = self._wanted_waits()
        for wait in self._waits.keys() - wanted:
            self._waits.pop(wait).cancel()
        for wait in wanted - self._waits.keys():
            self._waits[wait] = start(self._keep_waiting(wait))
        self._knock_more()

    @property
    def _working(self) -> list[Address]:
        return [relay for relay in self.relays if self._works.get(relay)]

    def _wanted_waits(self) -> set[_Wait]:
        links, today = self._links, contacts.day_of(time.time())
        doorbell = contacts.doorbell_place(links.doorbell, today, is_caller=False)
        unmet = [
            contact
            for key, contact in links.contacts.items()
            if not (contact.knows_our_doorbell or links.best(key) or links.is_resting(key))
        ]
        # The first keeps a place. The others take turns, in an order that both of a pair share.
        turn = int(time.time() // TURN_S)
        unmet[1:] = sorted(unmet[1:], key=lambda each: digest("turn", each.secret, turn))
        pairs = [
            _Wait(relay, contacts.pair_place(links.own_key, contact, today), contact.key)
            for contact in unmet[:PAIR_WAITS]
            for relay in self._working
        ]
        room = CONNECTIONS_MAX - len(self.relays) - len(links.relayed) - KNOCKS_AT_ONCE
        kept = pairs[: min(max(room, 0), PAIR_WAITS)]
        return {*(_Wait(relay, doorbell) for relay in self.relays), *kept}

    async def _keep_waiting(self, wait: _Wait) -> None:
        backoff = Backoff()
        most_ms = PAIR_PAUSE_MS_MAX if wait.friend else DOORBELL_PAUSE_MS_MAX
        while True:
            began_ms = now_ms()
            outcome = await self._try(wait, None, partial(self._note_working, wait.relay))
            is_junk = outcome is Outcome.STRANGER and backoff.failures >= 2
            if (outcome is Outcome.UNREACHABLE or is_junk) and not wait.friend:
                self._works[wait.relay] = False
            elif outcome is Outcome.DROPPED and not wait.friend:
                self._works.pop(wait.relay, None)  # Friends may knock in vain until we are back.
            is_healthy = outcome is Outcome.MET or now_ms() - began_ms >= HEALTHY_WAIT_MS
            if is_healthy:
                backoff.reset()
            pause_s = 0 if is_healthy else backoff.next_pause_ms(most_ms) / 1000
            await asyncio.sleep(max(pause_s, 1) if wait.friend else pause_s)

    def _note_working(self, relay: Address) -> None:
        if not self._works.get(relay):
            self._works[relay] = True
            self.knocks.after_outage(self._links.contacts)
            self._knock_more()

    def _knock_more(self) -> None:
        while self._working and len(self._knocking) < KNOCKS_AT_ONCE:
            if not (knock := self.knocks.take(self._links.contacts, self._is_worth_knocking)):
                return
            self._knocking[knock] = start(self._knock(knock))

    def _is_worth_knocking(self, knock: Knock) -> bool:
        if self._links.best(knock.key) or any(knock.key == each.key for each in self._knocking):
            return False
        if knock.at_doorbell:
            return bool(self._links.contacts[knock.key].doorbell)
        return sum(wait.friend == knock.key for wait in self._waits) < len(self._working)

    async def _knock(self, knock: Knock) -> None:
        outcomes = []
        for wait in self._places_for(knock):
            if not self._links.best(knock.key):
                self.knocks.spend()
                outcomes.append(await self._try(wait, KNOCK_S))
        del self._knocking[knock]
        if {Outcome.STRANGER, Outcome.DROPPED} & set(outcomes) and Outcome.MET not in outcomes:
            self.knocks.try_again(knock)
        elif set(outcomes) == {Outcome.NOBODY} and knock.at_doorbell:
            self._links.give_up_on(knock.key)
        self._knock_more()

    def _places_for(self, knock: Knock) -> list[_Wait]:
        contact = self._links.contacts.get(knock.key)

        def place(contact: Contact, day: int) -> Place:
            if knock.at_doorbell:
                return contacts.doorbell_place(contact.doorbell, day, is_caller=True)
            return contacts.pair_place(self._links.own_key, contact, day)

        days = contacts.days_near(time.time())
        return [
            _Wait(relay, place(contact, day), knock.key)
            for day in days
            for relay in self._working
            if contact
        ]

    async def _try(
        self, wait: _Wait, patience_s: float | None, on_waiting: Callable[[], None] | None = None
    ) -> Outcome:
        """One connection to a relay. If it becomes a link, that keeps its slot until it ends."""
        await self._slots.acquire()
        outcome: Outcome | asyncio.Task[None] = Outcome.UNREACHABLE
        try:
            outcome = await self._connect(wait, patience_s, on_waiting)
        finally:
            if isinstance(outcome, Outcome):
                self._slots.release()
            else:
                outcome.add_done_callback(lambda _: self._slots.release())
        return outcome if isinstance(outcome, Outcome) else Outcome.MET

    async def _connect(
        self, wait: _Wait, patience_s: float | None, on_waiting: Callable[[], None] | None
    ) -> Outcome | asyncio.Task[None]:
        began_ms = now_ms()
        try:
            async with asyncio.timeout(CONNECT_MS / 1000):
                reader, writer = await asyncio.open_connection(
                    wait.relay.host, wait.relay.port, happy_eyeballs_delay=0.25
                )
        except BROKEN:
            return Outcome.UNREACHABLE
        outcome: Outcome | None = Outcome.DROPPED
        try:
            keep_probing(writer.get_extra_info("socket"), PROBE_S)
            writer.write(wait.place.request)
            limit_s = patience_s and patience_s + 4 * (now_ms() - began_ms) / 1000
            outcome = await _await_partner(reader, limit_s, on_waiting)
        finally:
            if outcome:
                hang_up(writer)
        if outcome:
            return outcome
        sought = [each for key, each in self._links.contacts.items() if wait.friend in (None, key)]
        served = await self._links.meet(
            reader, writer, sought, is_caller=wait.place.is_dialler, is_nearby=False
        )
        return served or Outcome.STRANGER


async def _await_partner(
    reader: asyncio.StreamReader, limit_s: float | None, on_waiting: Callable[[], None] | None
) -> Outcome | None:
    """None once the relay has joined us to someone. It counts as working if it lets us wait."""
    loop = asyncio.get_running_loop()
    settled = loop.call_later(0.2, on_waiting or (lambda: None))
    try:
        async with asyncio.timeout(limit_s) as limit:
            answer = await reader.readexactly(len(JOINED))
    except BROKEN:
        has_waited = loop.time() >= settled.when()
        is_dropped = has_waited or limit_s is not None
        outcome = Outcome.DROPPED if is_dropped else Outcome.UNREACHABLE
        return Outcome.NOBODY if limit.expired() else outcome
    finally:
        settled.cancel()
    return None if answer == JOINED else Outcome.UNREACHABLE
