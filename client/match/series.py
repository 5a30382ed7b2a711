"""What lasts from one game to the next on a connection: the chat, rematches and their score."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from stavrolexo.client.games.notes import ChatLine
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import CHAT_LENGTH_MAX, clean_line
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.session.messages import Chat, NoRematch, Rematch
from stavrolexo.protocol.terms import NONCE_BYTES, Agreement

CHAT_LINES_MAX = 200

Aside = Chat | Rematch | NoRematch


def rematch_agreement(agreement: Agreement, game_id: bytes) -> Agreement:
    """The same terms again. The last game's id is fresh, so both can derive the new nonce."""
    return replace(agreement, nonce=digest("rematch", game_id)[:NONCE_BYTES])


class Series:
    def __init__(self, seat: Seat, chat: Sequence[ChatLine] = ()) -> None:
        self.seat = seat
        self.chat: deque[ChatLine] = deque(chat, maxlen=CHAT_LINES_MAX)
        self.unsent: deque[Aside] = deque(maxlen=CHAT_LINES_MAX)
        self.unsent.extend(Chat(line.text) for line in chat if line.is_waiting)
        self.want_rematch: set[Seat] = set()
        self.is_declined = False  # Our request for a rematch.
        self.game_number = 1
        self._winners: dict[int, Seat | None] = {}
        self._last_request: Rematch | None = None

    @property
    def wins(self) -> tuple[int, int]:
        winners = list(self._winners.values())
        return winners.count(Seat.HOST), winners.count(Seat.GUEST)

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        return tuple(self.chat)

    def take_unsent(self) -> list[Aside]:
        """What waited for a connection. From here on it counts as sent."""
        messages = list(self.unsent)
        if messages:
            self.unsent.clear()
            sent = [replace(line, is_waiting=False) for line in self.chat]
            self.chat = deque(sent, maxlen=CHAT_LINES_MAX)
        return messages

    def note_result(self, report: Report) -> None:
        self._winners[self.game_number] = report.result.winner if report.result else None

    def say(self, seat: Seat, text: str) -> None:
        if line := clean_line(text, CHAT_LENGTH_MAX):
            self.chat.append(ChatLine(seat, line, is_waiting=seat is self.seat))
            if seat is self.seat:
                self.unsent.append(Chat(line))

    def ask_rematch(self, game_id: bytes) -> None:
        self.want_rematch.add(self.seat)
        self.is_declined = False
        self._last_request = Rematch(game_id)
        self.unsent.append(self._last_request)

    def decline_rematch(self, game_id: bytes, *, can_tell: bool) -> None:
        """The first release has no way to be told, and waits until we leave."""
        if self.want_rematch == {self.seat.other}:
            self.want_rematch.clear()
            self.unsent.extend([NoRematch(game_id)] if can_tell else [])

    def hear_no_rematch(self) -> None:
        if self.want_rematch == {self.seat}:
            self.want_rematch.clear()
            self.is_declined, self._last_request = True, None

    def repeat_request(self) -> None:
        """The last connection may have lost our request, even one that began this game."""
        if self._last_request:
            self.unsent.appendleft(self._last_request)

    def begin_next_game(self) -> None:
        self.want_rematch.clear()
        self.is_declined = False
        self.game_number += 1
