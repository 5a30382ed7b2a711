"""The player's presence among their friends, for as long as the window is open."""

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue

from filelock import FileLock

from stavrolexo.client.match.match import Match
from stavrolexo.client.online.friends import Friend
from stavrolexo.client.online.presence.courier import Courier
from stavrolexo.client.online.presence.happenings import Happening
from stavrolexo.client.online.presence.roster import Roster
from stavrolexo.client.online.relay_choice import allowed_relays
from stavrolexo.client.storage.home import home
from stavrolexo.client.storage.log_file import unexpected
from stavrolexo.client.storage.settings import Settings
from stavrolexo.core.faces import face_for
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.net.presence.link import Carried
from stavrolexo.protocol.net.presence.links import News, Sighting
from stavrolexo.protocol.net.presence.messages import Invitation, Status
from stavrolexo.protocol.net.presence.network import FriendNetwork, Plan

STEP_S = 0.5
CLOSE_S = 10
NO_LAN_VARIABLE = "STAVROLEXO_NO_LAN"


class NoPresence(Reason):
    OTHER_WINDOW = "friends.other_window"
    NO_RELAY = "friends.relay_trouble"


@dataclass(frozen=True)
class FriendNow:
    friend: Friend
    is_there: bool = False
    is_nearby: bool = False
    is_linked: bool = False  # Or else they were there when last heard from.
    invitation: Invitation | None = None  # Theirs to us, until we answer it.
    declined: int = 0  # The number of ours that they turned down.
    is_inviting: bool = False  # Also once we have answered.


@dataclass(frozen=True)
class Circle:
    """Everything that the window shows of the player's friends."""

    friends: tuple[FriendNow, ...] = ()  # The latest played first.
    problem: Problem | None = None
    is_loaded: bool = False

    def find(self, key: bytes) -> FriendNow | None:
        return next((each for each in self.friends if each.friend.key == key), None)


class Presence:
    """No call here blocks, except `close`. `on_change` comes from its own thread.

    Nothing is sent, and no port is opened, while the player is hidden or has no friends.
    """

    def __init__(
        self, settings: Settings, on_change: Callable[[], object], *, lan: bool = True
    ) -> None:
        self.circle = Circle()
        self.happenings: SimpleQueue[Happening] = SimpleQueue()
        self._settings = settings
        self._on_change = on_change
        self._lan = lan and not os.environ.get(NO_LAN_VARIABLE)
        self._roster = Roster()
        self._lock = FileLock(home() / "presence.lock")
        self._parts: tuple[FriendNetwork, Courier] | None = None
        self._plan = Plan()
        self._failure: Problem | None = None
        self._seen: dict[bytes, Sighting] = {}
        self._told: dict[bytes, Status] = {}
        self._invitations: dict[bytes, Invitation] = {}
        self._answered: dict[bytes, int] = {}
        self._declined: dict[bytes, int] = {}
        self._on_screen: tuple[Match, ...] = ()
        self._orders: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name="friends", daemon=True)
        self._thread.start()

    def configure(self, settings: Settings) -> None:
        self._orders.put(partial(setattr, self, "_settings", settings))

    def show(self, matches: Iterable[Match]) -> None:
        """These are the games with friends that the player has open."""
        self._orders.put(partial(setattr, self, "_on_screen", tuple(matches)))

    def invite(self, key: bytes, invitation: Invitation) -> None:
        self._orders.put(partial(self._invitations.__setitem__, key, invitation))
        self.look_for(key)

    def withdraw(self, key: bytes) -> None:
        self._orders.put(partial(self._invitations.pop, key, None))

    def answer(self, key: bytes, invitation: Invitation, *, accepts: bool) -> None:
        self._orders.put(partial(self._answered.__setitem__, key, invitation.number))
        if not accepts:
            self._orders.put(partial(self._declined.__setitem__, key, invitation.number))

    def look_for(self, key: bytes) -> None:
        self._orders.put(lambda: self._parts[0].reach(key) if self._parts else None)

    def look_again(self) -> None:
        self._orders.put(lambda: self._parts[0].look_again() if self._parts else None)

    def wake(self) -> None:
        """Catch up now with what has changed, such as the friends file."""
        self._orders.put(lambda: None)

    def close(self) -> None:
        self._is_closing = True
        self.wake()
        self._thread.join(CLOSE_S)

    def _run(self) -> None:
        try:
            while not self._is_closing:
                self._step()
                with suppress(Empty):
                    self._orders.get(timeout=STEP_S)()
                    for _ in range(self._orders.qsize()):
                        self._orders.get()()
        except Exception as error:  # The page must not go on showing friends as they last were.
            self._fail(error)
            self._seen.clear()
            self._publish()
        finally:
            self._stop()

    def _step(self) -> None:
        self._roster.refresh()
        is_wanted = bool(self._roster.contacts) and not self._settings.hidden
        if not is_wanted:
            self._stop()
        elif self._parts or self._start():
            assert self._parts
            self._keep_in_touch(*self._parts)
        self._publish()

    def _start(self) -> bool:
        """Of two windows with one key, friends could not tell which to invite."""
        try:
            self._lock.acquire(blocking=False)
        except OSError:
            return False

        def hear(news: News) -> None:
            self._orders.put(partial(self._hear, network, news))

        network = FriendNetwork(self._roster.own_key, hear, self._fail)
        self._parts = network, Courier(network, self.wake, self._tell)
        return True

    def _stop(self) -> None:
        if parts := self._parts:
            self._parts, self._plan, self._seen, self._told = None, Plan(), {}, {}
            parts[0].close()
            parts[1].close()
            self._lock.release()

    def _keep_in_touch(self, network: FriendNetwork, courier: Courier) -> None:
        roster = self._roster
        plan = Plan(roster.contacts, roster.doorbell, allowed_relays(self._settings), self._lan)
        if plan != self._plan:
            self._plan = plan
            network.follow(plan)
        courier.prepare(self._seen, self._on_screen)
        face = face_for(self._settings.name, self._settings.face).value
        for key in self._seen.keys() | self._told.keys():
            games = courier.states(key, self._seen.get(key, Sighting()))
            status = Status(self._invitations.get(key), self._declined.get(key, 0), games, face)
            if status != self._told.get(key):
                self._told[key] = status
                network.tell(key, status)
        courier.follow(self._seen)

    def _hear(self, network: FriendNetwork, news: News) -> None:
        if not (self._parts and self._parts[0] is network):
            return
        if isinstance(news.what, Carried):
            self._parts[1].receive(news.key, news.what)
            return
        self._seen.pop(news.key, None)
        if seen := news.what:
            self._seen[news.key] = seen
            if seen.link:
                self._roster.note_doorbells(news.key, seen.doorbell, seen.told)
                self._roster.note_face(news.key, seen.status.face)
        self._step()  # A game must hear that its stream is up before what comes on it.

    def _tell(self, happening: Happening) -> None:
        self.happenings.put(happening)
        self._on_change()

    def _fail(self, error: BaseException) -> None:
        self._failure = unexpected(error)

    def _publish(self) -> None:
        circle = Circle(tuple(map(self._now, self._roster.friends)), self._problem(), True)
        if circle != self.circle:
            self.circle = circle
            self._on_change()

    def _now(self, friend: Friend) -> FriendNow:
        if friend.is_blocked or not (seen := self._seen.get(friend.key)):
            return FriendNow(friend)
        theirs, declined, key = seen.status.invitation, seen.status.declined, friend.key
        is_answered = theirs and theirs.number == self._answered.get(key)
        # When each invites the other, only one is asked, so that they end up in the same game.
        has_crossed = key in self._invitations and self._roster.own_key < key
        asks = None if is_answered or has_crossed else theirs
        return FriendNow(
            friend, True, seen.is_nearby, bool(seen.link), asks, declined, bool(theirs)
        )

    def _problem(self) -> Problem | None:
        if problem := self._failure or self._roster.problem:
            return problem
        if self._parts:
            return _NO_RELAY if self._parts[0].is_relay_in_trouble else None
        return _OTHER_WINDOW if self._roster.contacts and not self._settings.hidden else None


# Made once, so that an unchanged circle compares equal.
_NO_RELAY, _OTHER_WINDOW = Problem(NoPresence.NO_RELAY), Problem(NoPresence.OTHER_WINDOW)
