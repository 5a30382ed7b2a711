"""The far end of a practice game: a whole second session, which knows only its own secret."""

import threading
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from stavrolexo.client.computer.computer import Computer, think
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.games.seats import Opponent
from stavrolexo.client.match.series import rematch_agreement
from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.view import Action, view_of
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.session.messages import Event, Rematch, Send
from stavrolexo.protocol.session.session import Past, Session
from stavrolexo.protocol.terms import Agreement
from stavrolexo.protocol.transport import Down, TransportEvent, Up

PACE_MS = 900  # An instant answer would hide the player's own move.
RETRY_MS = 5000


class ComputerTransport:
    """It stores nothing: what it signed is in the player's record, or was never seen."""

    def __init__(
        self,
        agreement: Agreement,
        opponent: Opponent,
        computer: Computer,
        lexicon: Lexicon,
        past: Past | None,
    ) -> None:
        self._opponent = opponent
        self._computer = computer
        self._lexicon = lexicon
        self._woken = threading.Event()
        self._incoming: list[bytes] = []
        self._outgoing: list[TransportEvent] = [Up(FEATURES)]
        self._thought: Future[Action] | None = None
        self._move_at_ms = 0
        self._retry_at_ms: int | None = None
        self._begin(agreement, past and Past(past.entries))

    @property
    def route(self) -> dict[str, Any]:
        return {}

    def poll(self, timeout_s: float) -> list[TransportEvent]:
        if not (self._incoming or self._outgoing or self._session.is_busy):
            is_due = self._session.is_our_turn and not self._session.is_paused
            if is_due and self._thought and self._thought.done():
                timeout_s = min(timeout_s, max(0, self._move_at_ms - now_ms()) / 1000)
            self._woken.wait(timeout_s)
        self._woken.clear()
        while self._incoming:
            self._relay(self._session.receive(self._incoming.pop(0), now_ms()))
        self._relay(self._session.tick(now_ms()))
        self._agree()
        self._play()
        events, self._outgoing = self._outgoing, []
        return events

    def send(self, payload: bytes) -> None:
        self._incoming.append(payload)

    def drop(self) -> None:
        self._fail(None)

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._computer.close()

    def _begin(self, agreement: Agreement, past: Past | None) -> None:
        identity, secrets = Identity(self._opponent.key), self._opponent.secrets(agreement.nonce)
        self._session = Session(agreement, identity, secrets, self._lexicon, now_ms(), past)
        self._session.keeps_time = False  # Its thinking fits the clock; compiling may not.
        self._thought = None
        self._relay(self._session.connect(now_ms()))

    def _relay(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Send):
                self._outgoing.append(event.payload)
            elif isinstance(event, Rematch) and event.after == self._session.ledger.chains.game_id:
                self._outgoing.append(wire.pack(event))
                self._begin(rematch_agreement(self._session.agreement, event.after), None)

    def _agree(self) -> None:
        session = self._session
        self._relay(session.answer_pause(True, now_ms()))
        if request := session.ledger.requests.last_for_words(session.turn):
            self._relay(session.answer_words(request.words, True, now_ms()))

    def _play(self) -> None:
        session, state = self._session, self._session.state
        if self._retry_at_ms is not None:
            self._recover()
        elif not (state and session.is_our_turn) or session.is_paused:
            return
        elif self._thought is None:
            if not self._computer.ready:  # Or compiling would use up its time to think.
                return
            view = view_of(state.game, session.seat, session.rack)
            self._thought = think(
                self._computer, view, self._opponent.level, session.clock.limit_ms
            )
            self._thought.add_done_callback(lambda _: self.wake())
            self._move_at_ms = now_ms() + PACE_MS
        elif self._thought.done() and now_ms() >= self._move_at_ms:
            thought, self._thought = self._thought, None
            try:
                self._relay(session.act(thought.result(), now_ms()))
            except Problem as problem:
                self._fail(problem)

    def _fail(self, problem: Problem | None) -> None:
        self._outgoing.append(Down(problem))
        self._session.disconnect(now_ms())
        self._retry_at_ms = now_ms() + RETRY_MS

    def _recover(self) -> None:
        if self._retry_at_ms is not None and now_ms() >= self._retry_at_ms:
            self._retry_at_ms = None
            self._outgoing.append(Up(FEATURES))
            self._relay(self._session.connect(now_ms()))


def seat_computer(saved: SavedGame, computer: Computer, lexicon: Lexicon) -> ComputerTransport:
    """The far end of the practice game in `saved`."""
    opponent, theirs = saved.seat_file.opponent, saved.agreement.seat.other
    assert opponent is not None
    agreement = replace(saved.agreement, seat=theirs)
    return ComputerTransport(agreement, opponent, computer, lexicon, saved.past)
