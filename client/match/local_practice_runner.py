"""Plays a local game against the computer: one from a set position, or after a take-back."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from stavrolexo.client.computer.computer import Computer, think
from stavrolexo.client.games.local_file import SavedLocalGame
from stavrolexo.client.games.local_game import LocalGame
from stavrolexo.client.match import computer_transport
from stavrolexo.client.match.local_runner import LocalRunner
from stavrolexo.client.match.runner import IDLE_POLL_MS
from stavrolexo.client.match.series import Series
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.view import Action
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.transport import Transport


class LocalPracticeRunner(LocalRunner):
    def __init__(
        self,
        saved: SavedLocalGame,
        transport: Transport,
        lexicon: Lexicon,
        publish: Callable[[Snapshot], None],
        series: Series | None,
        computer: Computer,
    ) -> None:
        assert saved.file.level is not None
        self._computer, self._level = computer, saved.file.level
        self._has_bot = self._is_paused = False
        self._thought: Future[Action] | None = None
        self._move_at_ms = 0
        self._trouble: Problem | None = None  # The computer's.
        super().__init__(saved, transport, lexicon, publish, series)

    @property
    def _may_act(self) -> bool:
        return self._played.game.on_turn is self._file.seat

    @property
    def _holds_clock(self) -> bool:
        is_unable = self._trouble is not None or not self._computer.ready
        return self._is_paused or (is_unable and not self._may_act)

    def take_back(self) -> None:
        earlier = self._played.before_last_turn_of(self._file.seat)
        if not self._played.result and earlier != self._played:
            self._go_to(earlier)

    def answer_pause(self, accept: bool) -> None:
        self._is_paused = accept and not self._played.result
        self._show()

    def keep_time(self, keeps_time: bool) -> None:
        super().keep_time(keeps_time)
        self._has_bot = True

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._computer.close()

    def _carry_on(self) -> None:
        if self._may_act and self._is_out_of_time():
            self._lose_turn()
        elif not (self._may_act or self._is_paused):
            self._play_for_computer()

    def _patience_ms(self) -> int:
        if self._thought and self._thought.done() and not self._is_paused:
            return min(IDLE_POLL_MS, max(0, self._move_at_ms - now_ms()))
        return super()._patience_ms()

    def _lose_turn(self) -> None:
        self._go_to(self._played.after(None, self._lexicon), pauses=not self._has_bot)

    def _play_for_computer(self) -> None:
        played = self._played
        if self._thought is None:
            if self._computer.ready and now_ms() >= self._move_at_ms:
                view, seconds = played.view(played.game.on_turn), self._file.terms.turn_seconds
                self._thought = think(self._computer, view, self._level, seconds and seconds * 1000)
                self._thought.add_done_callback(lambda _: self.transport.wake())
                self._move_at_ms = now_ms() + computer_transport.PACE_MS
        elif self._thought.done() and now_ms() >= self._move_at_ms:
            thought, self._thought = self._thought, None
            try:
                self._go_to(played.after(thought.result(), self._lexicon))
            except Problem as problem:
                self._trouble, self._move_at_ms = problem, now_ms() + computer_transport.RETRY_MS

    def _go_to(self, played: LocalGame, *, pauses: bool = False) -> None:
        self._thought, self._trouble, self._move_at_ms = None, None, 0
        self._is_paused = pauses and not played.result
        super()._go_to(played)
        self.transport.wake()  # The computer may be on turn.

    def _complete(self, snapshot: Snapshot) -> Snapshot:
        return replace(
            snapshot,
            rack=self._played.racks[snapshot.seat],
            is_paused=self._is_paused,
            problem=snapshot.problem or self._trouble,
            is_assisted=True,
        )
