"""Requests for a pause or for a word to be allowed, and their answers.

An answer is weighed by what its author had seen, so the order of arrival changes nothing.
"""

from collections import Counter
from dataclasses import dataclass, field

from stavrolexo.core.rules.board import SIZE
from stavrolexo.core.rules.game import Game, Seat
from stavrolexo.core.rules.tiles import RACK_SIZE
from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.entries import Entry

ASKS_A_TURN_MAX = 16
ANSWERS_A_TURN_MAX = 4 * ASKS_A_TURN_MAX  # Both answers to every request of both players.
WORDS_MAX = RACK_SIZE + 1  # As many as one move can form.


@dataclass
class Request:
    """For a pause if it names no words."""

    hash: bytes
    seat: Seat
    number: int
    turn: int
    words: tuple[str, ...]
    accepted_at: int | None = None  # The number of the other seat's entry that accepted it.
    is_dismissed: bool = False
    dismissed_at: dict[Seat, int] = field(default_factory=dict)  # Each seat's first dismissal.
    has_late_accept: bool = False  # One whose author had seen a dismissal or a later turn.
    closed_after: int | None = None  # How many entries the asker had seen on moving on.

    @property
    def is_waiting(self) -> bool:
        return self.accepted_at is None and not self.is_dismissed

    def close(self, seen: int) -> None:
        if self.closed_after is None:
            self.closed_after = seen


def are_askable(words: tuple[str, ...], game: Game) -> bool:
    letters = set(game.tile_set.letters)
    spelled = all(2 <= len(word) <= SIZE and set(word) <= letters for word in words)
    return spelled and 1 <= len(words) <= WORDS_MAX


class Requests:
    def __init__(self) -> None:
        # Otherwise an accept also counts if it crossed the asker's next move or their withdrawal.
        self.asker_must_see_accept = False
        self._all: dict[bytes, Request] = {}
        self._asks: Counter[tuple[Seat, int]] = Counter()
        self._answers: Counter[tuple[Seat, int]] = Counter()

    def apply(self, entry: Entry, act: acts.RequestAct, game: Game, seen: int) -> None:
        """Apply `act`, whose author held `game` and `seen` entries of the other's."""
        if isinstance(act, acts.Accept | acts.Dismiss):
            self._answer(entry, act, game, seen)
            return
        seat, turn = entry.body.seat, len(game.turns)
        words = act.words if isinstance(act, acts.AskWords) else ()
        if act.turn != turn or (isinstance(act, acts.AskWords) and not are_askable(words, game)):
            raise Fault(Cheat.BAD_REQUEST)
        if not self.may_ask(seat, turn):
            raise Fault(Cheat.FLOOD)
        self._asks[seat, turn] += 1
        self._all[entry.hash] = Request(entry.hash, seat, entry.body.number, turn, words)

    def end_turn(self, seat: Seat, seen: int) -> None:
        """`seat` has taken a turn, having seen that many entries of the other's."""
        for each in self._all.values():
            if each.seat is seat:
                each.close(seen)

    def may_ask(self, seat: Seat, turn: int) -> bool:
        return self._asks[seat, turn] < ASKS_A_TURN_MAX

    def pauses(self, turn: int) -> list[Request]:
        """This turn's pause requests that are waiting or in force."""
        current = (each for each in self._all.values() if each.turn == turn)
        return [each for each in current if not each.words and not each.is_dismissed]

    def is_paused(self, turn: int) -> bool:
        return any(each.accepted_at is not None for each in self.pauses(turn))

    def last_for_words(self, turn: int) -> Request | None:
        latest_first = reversed(self._all.values())
        return next((each for each in latest_first if each.turn == turn and each.words), None)

    def allowed_words(self, seat: Seat, seen: int) -> frozenset[str]:
        """The words that both agreed on, as far as `seat` knew after `seen` entries."""
        granted = (each for each in self._all.values() if self._is_granted(each, seat, seen))
        return frozenset(word for each in granted for word in each.words)

    def accepted_late(self, asker: Seat) -> frozenset[str]:
        """The words that `asker` asked for, and that the other accepted when it was too late."""
        late = (each for each in self._all.values() if each.seat is asker and each.has_late_accept)
        return frozenset(word for each in late for word in each.words)

    def _is_granted(self, request: Request, seat: Seat, seen: int) -> bool:
        if request.accepted_at is None or (request.seat is seat and request.accepted_at >= seen):
            return False
        if self.asker_must_see_accept and request.closed_after is not None:
            return request.accepted_at < request.closed_after
        return True

    def _answer(self, entry: Entry, act: acts.Accept | acts.Dismiss, game: Game, seen: int) -> None:
        seat, turn, request = entry.body.seat, len(game.turns), self._all.get(act.request)
        if request is None:
            raise Fault(Cheat.BAD_REQUEST)
        is_own = request.seat is seat
        if isinstance(act, acts.Accept) if is_own else request.number >= seen:
            raise Fault(Cheat.BAD_REQUEST)
        if self._answers[seat, turn] >= ANSWERS_A_TURN_MAX:
            raise Fault(Cheat.FLOOD)
        self._answers[seat, turn] += 1
        if isinstance(act, acts.Dismiss):
            request.is_dismissed = True
            request.dismissed_at.setdefault(seat, entry.body.number)
            if is_own and game.on_turn is seat:  # Off turn, the word may be on its way already.
                request.close(seen)
        elif (
            turn != request.turn
            or seat in request.dismissed_at
            or request.dismissed_at.get(seat.other, seen) < seen
        ):
            request.has_late_accept = True
        elif request.accepted_at is None:
            request.accepted_at = entry.body.number
