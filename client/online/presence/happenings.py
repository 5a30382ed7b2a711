"""What the player should hear about games that go on in the background."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.online.presence.stream import Stream


class Happened(StrEnum):
    """A member's value is its key in the language catalogues."""

    TURN = "friends.notice.turn"
    TIMED_TURN = "friends.notice.timed_turn"
    ASKED = "friends.notice.asked"
    WROTE = "friends.notice.wrote"
    ENDED = "friends.notice.ended"


@dataclass(frozen=True)
class Happening:
    what: Happened
    friend: bytes
    record: Path
    text: str = ""  # What they wrote.


class Lookout:
    def __init__(self) -> None:
        self._last: dict[Path, Snapshot] = {}  # One delivery may take more than one opening.
        self._known_turns: dict[Path, int] = {}  # The player has seen, or been told of, this one.

    def look(self, stream: Stream, *, is_friend_looking: bool) -> Happening | None:
        """What is new since the last look at this game."""
        now, record = stream.match.snapshot, stream.game.record
        before, self._last[record] = self._last.get(record, now), now
        turns, what, text = len(now.game.turns), None, ""
        is_new_turn = now.is_our_turn and self._known_turns.get(record) != turns
        if stream.is_on_screen:
            self._known_turns[record] = turns
        elif now.phase is Phase.OVER and before.phase is not Phase.OVER:
            what = Happened.ENDED
        elif is_new_turn and (
            is_friend_looking or not before.is_our_turn or now.game != before.game
        ):
            self._known_turns[record] = turns
            what = Happened.TIMED_TURN if now.clock and now.clock.is_running else Happened.TURN
        elif _is_asked(now) and not _is_asked(before):
            what = Happened.ASKED
        elif (lines := _their_chat(now)) and lines != _their_chat(before):
            what, text = Happened.WROTE, lines[-1]
        return Happening(what, stream.game.friend, record, text) if what else None


def _their_chat(snapshot: Snapshot) -> list[str]:
    return [line.text for line in snapshot.chat if line.seat is not snapshot.seat]


def _is_asked(snapshot: Snapshot) -> bool:
    words, other = snapshot.word_request, snapshot.seat.other
    return snapshot.pause_asked_by is other or bool(
        words and words.seat is other and not words.is_declined
    )
