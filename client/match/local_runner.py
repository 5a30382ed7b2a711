"""Plays a local game: the clock, the computer's turns and the file. One thread does all of this."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from stavrolexo.client.computer.computer import Computer, think
from stavrolexo.client.games import library
from stavrolexo.client.games.local_file import SavedLocalGame
from stavrolexo.client.games.local_game import LocalGame
from stavrolexo.client.match import computer_transport
from stavrolexo.client.match.practice_clock import PracticeClock
from stavrolexo.client.match.runner import IDLE_POLL_MS
from stavrolexo.client.match.series import Series
from stavrolexo.client.match.snapshot import Countdown, Phase, Snapshot, steady
from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.view import Action
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.ledger import Playable
from stavrolexo.protocol.transport import Transport


class LocalRunner:
    """It takes the same orders as `Runner`, and publishes the same snapshots."""

    def __init__(
        self,
        saved: SavedLocalGame,
        transport: Transport,
        lexicon: Lexicon,
        computer: Computer,
        publish: Callable[[Snapshot], None],
        series: Series | None,
    ) -> None:
        self.saved, self.transport = saved, transport
        self.series = series or Series(saved.file.seat)
        self._lexicon, self._computer, self._publish = lexicon, computer, publish
        self._file = saved.file
        self._clock = PracticeClock()
        self._turn_began_ms = self._clock.now_ms() - saved.file.elapsed_ms
        self._countdown: Countdown | None = None
        self._keeps_time, self._has_bot = True, False
        self._is_paused = False
        self._thought: Future[Action] | None = None
        self._move_at_ms = 0
        self._trouble: Problem | None = None  # The computer's.
        self._unsaved: Problem | None = None
        self._save()
        self._show()

    @property
    def _played(self) -> LocalGame:
        return self._file.played

    @property
    def _is_our_turn(self) -> bool:
        return not self._played.result and self._played.game.on_turn is self._file.seat

    @property
    def _is_computers_turn(self) -> bool:
        return not self._played.result and not self._is_our_turn

    def step(self) -> None:
        """Wait for something to happen, and do all that follows from it."""
        self.transport.poll(self._patience_ms() / 1000)
        if self._is_our_turn and self._is_out_of_time():
            self._lose_turn()
        elif self._is_computers_turn and not self._is_paused:
            self._play_for_computer()
        if self._unsaved or not self._file.path.exists():
            self._save()
        self._show()

    def act(self, action: Action, turn: int) -> None:
        if not self._is_our_turn or turn != len(self._played.turns):
            return
        if self._is_out_of_time():
            self._lose_turn()
        else:
            words = Playable(self._lexicon, self._file.allowed_words)
            self._go_to(self._played.after(action, words))

    def take_back(self) -> None:
        earlier = self._played.before_last_turn_of(self._file.seat)
        if not self._played.result and earlier != self._played:
            self._go_to(earlier)

    def resign(self) -> None:
        if not self._played.result:
            self._go_to(replace(self._played, resigned=self._file.seat))

    def ask_pause(self) -> None:
        self.answer_pause(True)

    def answer_pause(self, accept: bool) -> None:
        self._is_paused = accept and not self._played.result
        self._show()

    def ask_words(self, words: tuple[str, ...]) -> None:
        self._file = replace(self._file, allowed_words=self._file.allowed_words | set(words))
        self._save()
        self._show()

    def keep_time(self, keeps_time: bool) -> None:
        self._keeps_time, self._has_bot = keeps_time, True

    def put_away(self) -> None:
        try:
            if not self._played.result:
                self._save()  # For the clock.
        finally:
            self.saved.close()

    def close(self) -> None:
        try:
            self.put_away()
        finally:
            self._computer.close()

    def _elapsed_ms(self) -> int:
        return self._clock.now_ms() - self._turn_began_ms

    def _left_ms(self) -> int | None:
        seconds = self._file.terms.turn_seconds
        return None if seconds is None else seconds * 1000 - self._elapsed_ms()

    def _is_out_of_time(self) -> bool:
        left_ms = self._left_ms()
        return self._keeps_time and left_ms is not None and left_ms <= 0

    def _patience_ms(self) -> int:
        left_ms = self._left_ms()
        if self._is_paused:
            return IDLE_POLL_MS
        if self._thought and self._thought.done():
            return min(IDLE_POLL_MS, max(0, self._move_at_ms - now_ms()))
        return min(IDLE_POLL_MS, left_ms) if left_ms and left_ms > 0 else IDLE_POLL_MS

    def _lose_turn(self) -> None:
        self._go_to(self._played.after(None, self._lexicon), pauses=not self._has_bot)

    def _play_for_computer(self) -> None:
        played = self._played
        if self._thought is None:
            if self._computer.ready and now_ms() >= self._move_at_ms:
                view, seconds = played.view(played.game.on_turn), self._file.terms.turn_seconds
                limit_ms = seconds and seconds * 1000
                self._thought = think(self._computer, view, self._file.level, limit_ms)
                self._thought.add_done_callback(lambda _: self.transport.wake())
                self._move_at_ms = now_ms() + computer_transport.PACE_MS
        elif self._thought.done() and now_ms() >= self._move_at_ms:
            thought, self._thought = self._thought, None
            try:
                self._go_to(played.after(thought.result(), self._lexicon))
            except Problem as problem:
                self._trouble, self._move_at_ms = problem, now_ms() + computer_transport.RETRY_MS

    def _go_to(self, played: LocalGame, *, pauses: bool = False) -> None:
        self._file = replace(self._file, played=played)
        self._thought, self._trouble, self._move_at_ms = None, None, 0
        self._is_paused = pauses and not played.result
        self._turn_began_ms = self._clock.now_ms()
        self._save()
        self._show()
        self.transport.wake()  # The computer may be on turn.

    def _save(self) -> None:
        """With a full disk the game goes on, and is written as soon as there is room."""
        file = self._file = replace(self._file, elapsed_ms=self._elapsed_ms())
        try:
            self.saved.keep(file)
        except Problem as problem:
            self._unsaved = problem
        else:
            self._unsaved = None
            library.remember(file.path, file.seat, file.report, file.level, file.origin)

    def _show(self) -> None:
        file, played, series = self._file, self._played, self.series
        is_waiting = self._is_computers_turn and (self._trouble or not self._computer.ready)
        self._clock.hold(self._is_paused or bool(played.result or is_waiting))
        if (left_ms := self._left_ms()) is not None:
            current = Countdown(left_ms, self._clock.real_ms, not self._clock.is_held)
            self._countdown = steady(self._countdown, current)
        report = file.report if played.result else None
        if report:
            series.note_result(report)
        self._publish(
            Snapshot(
                file.seat,
                file.names,
                file.terms,
                file.path,
                played.game,
                Phase.OVER if report else Phase.PLAYING,
                played.racks[file.seat],
                self._countdown,
                file.level,
                is_paused=self._is_paused,
                allowed_words=file.allowed_words,
                report=report,
                is_settled=report is not None,
                game_number=series.game_number,
                series=series.wins,
                problem=self._unsaved or self._trouble,
                kind=file.kind,
                origin=file.origin,
                is_assisted=True,
            )
        )
