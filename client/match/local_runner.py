"""Plays a local game: its clock and its file. One thread does all of this."""

from collections.abc import Callable
from dataclasses import replace

from stavrolexo.client.games import library
from stavrolexo.client.games.local_file import SavedLocalGame
from stavrolexo.client.games.local_game import LocalGame
from stavrolexo.client.match.practice_clock import PracticeClock
from stavrolexo.client.match.runner import IDLE_POLL_MS
from stavrolexo.client.match.series import Series
from stavrolexo.client.match.snapshot import Countdown, Phase, Snapshot, steady
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.view import Action
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.ledger import Playable
from stavrolexo.protocol.transport import Transport


class LocalRunner:
    """It takes the same orders as `Runner`, and publishes the same snapshots.

    A subclass says who plays: a person and the computer, or two people.
    """

    def __init__(
        self,
        saved: SavedLocalGame,
        transport: Transport,
        lexicon: Lexicon,
        publish: Callable[[Snapshot], None],
        series: Series | None,
    ) -> None:
        self.saved, self.transport = saved, transport
        self.series = series or Series(saved.file.seat)
        self._lexicon, self._publish = lexicon, publish
        self._file = saved.file
        self._clock = PracticeClock()
        self._turn_began_ms = self._clock.now_ms() - saved.file.elapsed_ms
        self._countdown: Countdown | None = None
        self._keeps_time = True
        self._unsaved: Problem | None = None
        self._clock.hold(True)
        self._save()
        self._show()

    @property
    def _played(self) -> LocalGame:
        return self._file.played

    @property
    def _may_act(self) -> bool:
        """Whether a person at this screen may move now."""
        raise NotImplementedError

    @property
    def _holds_clock(self) -> bool:
        raise NotImplementedError

    def _carry_on(self) -> None:
        """Do whatever the passing of time calls for."""
        raise NotImplementedError

    def _complete(self, snapshot: Snapshot) -> Snapshot:
        """Add the rack, and whatever else depends on who plays."""
        raise NotImplementedError

    def answer_pause(self, accept: bool) -> None:
        raise NotImplementedError

    def step(self) -> None:
        """Wait for something to happen, and do all that follows from it."""
        self.transport.poll(self._patience_ms() / 1000)
        if not self._played.result:
            self._carry_on()
        if self._unsaved or not self._file.path.exists():
            self._save()
        self._show()

    def act(self, action: Action, turn: int) -> None:
        if self._played.result or not self._may_act or turn != len(self._played.turns):
            return
        if self._is_out_of_time():
            self._lose_turn()
        else:
            words = Playable(self._lexicon, self._file.allowed_words)
            self._go_to(self._played.after(action, words))

    def resign(self, seat: Seat | None = None) -> None:
        if not self._played.result:
            self._go_to(replace(self._played, resigned=self._file.seat if seat is None else seat))

    def ask_pause(self) -> None:
        self.answer_pause(True)

    def ask_words(self, words: tuple[str, ...]) -> None:
        self._file = replace(self._file, allowed_words=self._file.allowed_words | set(words))
        self._save()
        self._show()

    def keep_time(self, keeps_time: bool) -> None:
        self._keeps_time = keeps_time

    def put_away(self) -> None:
        try:
            if not self._played.result:
                self._save()  # For the clock.
        finally:
            self.saved.close()

    def close(self) -> None:
        self.put_away()

    def _elapsed_ms(self) -> int:
        return self._clock.now_ms() - self._turn_began_ms

    def _left_ms(self) -> int | None:
        seconds = self._file.terms.turn_seconds
        return None if seconds is None else seconds * 1000 - self._elapsed_ms()

    def _is_out_of_time(self) -> bool:
        left_ms = self._left_ms()
        return self._keeps_time and left_ms is not None and left_ms <= 0

    def _patience_ms(self) -> int:
        left_ms = None if self._clock.is_held else self._left_ms()
        return min(IDLE_POLL_MS, left_ms) if left_ms and left_ms > 0 else IDLE_POLL_MS

    def _lose_turn(self) -> None:
        self._go_to(self._played.after(None, self._lexicon))

    def _go_to(self, played: LocalGame) -> None:
        self._file = replace(self._file, played=played)
        self._clock.hold(True)  # Writing the file takes none of the next player's time.
        self._turn_began_ms = self._clock.now_ms()
        self._save()
        self._show()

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
        self._clock.hold(bool(played.result) or self._holds_clock)
        if (left_ms := self._left_ms()) is not None:
            current = Countdown(left_ms, self._clock.real_ms, not self._clock.is_held)
            self._countdown = steady(self._countdown, current)
        report = file.report if played.result else None
        if report:
            series.note_result(report)
        snapshot = Snapshot(
            file.seat,
            file.names,
            file.terms,
            file.path,
            played.game,
            Phase.OVER if report else Phase.PLAYING,
            "",
            self._countdown,
            file.level,
            allowed_words=file.allowed_words,
            report=report,
            is_settled=report is not None,
            game_number=series.game_number,
            series=series.wins,
            problem=self._unsaved,
            kind=file.kind,
            origin=file.origin,
            faces=file.faces,
        )
        self._publish(self._complete(snapshot))
