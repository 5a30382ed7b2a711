"""Where the player is in a review, and which answers they have asked to see."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stavrolexo.core.analysis.turns import AS_GOOD, MISTAKE, Option, TurnAnalysis
from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.formats.transcript import Event, Transcript
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import Scored


@dataclass
class Review:
    """There is one step for each event, and a last one for the result."""

    transcript: Transcript
    turns: Mapping[int, TurnAnalysis]  # Fills up as the analysis goes on.
    own_player: int | None
    hides_answers: bool  # On the player's own turns, or on all in somebody else's game.
    step: int = 0
    instead: Option | None = None  # Shown on the board in place of the move that was played.
    revealed: set[int] = field(default_factory=set)

    @property
    def last_step(self) -> int:
        return len(self.transcript.events)

    @property
    def event(self) -> Event | None:
        return self.transcript.events[self.step] if self.step < self.last_step else None

    @property
    def turn(self) -> TurnAnalysis | None:
        return self.turns.get(self.step)

    @property
    def racks(self) -> tuple[str, str]:
        """As they were before the move."""
        return self.transcript.positions[self.step].racks

    @property
    def board(self) -> Board:
        if self.instead:
            before = self.transcript.positions[self.step].board
            return before.with_tiles(self.instead.move.tiles if self.instead.move else ())
        return self.transcript.positions[min(self.step + 1, self.last_step)].board

    @property
    def move(self) -> Scored | None:
        shown = self.instead or self.event
        return shown.move if shown else None

    @property
    def is_answer_hidden(self) -> bool:
        turn = self.turn
        if not turn or not self.hides_answers or self.step in self.revealed:
            return False
        return turn.cost >= AS_GOOD and self._is_ours(turn)

    @property
    def cgp(self) -> str:
        """The position that the player faced."""
        position, mover = (
            self.transcript.positions[self.step],
            self.transcript.player_to_move(self.step),
        )
        return format_cgp(position.view(mover), position.racks[1 - mover])

    def scores_after(self, step: int) -> tuple[int, int]:
        return self.transcript.positions[min(step + 1, self.last_step)].scores

    def mistakes(self) -> list[int]:
        costly = (turn for turn in self.turns.values() if turn.cost >= MISTAKE)
        return sorted(turn.question.index for turn in costly if self._is_ours(turn))

    def go_to(self, step: int) -> None:
        self.step, self.instead = min(max(step, 0), self.last_step), None

    def go_to_next_mistake(self) -> None:
        if mistakes := self.mistakes():
            self.go_to(next((step for step in mistakes if step > self.step), mistakes[0]))

    def consider(self, option: Option) -> None:
        self.instead = None if self.turn and option == self.turn.played else option

    def reveal(self) -> None:
        self.revealed.add(self.step)

    def toggle_hiding(self) -> None:
        self.hides_answers, self.instead = not self.hides_answers, None
        self.revealed.clear()

    def _is_ours(self, turn: TurnAnalysis) -> bool:
        return self.own_player in (None, turn.question.player)
