"""Plays a game between two people at one screen."""

from dataclasses import replace

from stavrolexo.client.games.local_game import LocalGame
from stavrolexo.client.match.local_runner import LocalRunner
from stavrolexo.client.match.snapshot import Phase, Snapshot


class OneScreenRunner(LocalRunner):
    """A covered rack is in no snapshot, so the window has no way to give it away.

    Each turn begins covered, with its clock stopped, and so does a game that is carried on.
    """

    _is_covered = True
    _is_clock_stopped = True
    _sleeps_seen = 0

    @property
    def _may_act(self) -> bool:
        return not self._is_covered

    @property
    def _holds_clock(self) -> bool:
        return self._is_clock_stopped

    def uncover(self, turn: int) -> None:
        """Only for the player who asked, whose turn may have ended since."""
        if turn == len(self._played.turns) and not self._played.result:
            self._is_covered = self._is_clock_stopped = False
            self._show()
            self._sleeps_seen = self._clock.sleeps

    def cover(self) -> None:
        """The clock runs on."""
        self._is_covered = True
        self._show()

    def answer_pause(self, accept: bool) -> None:
        """A pause covers the rack, and only its player ends it, by asking for their tiles."""
        if accept and not self._is_clock_stopped:
            self._is_clock_stopped = True
            self.cover()
            self._save()

    def _carry_on(self) -> None:
        if self._is_out_of_time():
            self._lose_turn()
        elif self._clock.sleeps > self._sleeps_seen:  # Either of them may be the one who woke it.
            self.ask_pause()

    def _go_to(self, played: LocalGame) -> None:
        self._is_covered = self._is_clock_stopped = True
        super()._go_to(played)

    def _complete(self, snapshot: Snapshot) -> Snapshot:
        if self._is_covered:
            return replace(snapshot, is_covered=snapshot.phase is not Phase.OVER)
        return replace(snapshot, rack=self._played.racks[snapshot.game.on_turn])
