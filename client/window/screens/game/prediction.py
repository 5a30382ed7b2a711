"""Our side of a match, as the screen shows it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.core.rules.game import pass_turn, play
from stavrolexo.core.rules.placement import Illegal, IllegalMove, rack_letters, take
from stavrolexo.core.rules.view import Action, Play

PATIENCE_MS = 8000  # A match that has not taken a move by then has refused it.


@dataclass(frozen=True)
class Sent:
    """The snapshot that we expect, until the match publishes its own."""

    expected: Snapshot
    until_ms: int

    def is_pending(self, real: Snapshot, now_ms: int) -> bool:
        return (
            real.game_number == self.expected.game_number
            and len(real.game.turns) < len(self.expected.game.turns)
            and real.phase is not Phase.OVER
            and now_ms < self.until_ms
        )


class PredictedMatch:
    """It runs a move ahead of the match, so that sent tiles never flicker back to the rack."""

    def __init__(
        self, match: Match, as_shown: Callable[[Snapshot], Snapshot] = lambda snapshot: snapshot
    ) -> None:
        self.match = match
        self.snapshot = as_shown(match.snapshot)
        self._as_shown = as_shown
        self._sent: Sent | None = None

    def __contains__(self, word: object) -> bool:
        """Whether `word` may be played in this game."""
        return word in self.snapshot.allowed_words or word in self.match.lexicon

    @property
    def is_waiting(self) -> bool:
        return self._sent is not None

    def refresh(self, now_ms: int) -> None:
        real = self.match.snapshot
        if self._sent and self._sent.is_pending(real, now_ms):
            ahead = self._sent.expected
            real = replace(
                real,
                game=ahead.game,
                rack=ahead.rack,
                phase=ahead.phase,
                is_covered=ahead.is_covered,
            )
        else:
            self._sent = None
        self.snapshot = self._as_shown(real)

    def act(self, action: Action, now_ms: int) -> None:
        """Send a move, or raise IllegalMove."""
        snapshot = self.snapshot
        if not snapshot.is_our_turn:
            raise IllegalMove(Illegal.NOT_YOUR_TURN)
        if isinstance(action, Play):
            game, used = play(snapshot.game, action.tiles, self), rack_letters(action.tiles)
        else:
            game, used = pass_turn(snapshot.game, len(action.letters)), action.letters
        expected = replace(snapshot, game=game, rack=take(snapshot.rack, used), phase=Phase.DRAWING)
        if snapshot.is_at_one_screen:
            expected = replace(expected, rack="", is_covered=True)
        self._sent = Sent(expected, now_ms + PATIENCE_MS)
        self.match.act(action, len(snapshot.game.turns))
