"""The links that are up, whichever way they were made, and what each friend has said on them."""

import asyncio
from asyncio import StreamReader, StreamWriter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from stavrolexo.core.clock import now_ms
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.net.presence import handshake
from stavrolexo.protocol.net.presence.contacts import Contact
from stavrolexo.protocol.net.presence.link import BROKEN, Carried, FriendLink, hang_up
from stavrolexo.protocol.net.presence.messages import Here, Rest, Status
from stavrolexo.protocol.net.presence.tasks import start

HANDSHAKE_S = 8
QUIET_MS = 3_000  # A link that has been quiet for less may be about to be needed.
REST_S_MIN = 15 * 60
REST_S_MAX = 6 * 3600
REST_S_EACH = 6 * 60  # For each resting friend, so that together they cost the same however many.


@dataclass(frozen=True)
class Sighting:
    """A friend who has the game open. With no `link` the two are resting, and know no more."""

    link: int = 0  # A new number for each connection.
    is_nearby: bool = False
    doorbell: bytes = b""
    told: bytes = b""  # The doorbell that we gave them.
    features: frozenset[str] = frozenset()
    status: Status = field(default_factory=Status)


@dataclass(frozen=True)
class News:
    """A payload of a game, or how a friend is seen now: None for not at all."""

    key: bytes
    what: Carried | Sighting | None


class Links:
    """It lives on the presence thread's event loop."""

    def __init__(self, own_key: bytes, on_news: Callable[[News], object]) -> None:
        self.own_key = own_key
        self.doorbell = b""
        self.contacts: dict[bytes, Contact] = {}  # The likeliest to be wanted first.
        self.on_lost: Callable[[bytes, int], object] = lambda _key, _look_again_in_s: None
        self._on_news = on_news
        self._links: dict[bytes, dict[FriendLink, Sighting]] = {}  # The oldest first.
        self._resting: set[bytes] = set()
        self._statuses: dict[bytes, Status] = {}
        self._seen: dict[bytes, Sighting] = {}
        self._numbers = count(1)

    def best(self, key: bytes) -> FriendLink | None:
        """The newest of the friend's links, unless another is nearby and it is not."""
        links = [link for link in self._links.get(key, ()) if link.is_open]
        return max(reversed(links), key=lambda link: link.is_nearby, default=None)

    def is_resting(self, key: bytes) -> bool:
        return key in self._resting

    @property
    def relayed(self) -> list[tuple[bytes, FriendLink]]:
        every = ((key, link) for key, links in self._links.items() for link in links)
        return [(key, link) for key, link in every if link.is_open and not link.is_nearby]

    async def meet(
        self,
        reader: StreamReader,
        writer: StreamWriter,
        sought: Sequence[Contact],
        *,
        is_caller: bool,
        is_nearby: bool,
    ) -> asyncio.Task[None] | None:
        """Take over a connection. If one of `sought` is there, return the task that serves it."""
        task = None
        try:
            with suppress(*BROKEN):
                async with asyncio.timeout(HANDSHAKE_S):
                    if is_caller:
                        contact, noise = await handshake.call(reader, writer, self.own_key, sought)
                    else:
                        contact, noise = await handshake.answer(reader, writer, sought)
                    if contact.key not in self.contacts:  # Removed in this very moment.
                        return None
                    link = FriendLink(reader, writer, noise, is_nearby=is_nearby)
                    ours = Here(self.doorbell, tuple(sorted(FEATURES)))
                    theirs = await link.greet(ours)
                if contact.key in self.contacts and ours.doorbell == self.doorbell:
                    task = self._adopt(contact.key, link, theirs)
        finally:
            if not task:
                hang_up(writer)
        return task

    def tell(self, key: bytes, status: Status) -> None:
        self._statuses[key] = status
        if link := self.best(key):
            link.say(status)

    def carry(self, key: bytes, carried: Carried) -> None:
        if link := self.best(key):
            link.carry(carried)

    def give_up_on(self, key: bytes) -> None:
        """A resting friend was looked for, and has gone."""
        self._resting.discard(key)
        self._review(key)

    def close(self, is_unwanted: Callable[[bytes, FriendLink], bool]) -> None:
        for key, links in self._links.items():
            for link in links:
                if is_unwanted(key, link):
                    link.close()

    def forget_resting(self) -> None:
        for key in list(self._resting):
            self.give_up_on(key)

    def keep_relayed(self, count_max: int) -> None:
        """Rest the links beyond that many, but none that is in use."""
        relayed = sorted(self.relayed, key=lambda each: each[1].used_ms)
        idle = [(key, link) for key, link in relayed if self._is_idle(key, link)]
        for key, link in idle[: max(len(relayed) - count_max, 0)]:
            seconds = _within_rest(REST_S_EACH * (len(self._resting) + 1))
            link.say(Rest(seconds))
            self._rest(key, link, seconds * 5 // 4)  # By then they should have looked for us.

    def tick(self) -> None:
        for links in self._links.values():
            for link in links:
                link.tick()

    def _is_idle(self, key: bytes, link: FriendLink) -> bool:
        statuses = (self._statuses.get(key, Status()), self._links[key][link].status)
        return now_ms() - link.used_ms >= QUIET_MS and not any(s.needs_link for s in statuses)

    def _adopt(self, key: bytes, link: FriendLink, here: Here) -> asyncio.Task[None]:
        features = FEATURES.intersection(here.features)
        number = next(self._numbers)
        sighting = Sighting(number, link.is_nearby, here.doorbell, self.doorbell, features)
        self._links.setdefault(key, {})[link] = sighting
        self._resting.discard(key)
        best = self.best(key)
        if self.own_key < key:  # One side chooses among links that crossed.
            self.close(lambda whose, other: whose == key and other is not best)
        self._review(key)
        return start(self._serve(key, link))

    async def _serve(self, key: bytes, link: FriendLink) -> None:
        links = self._links[key]
        try:
            with suppress(*BROKEN):
                async for message in link.messages():
                    if isinstance(message, Status):
                        links[link] = replace(links[link], status=message)
                        self._review(key)
                    elif isinstance(message, Rest):
                        self._rest(key, link, _within_rest(message.seconds))
                    elif link is self.best(key):
                        self._on_news(News(key, message))
        finally:
            link.close()
            del links[link]
            self._review(key)
            if not (links or key in self._resting):
                self.on_lost(key, 0)

    def _rest(self, key: bytes, link: FriendLink, seconds: int) -> None:
        link.close()
        if not self.best(key):
            self._resting.add(key)
            # Our news may have crossed their word.
            self.on_lost(key, 0 if self._statuses.get(key, Status()).needs_link else seconds)

    def _review(self, key: bytes) -> None:
        link, before = self.best(key), self._seen.pop(key, None)
        seen = self._links[key][link] if link else Sighting() if key in self._resting else None
        if seen:
            self._seen[key] = seen
        if link and seen and (not before or before.link != seen.link) and key in self._statuses:
            link.say(self._statuses[key])
        if seen != before:
            self._on_news(News(key, seen))


def _within_rest(seconds: int) -> int:
    return min(max(seconds, REST_S_MIN), REST_S_MAX)
