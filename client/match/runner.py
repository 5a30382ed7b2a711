"""Joins a session to its transport, its files and the real clock. One thread does all of this."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from stavrolexo.client.games import library
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.series import Series, rematch_agreement
from stavrolexo.client.match.snapshot import Snapshot, blank_snapshot, updated_snapshot
from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.session.messages import Chat, Checkpoint, Drop, Event, Rematch, Save, Send
from stavrolexo.protocol.session.session import Session
from stavrolexo.protocol.transport import Down, Transport, TransportEvent, Up

IDLE_POLL_MS = 500


class Runner:
    def __init__(
        self,
        saved: SavedGame,
        transport: Transport,
        lexicon: Lexicon,
        identity: Identity,
        publish: Callable[[Snapshot], None],
    ) -> None:
        self.series = Series(saved.agreement.seat)
        self._transport = transport
        self._lexicon = lexicon
        self._identity = identity
        self._publish = publish
        self._outbox = Outbox(transport)
        self._problem: Problem | None = None
        self._is_dropping = False
        self._expects_up = saved.past is None  # A new game is connected, but yet to be told.
        self._begin(saved)
        self._show()

    def step(self) -> None:
        """Wait for something to happen, and do all that follows from it."""
        for event in self._transport.poll(self._patience_ms() / 1000):
            self._hear(event)
        self.carry_out(self.session.tick(now_ms()))
        if self._transport.route != self._saved.route and not self._outbox.problem:
            self.carry_out([self.session.checkpoint(now_ms())])
        self._start_rematch_if_agreed()
        self._index()

    def carry_out(self, events: Iterable[Event]) -> None:
        """Carry out `events`, and then every entry that we owe because of them."""
        self._queue(events)
        self._flush()
        while self.session.is_busy and not self._outbox.problem:
            self._queue(self.session.tick(now_ms()))
            self._flush()

    def ask_rematch(self) -> None:
        if len(self.session.ledger.secrets) == len(Seat):
            self.series.ask_rematch(self.session.ledger.chains.game_id)
            self._start_rematch_if_agreed()

    def close(self) -> None:
        try:
            self._outbox.add(self.session.checkpoint(now_ms()))
            self._outbox.flush(self._saved)
            self._index()
        finally:
            self._transport.close()
            self._saved.close()

    def _begin(self, saved: SavedGame) -> None:
        secrets = saved.seat_file.secrets
        self.session = Session(
            saved.agreement, self._identity, secrets, self._lexicon, now_ms(), saved.past
        )
        self._saved = saved
        self._snapshot = blank_snapshot(saved)
        self._reported: tuple[int, Report] | None = None
        self._indexed: Report | None = None

    def _patience_ms(self) -> int:
        session, left_ms = self.session, self.session.clock.left_ms(now_ms())
        if session.is_busy and not self._outbox.problem:
            return 0
        if session.is_our_turn and session.clock.is_running and left_ms and left_ms > 0:
            return min(left_ms, IDLE_POLL_MS)
        return IDLE_POLL_MS

    def _hear(self, event: TransportEvent) -> None:
        if isinstance(event, bytes):
            if not self._is_dropping:
                self.carry_out(self.session.receive(event, now_ms()))
            return
        self._outbox.forget_sends()
        self._expects_up = False
        match event:
            case Up():
                self._problem, self._is_dropping = None, False
                self.series.repeat_request()
                self._queue_chat()
                self.carry_out(self.session.connect(now_ms()))
            case Down(problem):
                self._problem = self._problem if self._is_dropping else problem
                self.carry_out(self.session.disconnect(now_ms()))

    def _queue(self, events: Iterable[Event]) -> None:
        other = self.session.seat.other
        for event in events:
            match event:
                case Drop(problem):
                    self._problem, self._is_dropping = problem, True
                    self._transport.drop()
                case Chat(text):
                    self.series.say(other, text)
                case Rematch(after):
                    if self.session.ledger.is_over and after == self.session.ledger.chains.game_id:
                        self.series.want_rematch.add(other)
                        self._start_rematch_if_agreed()
                case _:
                    self._outbox.add(event)

    def _queue_chat(self) -> None:
        while self.series.unsent:
            self._outbox.add(Send(wire.pack(self.series.unsent.popleft())))

    def _flush(self) -> None:
        if self.session.exchange.is_connected:
            self._queue_chat()
        self._outbox.flush(self._saved)
        self._show()

    def _start_rematch_if_agreed(self) -> None:
        if len(self.series.want_rematch) < len(Seat):
            return
        last, was_connected = self._saved, self.session.exchange.is_connected
        self._flush()
        if self._outbox.problem:
            return
        agreement = rematch_agreement(last.agreement, self.session.ledger.chains.game_id)
        try:
            saved = SavedGame.create(
                agreement, None, self._transport.route, last.seat_file.opponent
            )
        except Problem as problem:
            self._problem = problem
            return
        self._index()
        last.close()
        self.series.begin_next_game()
        self._problem = None
        self._begin(saved)
        self.carry_out(self.session.connect(now_ms()) if was_connected else [])

    def _report(self) -> Report:
        size = len(self.session.ledger.entries)
        if self._reported is None or self._reported[0] != size:
            self._reported = (size, self.session.report())
        return self._reported[1]

    def _index(self) -> None:
        if (report := self._report()) is not self._indexed and not self._outbox.problem:
            self._indexed = report
            library.remember(self._saved.record, self.session.seat, report, self._saved.level)

    def _show(self) -> None:
        series = self.series
        report = self._report() if self.session.ledger.is_over else None
        if report:
            series.note_result(report)
        snapshot = replace(
            updated_snapshot(self._snapshot, self.session, now_ms()),
            is_connected=self.session.exchange.is_connected or self._expects_up,
            chat=tuple(series.chat),
            report=report,
            is_settled=self.session.is_settled,
            rematch_asked_by=next(iter(series.want_rematch), None),
            game_number=series.game_number,
            series=series.wins,
            problem=self._outbox.problem or self._problem,
        )
        self._snapshot = snapshot
        self._publish(snapshot)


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
