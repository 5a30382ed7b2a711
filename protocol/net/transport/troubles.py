"""What a game is told about a connection that is down: why, and nothing twice."""

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.features import Feature
from stavrolexo.protocol.net.link.connection import Connection
from stavrolexo.protocol.net.transport.mailbox import Mailbox
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.transport import Down

# Waiting will not cure these, so the player hears of them.
_WORTH_TELLING = (LinkTrouble.THEY_ARE_NEWER, LinkTrouble.THEY_ARE_OLDER, LinkTrouble.OTHER_GAME)
# With a relay these mean nothing: the friend's address at home is someone else's in ours.
_WRONG_ADDRESS = (LinkTrouble.WRONG_KEY, LinkTrouble.OTHER_PROGRAM, LinkTrouble.UNKNOWN_NAME)


class Troubles:
    def __init__(self, mailbox: Mailbox, their_name: str) -> None:
        self._mailbox = mailbox
        self._their_name = their_name
        self._told: set[str] = set()
        self._loss: Problem | None = None
        self._is_loss_told = True
        self._is_relay_failing = False

    def note_loss(self, connection: Connection, problem: Problem) -> None:
        """The first release says no goodbye, but it hangs up when its player leaves."""
        is_mute = Feature.GOODBYE not in connection.channel.features
        if problem.reason is LinkTrouble.LEFT or (is_mute and problem.reason is LinkTrouble.CLOSED):
            problem = Problem(LinkTrouble.LEFT, name=self._their_name)
        self._loss, self._is_loss_told = problem, False

    def tell_loss(self) -> None:
        if not self._is_loss_told:
            self._is_loss_told = True
            self._mailbox.put(None, Down(self._loss))

    def tell(self, problem: Problem, *, has_relays: bool) -> None:
        """Why an attempt to reconnect failed, if that is news and worth knowing."""
        reason = problem.reason
        is_telling = reason in _WORTH_TELLING or (reason in _WRONG_ADDRESS and not has_relays)
        if (is_telling or reason is LinkTrouble.RELAY_STRANGER) and reason not in self._told:
            self._told.add(reason)
            self._mailbox.put(None, Down(problem))

    def watch_relay(self, *, is_failing: bool) -> None:
        """Say when the relays fail and when they work again, unless the friend has left anyway."""
        has_left = self._loss is not None and self._loss.reason is LinkTrouble.LEFT
        if is_failing != self._is_relay_failing and not has_left:
            self._is_relay_failing = is_failing
            problem = Problem(LinkTrouble.RELAY_LOST) if is_failing else self._loss
            self._mailbox.put(None, Down(problem))

    def forget(self) -> None:
        """The player has tried something new, and should hear how that goes."""
        self._told.clear()

    def clear(self) -> None:
        self._told.clear()
        self._loss, self._is_loss_told, self._is_relay_failing = None, True, False
