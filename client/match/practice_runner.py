"""A signed game against the computer, where nobody minds waiting."""

from collections.abc import Callable
from dataclasses import replace

from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.practice_clock import PracticeClock
from stavrolexo.client.match.runner import Runner
from stavrolexo.client.match.series import Series
from stavrolexo.client.match.snapshot import Snapshot, updated_snapshot
from stavrolexo.core.rules.game import TurnKind
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.session.messages import Event
from stavrolexo.protocol.transport import Transport


class PracticeRunner(Runner):
    def __init__(
        self,
        saved: SavedGame,
        transport: Transport,
        lexicon: Lexicon,
        identity: Identity,
        publish: Callable[[Snapshot], None],
        series: Series | None,
        computer: Computer | None,
    ) -> None:
        self._computer = computer
        self._clock = PracticeClock()
        self._has_bot = False
        super().__init__(saved, transport, lexicon, identity, publish, series)

    def now_ms(self) -> int:
        return self._clock.now_ms()

    def keep_time(self, keeps_time: bool) -> None:
        super().keep_time(keeps_time)
        self._has_bot = True

    def note_help(self) -> None:
        if not self.session.ledger.is_over:
            self._books.has_help = True
            self._keep_books()
            self._show()

    def _take_turn_by(self, call: Callable[[int], list[Event]]) -> None:
        """If that loses the turn, the player has probably walked away: so pause."""
        session, turn = self.session, self.session.turn
        events = call(self.now_ms())
        taken = session.state.game.turns[turn:] if session.state else ()
        if taken and taken[-1].kind is TurnKind.TIMEOUT and not self._has_bot:
            events += session.ask_pause(self.now_ms())
        self.carry_out(events)

    def _updated(self, last: Snapshot) -> Snapshot:
        session, clock = self.session, self._clock
        is_ready = self._computer is None or self._computer.ready
        can_answer = is_ready and session.exchange.is_connected
        clock.hold(session.awaits_turn and not session.is_our_turn and not can_answer)
        snapshot = updated_snapshot(last, session, clock.now_ms(), clock)
        return replace(snapshot, is_assisted=self._books.has_help or bool(snapshot.allowed_words))
