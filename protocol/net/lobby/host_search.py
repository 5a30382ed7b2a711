"""A guest looks for its host by every path at once: addresses, the local network and relays."""

from collections.abc import Callable
from functools import partial

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.discovery.announcement import KIND, is_for_code
from stavrolexo.protocol.net.discovery.mdns import Browser
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.link.connection import Connection, Owner
from stavrolexo.protocol.net.link.dialler import Dialler, most_telling
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.link.relay import Place, RelayWait
from stavrolexo.protocol.net.trouble import LinkTrouble

HEAD_START_MS = 300  # For addresses: a host who is nearby is reached with no word to a relay.
NEARBY_MS = 5_000  # For the local network to answer, and for a relay to fail more than once.
AT_RELAY_MS = 12_000  # A relay never says that nobody is there.

_VERSIONS = (LinkTrouble.THEY_ARE_NEWER, LinkTrouble.THEY_ARE_OLDER)
_SILENCES = (LinkTrouble.RELAY_SILENT, LinkTrouble.CLOSED, LinkTrouble.SILENCE)


class HostSearch:
    """Its connections report to `owner`, who calls `stop` for the right one and `note` for the
    others when they end. If none is right, `on_failed` is told why, once.
    """

    def __init__(
        self,
        loop: Loop,
        identity: Identity,
        target: Target,
        owner: Owner,
        on_failed: Callable[[Problem], None],
        *,
        lan: bool,
        game: bytes | None = None,
    ) -> None:
        """`game` is one more meeting, for a host who may have started it already."""
        self._loop = loop
        self._target = target
        self._on_failed = on_failed
        self._dialler = Dialler(loop, identity, Seat.GUEST, owner, self._add_problem)
        self._new_wait = partial(RelayWait, loop, identity, Seat.GUEST, owner, target.relays)
        self._meetings = [each for each in (target.meeting, game) if each and target.relays]
        self._waits: list[RelayWait] = []
        self._browser = Browser(KIND) if lan and target.code else None
        self._dialled: set[Address] = set()
        self._problems: list[Problem] = []
        self._began_ms = now_ms()
        self._dialler.dial(target.addresses)
        loop.tickers.append(self._tick)
        loop.call(self._tick)

    def note(self, connection: Connection, problem: Problem) -> None:
        if connection.is_relayed and problem.reason not in _VERSIONS:
            is_silent = problem.reason in _SILENCES
            problem = Problem(LinkTrouble.RELAY_SILENT if is_silent else LinkTrouble.RELAY_STRANGER)
        self._add_problem(problem)

    def stop(self, keep: Connection | None = None) -> None:
        if self._tick in self._loop.tickers:
            self._loop.tickers.remove(self._tick)
        self._dialler.hang_up(keep)
        for wait in self._waits:
            wait.close(keep)
        if self._browser:
            self._browser.close()

    def _add_problem(self, problem: Problem) -> None:
        self._problems = [most_telling([*self._problems, problem])]
        self._loop.call(self._tick)

    def _tick(self) -> None:
        if self._tick not in self._loop.tickers:
            return
        spent_ms = now_ms() - self._began_ms
        self._dial_announced()
        if not self._waits and (spent_ms >= HEAD_START_MS or not self._dialler.is_busy):
            places = (Place(meeting, is_dialler=True) for meeting in self._meetings)
            self._waits = [self._new_wait(place) for place in places]
        is_busy = self._dialler.is_busy or any(wait.is_joined for wait in self._waits)
        if not is_busy and spent_ms >= self._patience_ms:
            problem = self._verdict()
            self.stop()
            self._on_failed(problem)

    def _dial_announced(self) -> None:
        code = self._target.code
        services = self._browser.services.values() if self._browser else ()
        for service in services:
            if code and is_for_code(service.text, code):
                self._dialler.dial(set(service.addresses) - self._dialled)
                self._dialled.update(service.addresses)

    @property
    def _patience_ms(self) -> int:
        if not all(wait.problem for wait in self._waits):
            return AT_RELAY_MS
        return NEARBY_MS if self._waits or self._browser else 0

    def _verdict(self) -> Problem:
        target = self._target
        problems = self._problems + [wait.problem for wait in self._waits if wait.problem]
        if target.code:
            reason = LinkTrouble.NO_SUCH_CODE if self._waits else LinkTrouble.CODE_NOT_NEARBY
            problems.append(Problem(reason))
        elif self._waits:
            problems.append(Problem(LinkTrouble.NOT_WAITING))
        problem = most_telling(problems or [Problem(LinkTrouble.NOT_WAITING)])
        if target.fingerprint and problem.reason in (
            LinkTrouble.NO_ANSWER,
            LinkTrouble.UNREACHABLE,
        ):
            return Problem(LinkTrouble.NEEDS_RELAY if target.meeting else LinkTrouble.DIRECT_ONLY)
        return problem
