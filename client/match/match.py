"""A game in progress, as the window or a bot uses it. No call here blocks, except `close`."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games import library
from stavrolexo.client.games.kind import GameKind, Origin
from stavrolexo.client.games.local_file import SavedLocalGame
from stavrolexo.client.games.one_screen import rematch_at_one_screen
from stavrolexo.client.games.practice_files import new_practice, taken_back, tried_again
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.computer_transport import seat_computer
from stavrolexo.client.match.local_practice_runner import LocalPracticeRunner
from stavrolexo.client.match.local_runner import LocalRunner
from stavrolexo.client.match.one_screen_runner import OneScreenRunner
from stavrolexo.client.match.practice_runner import PracticeRunner
from stavrolexo.client.match.runner import Runner
from stavrolexo.client.match.series import Series
from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Action
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.presence.paths import NoPath, TwoPaths
from stavrolexo.protocol.transport import Transport

AnyRunner = Runner | LocalRunner
Order = Callable[[AnyRunner], object]


class Match:
    """Plays on its own thread, so heartbeats and the clock outlive a window that stalls.

    A signed game has a `Runner` and a local one a `LocalRunner`. In practice it may change from
    one to the other, which only the snapshot's `origin` and `record` show.
    """

    snapshot: Snapshot

    def __init__(
        self,
        saved: SavedGame | SavedLocalGame,
        transport: Transport,
        lexicon: Lexicon,
        identity: Identity,
        computer: Computer | None = None,
        keeps_time: bool = True,
    ) -> None:
        """Without `keeps_time`, our clock running out does not end our turn."""
        self.lexicon = lexicon
        self.computer = computer  # For hints, so only in practice.
        self.on_change: Callable[[], object] = lambda: None  # Called from the match's thread.
        self._identity = identity
        self._orders: SimpleQueue[Order] = SimpleQueue()
        self._is_closing = False
        self._refusal: Problem | None = None  # Why the last order could not be carried out.
        self._run_with(saved, transport)
        if not keeps_time:
            self._runner.keep_time(False)
        self.turns_at_start = len(self.snapshot.game.turns)
        self._thread = threading.Thread(target=self._run, name="match", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def act(self, action: Action, turn: int | None = None) -> None:
        """Move after `turn` turns; by default, now. An illegal or late move is ignored."""
        after = len(self.snapshot.game.turns) if turn is None else turn
        self._order(lambda runner: runner.act(action, after))

    def take_back(self) -> None:
        """In practice, go back to before our last turn. The game is local from then on."""
        self._order(self._take_back)

    def note_help(self) -> None:
        """The player has been shown moves or words, so this practice game is assisted."""
        self._order(
            lambda runner: runner.note_help() if isinstance(runner, PracticeRunner) else None
        )

    def resign(self) -> None:
        self._order(lambda runner: runner.resign())

    def resign_for(self, seat: Seat) -> None:
        """At one screen, where either player may."""
        self._order_if_at_one_screen(lambda runner: runner.resign(seat))

    def uncover(self) -> None:
        """At one screen, show the rack of the player on turn, and start their clock."""
        turn = len(self.snapshot.game.turns)
        self._order_if_at_one_screen(lambda runner: runner.uncover(turn))

    def cover(self) -> None:
        """At one screen, hide the rack while the clock runs on. A pause also hides it."""
        self._order_if_at_one_screen(OneScreenRunner.cover)

    def claim(self) -> None:
        self._order_if_signed(Runner.claim)

    def say(self, text: str) -> None:
        """With no connection the message waits, also while the game is closed."""
        self._order_if_signed(lambda runner: runner.say(text))

    def show_face(self, face: str) -> None:
        """A friend is told now, and on each new connection."""
        self._order_if_signed(lambda runner: runner.show_face(face))

    def ask_pause(self) -> None:
        self._order(lambda runner: runner.ask_pause())

    def answer_pause(self, accept: bool) -> None:
        self._order(lambda runner: runner.answer_pause(accept))

    def end_pause(self) -> None:
        self.answer_pause(False)

    def ask_words(self, words: tuple[str, ...]) -> None:
        self._order(lambda runner: runner.ask_words(tuple(words)))

    def answer_words(self, allow: bool) -> None:
        """Answer the request that the snapshot shows, and not one made since."""
        if shown := self.snapshot.word_request:
            self._order_if_signed(lambda runner: runner.answer_words(shown.words, allow))

    def ask_rematch(self) -> None:
        self._order(self._play_again)

    def decline_rematch(self) -> None:
        self._order_if_signed(Runner.decline_rematch)

    def keep_time(self, keeps_time: bool) -> None:
        """For a bot. While off, our clock running out does not end our turn."""
        self._order(lambda runner: runner.keep_time(keeps_time))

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

    def _order_if_signed(self, order: Callable[[Runner], object]) -> None:
        self._order(lambda runner: isinstance(runner, Runner) and order(runner))

    def _order_if_at_one_screen(self, order: Callable[[OneScreenRunner], object]) -> None:
        self._order(lambda runner: isinstance(runner, OneScreenRunner) and order(runner))

    def _run(self) -> None:
        try:
            while not self._is_closing:
                self._runner.step()
                self._obey()
            self._obey()
            if isinstance(self._runner, Runner):
                self._runner.exchange_secrets()
        finally:
            self._is_closing = True
            self._runner.close()

    def _obey(self) -> None:
        while not self._orders.empty():
            self._refusal = None
            try:
                self._orders.get()(self._runner)
            except IllegalMove:
                continue
            except Problem as problem:  # The next game's file could not be written.
                self._refusal = problem

    def _run_with(
        self, saved: SavedGame | SavedLocalGame, transport: Transport, series: Series | None = None
    ) -> None:
        self.transport, lexicon, computer = transport, self.lexicon, self.computer
        self.paths = paths = TwoPaths(transport)
        self._runner: AnyRunner
        if isinstance(saved, SavedLocalGame):
            local = saved, paths, lexicon, self._publish, series
            self._runner = (
                LocalPracticeRunner(*local, computer) if computer else OneScreenRunner(*local)
            )
        elif saved.kind is GameKind.PRACTICE:
            self._runner = PracticeRunner(
                saved, paths, lexicon, self._identity, self._publish, series, computer
            )
        else:
            self._runner = Runner(saved, paths, lexicon, self._identity, self._publish, series)

    def _take_back(self, runner: AnyRunner) -> None:
        if not self.snapshot.can_take_back:
            return
        if isinstance(runner, LocalPracticeRunner):
            runner.take_back()
            return
        assert isinstance(runner, Runner)
        if problem := runner.unsaved:  # The record lacks a turn, and so would its copy.
            raise problem
        saved = taken_back(runner.saved)
        runner.put_away()
        with suppress(Problem):  # Then the game is listed twice, which is better than not at all.
            library.delete(runner.saved.record)
        self._run_with(saved, NoPath({}), runner.series)

    def _play_again(self, runner: AnyRunner) -> None:
        """A set position is tried again. After take-backs comes an ordinary game."""
        if isinstance(runner, Runner):
            runner.ask_rematch()
            return
        if self.snapshot.phase is not Phase.OVER:
            return
        last = runner.saved.file
        saved: SavedGame | SavedLocalGame
        transport: Transport
        if last.origin is Origin.ONE_SCREEN:
            saved, transport = rematch_at_one_screen(last), NoPath({})
        elif last.origin is Origin.POSITION:
            saved, transport = tried_again(last), NoPath({})
        else:
            assert last.level is not None and self.computer is not None
            saved = new_practice(last.terms, last.level, last.names)
            transport = seat_computer(saved, self.computer, self.lexicon)
        runner.put_away()
        runner.series.begin_next_game()
        self._run_with(saved, transport, runner.series)

    def _publish(self, snapshot: Snapshot) -> None:
        if self._refusal and not snapshot.problem:
            snapshot = replace(snapshot, problem=self._refusal)
        if snapshot != getattr(self, "snapshot", None):
            self.snapshot = snapshot
            self.on_change()
