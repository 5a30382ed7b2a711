"""Joins a session to its transport, its files and the real clock. One thread does all of this."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.bookkeeping import Bookkeeper
from stavrolexo.client.match.outbox import Outbox
from stavrolexo.client.match.series import Series, rematch_agreement
from stavrolexo.client.match.snapshot import Snapshot, blank_snapshot, updated_snapshot
from stavrolexo.core.clock import now_ms
from stavrolexo.core.faces import known_face
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.view import Action
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import Feature
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.session.messages import (
    Aside,
    Chat,
    Drop,
    Event,
    Line,
    NoRematch,
    Receipt,
    Rematch,
    Send,
    ShowFace,
)
from stavrolexo.protocol.session.session import Session
from stavrolexo.protocol.transport import Down, Transport, TransportEvent, Up

IDLE_POLL_MS = 500
LAST_WORDS_MS = 1000


class Runner:
    def __init__(
        self,
        saved: SavedGame,
        transport: Transport,
        lexicon: Lexicon,
        identity: Identity,
        publish: Callable[[Snapshot], None],
        series: Series | None = None,
    ) -> None:
        self.transport = transport
        self._lexicon = lexicon
        self._identity = identity
        self._publish = publish
        self._outbox = Outbox(transport)
        self._problem: Problem | None = None
        self._is_dropping = False
        self._features: frozenset[str] = frozenset()  # Of the last connection.
        self._faces = dict.fromkeys(Seat, "")
        self._expects_up = saved.past is None  # A new game is connected, but yet to be told.
        self._begin(saved)
        self.series = series or Series(saved.agreement.seat, self._books.notes.chat)
        self._show()

    @property
    def unsaved(self) -> Problem | None:
        """Why the files are behind the game, if they are."""
        return self._outbox.problem

    def now_ms(self) -> int:
        """The time as the session is told it."""
        return now_ms()

    def step(self) -> None:
        """Wait for something to happen, and do all that follows from it."""
        for event in self.transport.poll(self._patience_ms() / 1000):
            self._hear(event)
        self._take_turn_by(self.session.tick)
        if self.transport.route != self.saved.route and not self._outbox.problem:
            self.carry_out([self.session.checkpoint(self.now_ms())])
        self._start_rematch_if_agreed()
        self._keep_books()
        if receipt := self.series.receipt:
            self.series.receipt = None
            self.carry_out([Send(wire.pack(receipt))])

    def carry_out(self, events: Iterable[Event]) -> None:
        """Carry out `events`, and then every entry that we owe because of them."""
        self._queue(events)
        self._flush()
        while self.session.is_busy and not self._outbox.problem:
            self._queue(self.session.tick(self.now_ms()))
            self._flush()

    def act(self, action: Action, turn: int) -> None:
        if self.session.turn == turn:
            self._take_turn_by(lambda time_ms: self.session.act(action, time_ms))

    def resign(self) -> None:
        self.carry_out(self.session.resign(self.now_ms()))

    def claim(self) -> None:
        self.carry_out(self.session.claim(self.now_ms()))

    def ask_pause(self) -> None:
        self.carry_out(self.session.ask_pause(self.now_ms()))

    def answer_pause(self, accept: bool) -> None:
        self.carry_out(self.session.answer_pause(accept, self.now_ms()))

    def ask_words(self, words: tuple[str, ...]) -> None:
        self.carry_out(self.session.ask_words(words, self.now_ms()))

    def answer_words(self, words: tuple[str, ...], allow: bool) -> None:
        self.carry_out(self.session.answer_words(words, allow, self.now_ms()))

    def say(self, text: str) -> None:
        self.series.say(self.session.seat, text)
        self._flush()
        self._keep_books()

    def show_face(self, face: str) -> None:
        self._faces[self.session.seat] = face
        if self.session.exchange.is_connected:
            self._queue_face()
        self._flush()

    def keep_time(self, keeps_time: bool) -> None:
        self.session.keeps_time = keeps_time

    def ask_rematch(self) -> None:
        if len(self.session.ledger.secrets) == len(Seat):
            self.series.ask_rematch(self.session.ledger.chains.game_id)
            self._start_rematch_if_agreed()
            self._flush()

    def decline_rematch(self) -> None:
        can_tell = Feature.DECLINE_REMATCH in self._features
        self.series.decline_rematch(self.session.ledger.chains.game_id, can_tell=can_tell)
        self._flush()

    def put_away(self) -> None:
        """Leave the files as they should be, and let go of them."""
        try:
            self._outbox.add(self.session.checkpoint(self.now_ms()))
            self._outbox.flush(self.saved)
            self._keep_books()
        finally:
            self.saved.close()

    def close(self) -> None:
        try:
            self.put_away()
        finally:
            self.transport.close()

    def exchange_secrets(self) -> None:
        """Someone who resigns and leaves at once should not have a check left to finish."""
        session, until_ms = self.session, now_ms() + LAST_WORDS_MS
        while session.ledger.is_over and session.exchange.is_connected and now_ms() < until_ms:
            if session.ledger.faults or len(session.ledger.secrets) == len(Seat):
                return
            self.step()

    def _take_turn_by(self, call: Callable[[int], list[Event]]) -> None:
        """`call` is one of the session's that may end our turn."""
        self.carry_out(call(self.now_ms()))

    def _begin(self, saved: SavedGame) -> None:
        secrets = saved.seat_file.secrets
        self.session = Session(
            saved.agreement, self._identity, secrets, self._lexicon, self.now_ms(), saved.past
        )
        self.session.clock.watch_for_sleep(self.now_ms())
        self.saved = saved
        self._snapshot = blank_snapshot(saved)
        self._reported: tuple[int, Report] | None = None
        self._books = Bookkeeper(saved)

    def _patience_ms(self) -> int:
        session, left_ms = self.session, self.session.clock.left_ms(self.now_ms())
        if session.is_busy and not self._outbox.problem:
            return 0
        if session.is_our_turn and session.clock.is_running and left_ms and left_ms > 0:
            return min(left_ms, IDLE_POLL_MS)
        return IDLE_POLL_MS

    def _hear(self, event: TransportEvent) -> None:
        if isinstance(event, bytes):
            if not self._is_dropping:
                self.carry_out(self.session.receive(event, self.now_ms()))
            return
        self._outbox.forget_sends()
        self._expects_up = False
        match event:
            case Up():
                self._features = event.features
                self._problem, self._is_dropping = None, False
                self.series.repeat_request()
                self._queue_face()
                self._queue_chat()
                self.carry_out(self.session.connect(self.now_ms()))
            case Down(problem):
                self._problem = self._problem if self._is_dropping else problem
                self.carry_out(self.session.disconnect(self.now_ms()))

    def _queue(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Drop):
                self._problem, self._is_dropping = event.problem, True
                self.transport.drop()
            elif isinstance(event, Aside):
                self._hear_aside(event)
            else:
                self._outbox.add(event)

    def _hear_aside(self, aside: Aside) -> None:
        other, ledger = self.session.seat.other, self.session.ledger
        match aside:
            case Chat(text):
                self.series.say(other, text)
            case Line():
                self.series.hear_line(aside)
            case Receipt():
                self.series.hear_receipt(aside)
            case ShowFace(face):
                self._faces[other] = known_face(face) or self._faces[other]
            case Rematch(after) if ledger.is_over and after == ledger.chains.game_id:
                self.series.want_rematch.add(other)
                self._start_rematch_if_agreed()
            case NoRematch(after) if after == ledger.chains.game_id:
                self.series.hear_no_rematch()

    def _queue_face(self) -> None:
        if (face := self._faces[self.session.seat]) and Feature.FACE in self._features:
            self._outbox.add(Send(wire.pack(ShowFace(str(face)))))

    def _queue_chat(self) -> None:
        for message in self.series.take_unsent(has_receipts=Feature.RECEIPTS in self._features):
            self._outbox.add(Send(wire.pack(message)))

    def _flush(self) -> None:
        if self.session.exchange.is_connected:
            self._queue_chat()
        self._outbox.flush(self.saved)
        self._show()

    def _start_rematch_if_agreed(self) -> None:
        if len(self.series.want_rematch) < len(Seat):
            return
        last, was_connected = self.saved, self.session.exchange.is_connected
        self._flush()
        if self._outbox.problem:
            return
        agreement = rematch_agreement(last.agreement, self.session.ledger.chains.game_id)
        try:
            saved = SavedGame.create(agreement, None, self.transport.route, last.seat_file.opponent)
        except Problem as problem:
            self._problem = problem
            return
        self._keep_books()
        last.close()
        self.series.begin_next_game()
        self._problem = None
        self._begin(saved)
        self.carry_out(self.session.connect(self.now_ms()) if was_connected else [])

    def _report(self) -> Report:
        size = len(self.session.ledger.entries)
        if self._reported is None or self._reported[0] != size:
            self._reported = (size, self.session.report())
        return self._reported[1]

    def _keep_books(self) -> None:
        self._books.keep_notes(self.series.lines)
        if not self._outbox.problem:
            self._books.index(self._report())

    def _updated(self, last: Snapshot) -> Snapshot:
        return updated_snapshot(last, self.session, self.now_ms())

    def _show(self) -> None:
        series = self.series
        report = self._report() if self.session.ledger.is_over else None
        if report:
            series.note_result(report)
        snapshot = replace(
            self._updated(self._snapshot),
            is_connected=self.session.exchange.is_connected or self._expects_up,
            chat=series.lines,
            faces=(self._faces[Seat.HOST], self._faces[Seat.GUEST]),
            report=report,
            is_settled=self.session.is_settled,
            rematch_asked_by=next(iter(series.want_rematch), None),
            is_rematch_declined=series.is_declined,
            game_number=series.game_number,
            series=series.wins,
            problem=self._outbox.problem or self._problem,
        )
        self._snapshot = snapshot
        self._publish(snapshot)
