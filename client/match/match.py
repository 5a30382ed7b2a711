"""A game in progress, as the window or a bot uses it. No call here blocks, except `close`."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING

from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.runner import Runner
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.core.clock import now_ms
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Action
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.session.messages import Event
from stavrolexo.protocol.session.session import Session
from stavrolexo.protocol.transport import Transport

if TYPE_CHECKING:
    from stavrolexo.client.computer.computer import Computer

Order = Callable[[Session], list[Event] | None]


class Match:
    """Plays on its own thread, so heartbeats and the clock outlive a window that stalls."""

    snapshot: Snapshot

    def __init__(
        self,
        saved: SavedGame,
        transport: Transport,
        lexicon: Lexicon,
        identity: Identity,
        computer: "Computer | None" = None,
    ) -> None:
        self.lexicon = lexicon
        self.computer = computer  # For hints, so only in practice.
        self.on_change: Callable[[], object] = lambda: None  # Called from the match's thread.
        self.transport = transport
        self._orders: SimpleQueue[Order] = SimpleQueue()
        self._is_closing = False
        self._runner = Runner(saved, transport, lexicon, identity, self._publish)
        self.turns_at_start = len(self.snapshot.game.turns)
        self._thread = threading.Thread(target=self._run, name="match", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def act(self, action: Action, turn: int | None = None) -> None:
        """Move after `turn` turns; by default, now. An illegal or late move is ignored."""
        turn = len(self.snapshot.game.turns) if turn is None else turn
        self._order(lambda session: session.act(action, now_ms()) if session.turn == turn else None)

    def resign(self) -> None:
        self._order(lambda session: session.resign(now_ms()))

    def claim(self) -> None:
        self._order(lambda session: session.claim(now_ms()))

    def say(self, text: str) -> None:
        self._order(lambda session: self._runner.series.say(session.seat, text))

    def ask_pause(self) -> None:
        self._order(lambda session: session.ask_pause(now_ms()))

    def answer_pause(self, accept: bool) -> None:
        self._order(lambda session: session.answer_pause(accept, now_ms()))

    def end_pause(self) -> None:
        self.answer_pause(False)

    def ask_words(self, words: tuple[str, ...]) -> None:
        self._order(lambda session: session.ask_words(tuple(words), now_ms()))

    def answer_words(self, allow: bool) -> None:
        """Answer the request that the snapshot shows, and not one made since."""
        if shown := self.snapshot.word_request:
            self._order(lambda session: session.answer_words(shown.words, allow, now_ms()))

    def ask_rematch(self) -> None:
        self._order(lambda _: self._runner.ask_rematch())

    def keep_time(self, keeps_time: bool) -> None:
        """While off, our clock running out does not end our turn."""
        self._order(lambda session: setattr(session, "keeps_time", keeps_time))

    def close(self) -> None:
        """Leave the game where it is. It can be resumed from its record."""
        self._is_closing = True
        if self.is_running:
            self.transport.wake()
            self._thread.join()

    def _order(self, order: Order) -> None:
        if not self._is_closing:
            self._orders.put(order)
            self.transport.wake()

    def _run(self) -> None:
        try:
            while not self._is_closing:
                self._runner.step()
                self._obey()
            self._obey()
        finally:
            self._is_closing = True
            self._runner.close()

    def _obey(self) -> None:
        while not self._orders.empty():
            with suppress(IllegalMove):
                events = self._orders.get()(self._runner.session)
                self._runner.carry_out(events or [])

    def _publish(self, snapshot: Snapshot) -> None:
        if snapshot != getattr(self, "snapshot", None):
            self.snapshot = snapshot
            self.on_change()
