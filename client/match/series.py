"""What lasts from one game to the next on a connection: the chat, rematches and their score."""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from stavrolexo.client.games.notes import ChatLine
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import CHAT_LENGTH_MAX, clean_line
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.session.messages import Aside, Chat, Line, NoRematch, Receipt, Rematch
from stavrolexo.protocol.terms import NONCE_BYTES, Agreement

CHAT_LINES_MAX = 200
LINE_ID_BITS = 48  # Random, since a count would start again with notes that were lost.


def rematch_agreement(agreement: Agreement, game_id: bytes) -> Agreement:
    """The same terms again. The last game's id is fresh, so both can derive the new nonce."""
    return replace(agreement, nonce=digest("rematch", game_id)[:NONCE_BYTES])


class Series:
    def __init__(self, seat: Seat, chat: Sequence[ChatLine] = ()) -> None:
        self.seat = seat
        self.chat: deque[ChatLine] = deque(chat, maxlen=CHAT_LINES_MAX)
        self.unsent: deque[Aside] = deque(maxlen=CHAT_LINES_MAX)
        self.receipt: Receipt | None = None  # To send once the chat is on disk.
        self.want_rematch: set[Seat] = set()
        self.is_declined = False  # Our request for a rematch.
        self.game_number = 1
        self._winners: dict[int, Seat | None] = {}
        self._last_request: Rematch | None = None
        self._on_their_way: set[int] = set()  # Our lines that this connection has carried.

    @property
    def wins(self) -> tuple[int, int]:
        winners = list(self._winners.values())
        return winners.count(Seat.HOST), winners.count(Seat.GUEST)

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        return tuple(self.chat)

    def take_unsent(self, *, has_receipts: bool) -> list[Aside]:
        """What waited for a connection. Without receipts, what is sent counts as arrived."""
        lines = [x for x in self.chat if x.is_waiting and x.id not in self._on_their_way]
        self._on_their_way.update(line.id for line in lines)
        if lines and not has_receipts:
            self.hear_receipt(Receipt(lines[-1].id))
        messages = list(self.unsent)
        self.unsent.clear()
        return [*messages, *(Line(x.id, x.text) if has_receipts else Chat(x.text) for x in lines)]

    def note_result(self, report: Report) -> None:
        self._winners[self.game_number] = report.result.winner if report.result else None

    def say(self, seat: Seat, text: str, line_id: int | None = None) -> None:
        if line := clean_line(text, CHAT_LENGTH_MAX):
            line_id = secrets.randbits(LINE_ID_BITS) if line_id is None else line_id
            self.chat.append(ChatLine(seat, line, seat is self.seat, line_id))

    def hear_line(self, line: Line) -> None:
        """It comes again if its receipt was lost."""
        if not any(each.id == line.id for each in self.chat):
            self.say(self.seat.other, line.text, line.id)
        self.receipt = Receipt(line.id)

    def hear_receipt(self, receipt: Receipt) -> None:
        ids = [line.id for line in self.chat]
        for index in range(ids.index(receipt.id) + 1 if receipt.id in ids else 0):
            self.chat[index] = replace(self.chat[index], is_waiting=False)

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
        """The last connection may have lost it, even if it began this game. And chat too."""
        self._on_their_way.clear()
        self.receipt = None
        if self._last_request:
            self.unsent.appendleft(self._last_request)

    def begin_next_game(self) -> None:
        self.want_rematch.clear()
        self.is_declined = False
        self.game_number += 1
