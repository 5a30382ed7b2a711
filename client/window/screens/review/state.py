"""Where the player is in a review, and which answers they have asked to see."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stavrolexo.core.analysis.position import Position
from stavrolexo.core.analysis.turns import Option, TurnAnalysis
from stavrolexo.core.faces import Face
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
    shows_chances: bool = False  # Whether the graph is of the chance of winning, or of the lead.
    revealed: set[int] = field(default_factory=set)
    faces: tuple[str, str] = (Face.OWL, Face.FOX)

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
        return self._is_ours(turn) and (
            turn.awaits_search or bool(turn.played and not turn.is_best)
        )

    @property
    def mover(self) -> int:
        return self.transcript.player_to_move(self.step)

    @property
    def position(self) -> Position:
        """The one that the player faced."""
        before = self.transcript.positions[self.step]
        return Position(before.view(self.mover), before.racks[1 - self.mover])

    @property
    def cgp(self) -> str:
        return self.position.cgp

    @property
    def side(self) -> int:
        """Whom the graph rises for: the player, or in somebody else's game the first one."""
        return self.own_player or 0

    def leads(self) -> dict[int, float]:
        """For each step, after its move."""
        scores = enumerate(map(self.scores_after, range(self.last_step + 1)))
        return {step: pair[self.side] - pair[1 - self.side] for step, pair in scores}

    def chances(self) -> dict[int, float]:
        """Of winning after each move, as its player could judge, and at last the result."""
        found = {
            step: turn.played.win if turn.question.player == self.side else 1 - turn.played.win
            for step, turn in sorted(self.turns.items())
            if turn.played and turn.played.win is not None
        }
        if (result := self.transcript.result) is not None:
            found[self.last_step] = 1 - result if self.side else result
        return found

    def scores_after(self, step: int) -> tuple[int, int]:
        return self.transcript.positions[min(step + 1, self.last_step)].scores

    def mistakes(self) -> list[int]:
        costly = (turn for turn in self.turns.values() if turn.is_mistake)
        return sorted(turn.question.index for turn in costly if self._is_ours(turn))

    def go_to(self, step: int) -> None:
        self.step, self.instead = min(max(step, 0), self.last_step), None

    def go_to_next_mistake(self) -> None:
        if mistakes := self.mistakes():
            self.go_to(next((step for step in mistakes if step > self.step), mistakes[0]))

    def consider(self, option: Option) -> None:
        self.instead = None if self.turn and option == self.turn.played else option

    def choose_graph(self, shows_chances: bool) -> None:
        self.shows_chances = shows_chances

    def reveal(self) -> None:
        self.revealed.add(self.step)

    def toggle_hiding(self) -> None:
        self.hides_answers, self.instead = not self.hides_answers, None
        self.revealed.clear()

    def _is_ours(self, turn: TurnAnalysis) -> bool:
        return self.own_player in (None, turn.question.player)
