"""What a session has asked to be saved and sent, in the order that it asked."""

from collections import deque

from stavrolexo.client.games.saved import SavedGame
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.session.messages import Checkpoint, Save, Send
from stavrolexo.protocol.transport import Transport


class Outbox:
    """Carries out a session's events in order, so that nothing leaves before it is on disk."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._queue: deque[Save | Send | Checkpoint] = deque()
        self.problem: Problem | None = None  # Why the queue is stuck: most likely a full disk.

    def add(self, event: Save | Send | Checkpoint) -> None:
        self._queue.append(event)

    def forget_sends(self) -> None:
        """They were meant for a connection that has ended. The next one starts afresh."""
        self._queue = deque(event for event in self._queue if not isinstance(event, Send))

    def flush(self, saved: SavedGame) -> None:
        self.problem = None
        try:
            saved.mend()
            while self._queue:
                match self._queue[0]:
                    case Save(entry):
                        saved.append(entry)
                    case Send(payload):
                        self._transport.send(payload)
                    case checkpoint:
                        saved.keep(checkpoint, self._transport.route)
                self._queue.popleft()
        except Problem as problem:
            self.problem = problem
