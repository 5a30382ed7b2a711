"""Requests for a pause or for a word to be allowed, and their answers.

Each answer only ever sets a flag, so the outcome is the same in whatever order they arrive.
"""

from collections import Counter
from dataclasses import dataclass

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

    @property
    def is_waiting(self) -> bool:
        return self.accepted_at is None and not self.is_dismissed


def are_askable(words: tuple[str, ...], game: Game) -> bool:
    letters = set(game.tile_set.letters)
    spelled = all(2 <= len(word) <= SIZE and set(word) <= letters for word in words)
    return spelled and 1 <= len(words) <= WORDS_MAX


class Requests:
    def __init__(self) -> None:
        self._all: dict[bytes, Request] = {}
        self._asks: Counter[tuple[Seat, int]] = Counter()
        self._answers: Counter[tuple[Seat, int]] = Counter()

    def apply(self, entry: Entry, act: acts.RequestAct, game: Game, seen: int) -> None:
        """Apply `act`, whose author held `game` and `seen` entries of the other's."""
        if isinstance(act, acts.Accept | acts.Dismiss):
            self._answer(entry, act, len(game.turns), seen)
            return
        seat, turn = entry.body.seat, len(game.turns)
        words = act.words if isinstance(act, acts.AskWords) else ()
        if act.turn != turn or (isinstance(act, acts.AskWords) and not are_askable(words, game)):
            raise Fault(Cheat.BAD_REQUEST)
        if not self.may_ask(seat, turn):
            raise Fault(Cheat.FLOOD)
        self._asks[seat, turn] += 1
        self._all[entry.hash] = Request(entry.hash, seat, entry.body.number, turn, words)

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
        return frozenset(
            word
            for each in self._all.values()
            if each.accepted_at is not None and (each.seat is not seat or each.accepted_at < seen)
            for word in each.words
        )

    def _answer(self, entry: Entry, act: acts.Accept | acts.Dismiss, turn: int, seen: int) -> None:
        seat, request = entry.body.seat, self._all.get(act.request)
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
        elif request.accepted_at is None:
            request.accepted_at = entry.body.number
