"""A game in progress at one moment, as the window draws it."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Game, Seat
from stavrolexo.core.rules.view import View, view_of
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.terms import Terms


class Phase(Enum):
    OPENING = auto()  # The first shuffle and deal. Who starts is not known yet.
    SHUFFLING = auto()  # The shuffle after a replacement.
    DRAWING = auto()  # A draw is on its way, which takes one round trip.
    PLAYING = auto()
    OVER = auto()


@dataclass(frozen=True)
class Countdown:
    """The clock of the turn in hand, as it stood at `at_ms`."""

    left_ms: int
    at_ms: int
    is_running: bool

    def left_at(self, time_ms: int) -> int:
        """Below zero, the other player is late."""
        return self.left_ms - (time_ms - self.at_ms if self.is_running else 0)


@dataclass(frozen=True)
class ChatLine:
    seat: Seat
    text: str


@dataclass(frozen=True)
class WordRequest:
    seat: Seat  # Who asks.
    words: tuple[str, ...]
    is_declined: bool = False


@dataclass(frozen=True)
class Snapshot:
    """Pairs are (host, guest), and `seat` is ours."""

    seat: Seat
    names: tuple[str, str]
    terms: Terms
    record: Path
    game: Game
    phase: Phase
    rack: str  # In the order drawn: new tiles come last.
    clock: Countdown | None = None  # None when turns have no limit.
    level: Level | None = None  # The computer's, in practice.
    is_connected: bool = True
    is_overdue: bool = False  # The other player is over 10 s late with a turn or an answer.
    can_claim: bool = False
    is_paused: bool = False
    pause_asked_by: Seat | None = None
    word_request: WordRequest | None = None  # This turn's, until it is granted.
    allowed_words: frozenset[str] = frozenset()
    chat: tuple[ChatLine, ...] = ()
    report: Report | None = None  # Once the game is over; it firms up as the secrets arrive.
    is_settled: bool = False  # Over, and both players hold the whole log.
    rematch_asked_by: Seat | None = None
    game_number: int = 1  # Goes up with each rematch.
    series: tuple[int, int] = (0, 0)  # Games won at this sitting.
    problem: Problem | None = None  # What is holding the game up: the line, or a full disk.

    @property
    def is_our_turn(self) -> bool:
        return self.phase is Phase.PLAYING and self.game.on_turn is self.seat

    @property
    def view(self) -> View:
        return view_of(self.game, self.seat, self.rack)
