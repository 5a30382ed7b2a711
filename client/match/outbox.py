"""Carries out a session's events in order, so that nothing leaves before it is on disk."""

from collections import deque

from stavrolexo.client.games.saved import Saved
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.session.messages import Memory, Save, Send
from stavrolexo.protocol.transport import Line


class Outbox:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._queue: deque[Save | Send | Memory] = deque()
        self.problem: Problem | None = None  # Why the queue is stuck: most likely a full disk.

    def add(self, event: Save | Send | Memory) -> None:
        self._queue.append(event)

    def forget_sends(self) -> None:
        """They were meant for a connection that has ended. The next one starts afresh."""
        self._queue = deque(event for event in self._queue if not isinstance(event, Send))

    def flush(self, saved: Saved) -> None:
        self.problem = None
        try:
            while self._queue:
                match self._queue[0]:
                    case Save(entry):
                        saved.append(entry)
                    case Send(payload):
                        self._line.send(payload)
                    case memory:
                        saved.keep(memory, self._line.route)
                self._queue.popleft()
        except Problem as problem:
            self.problem = problem
