"""A game in progress at one moment, as the window draws it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from stavrolexo.client.games.kind import GameKind, Origin
from stavrolexo.client.games.notes import ChatLine
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.practice_clock import PracticeClock
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Game, Seat, new_game
from stavrolexo.core.rules.view import View, view_of
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.session.session import Session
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
class WordRequest:
    seat: Seat  # Who asks.
    words: tuple[str, ...]
    is_declined: bool = False


@dataclass(frozen=True)
class Snapshot:
    """Pairs are (host, guest), and `seat` is ours.

    At one screen both seats are ours. `seat` stays the host's, so that nothing changes places
    between turns, and `rack` is that of the player on turn.
    """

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
    series: tuple[int, int] = (0, 0)  # Games won in this series.
    problem: Problem | None = None  # What is holding the game up: the connection, or a full disk.
    kind: GameKind = GameKind.FRIEND
    origin: Origin = Origin.SIGNED
    is_assisted: bool = False  # Practice with help, which counts in no record.
    is_rematch_declined: bool = False  # By them.
    claim_at_ms: int | None = None  # When a claim will be possible, if nothing comes before.
    awaits_step: bool = False  # What is owed is not a turn, but a program's automatic answer.
    friend_key: bytes = b""  # In a game with a friend.
    is_covered: bool = False  # At one screen, until the player on turn asks. `rack` is then empty.
    faces: tuple[str, str] = ("", "")  # Empty where none was chosen.

    @property
    def is_practice(self) -> bool:
        return self.kind is GameKind.PRACTICE

    @property
    def is_with_friend(self) -> bool:
        return self.kind is GameKind.FRIEND

    @property
    def is_at_one_screen(self) -> bool:
        return self.kind is GameKind.ONE_SCREEN

    @property
    def rack_seat(self) -> Seat:
        """Whose `rack` is."""
        return self.game.on_turn if self.is_at_one_screen else self.seat

    @property
    def is_our_turn(self) -> bool:
        is_open = self.phase is Phase.PLAYING and not self.is_covered
        return is_open and self.game.on_turn is self.rack_seat

    @property
    def can_take_back(self) -> bool:
        has_moved = any(turn.seat is self.seat for turn in self.game.turns)
        return self.is_practice and self.phase is Phase.PLAYING and has_moved

    @property
    def view(self) -> View:
        return view_of(self.game, self.rack_seat, self.rack)


def blank_snapshot(saved: SavedGame) -> Snapshot:
    agreed = saved.agreement
    game = new_game(agreed.terms.tile_set, Seat.HOST)
    return Snapshot(
        agreed.seat,
        agreed.names,
        agreed.terms,
        saved.record,
        game,
        Phase.OPENING,
        "",
        level=saved.level,
        kind=saved.kind,
        friend_key=agreed.keys[agreed.seat.other] if saved.kind is GameKind.FRIEND else b"",
    )


def updated_snapshot(
    last: Snapshot, session: Session, now_ms: int, clock: PracticeClock | None = None
) -> Snapshot:
    """`last`, brought up to date with all that the session knows. `clock` gave `now_ms`."""
    countdown = _countdown(session, now_ms)
    if countdown and clock:
        is_running = countdown.is_running and not clock.is_held
        countdown = Countdown(countdown.left_ms, clock.real_ms, is_running)
    state, requests = session.state, session.ledger.requests
    is_open, is_person = not session.ledger.is_over, last.is_with_friend
    askers = [each.seat for each in requests.pauses(session.turn) if each.is_waiting and is_open]
    return replace(
        last,
        game=state.game if state else last.game,
        phase=_phase(session),
        rack=session.rack,
        clock=countdown and steady(last.clock, countdown),
        is_overdue=is_person and session.is_overdue(now_ms),
        can_claim=is_person and session.can_claim(now_ms),
        claim_at_ms=_claim_at_ms(session, now_ms) if is_person else None,
        awaits_step=is_open and not session.awaits_turn,
        is_paused=session.is_paused,
        pause_asked_by=askers[-1] if askers and not session.is_paused else None,
        word_request=_word_request(session) if is_open else None,
        allowed_words=session.ledger.playable(session.seat).allowed,
    )


def _claim_at_ms(session: Session, now_ms: int) -> int | None:
    wait_ms = session.claim_in_ms(now_ms)
    return now_ms + wait_ms if wait_ms and session.is_overdue(now_ms) else None


def _phase(session: Session) -> Phase:
    state = session.state
    if session.ledger.is_over:
        return Phase.OVER
    if state and not state.steps and not state.game.ending:  # A last move may still be held.
        return Phase.PLAYING
    if not state or not state.game.turns:
        return Phase.OPENING
    is_shuffling = any(step.act is acts.Shuffle for step in state.steps)
    return Phase.SHUFFLING if is_shuffling else Phase.DRAWING


def _countdown(session: Session, now_ms: int) -> Countdown | None:
    clock, state = session.clock, session.state
    left_ms = clock.left_ms(now_ms)
    if left_ms is None or clock.limit_ms is None:
        return None
    if state and not state.steps:
        return Countdown(left_ms, now_ms, clock.is_running)
    return Countdown(clock.limit_ms, now_ms, is_running=False)


def steady(last: Countdown | None, current: Countdown) -> Countdown:
    """Keeping the same value while only time passes keeps an idle window asleep."""
    if last and last.is_running == current.is_running:
        return last if last.left_at(current.at_ms) == current.left_ms else current
    return current


def _word_request(session: Session) -> WordRequest | None:
    request = session.ledger.requests.last_for_words(session.turn)
    if request is None or request.accepted_at is not None:
        return None
    return WordRequest(request.seat, request.words, request.is_dismissed)
