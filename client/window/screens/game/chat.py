"""Talking to the other player."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from pygame import FRect

from stavrolexo.client.games.notes import ChatLine
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.window.screens.game.chat_log import Bubble, ChatLog
from stavrolexo.client.window.screens.game.chat_phrases import EMOJI, EmojiButton, PhrasePicker
from stavrolexo.client.window.screens.game.layout import GAP
from stavrolexo.client.window.screens.game.players import faces_of
from stavrolexo.client.window.shared.link import Link
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import Button, Card, Label, TextField, Widget
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import CHAT_LENGTH_MAX, clean_line

LINES_SHOWN = 100
PADDING = 6
HEADER_HEIGHT, READY_HEIGHT, ENTRY_HEIGHT = 24, 30, 34
HEIGHT_MIN = ENTRY_HEIGHT + 2 * PADDING
HEIGHT_WANTED = 170  # Below this there is no row of emoji, and the buttons lose their words.
HEIGHT_ROOMY = 190  # From here on there is a heading.
MOVES_HEIGHT_MIN = 46  # A strip of the column that is lower would show no move, so we take it.


class ChatPanel:
    def __init__(self, app: App, say: Callable[[str], object]) -> None:
        self.app, self._say = app, say
        self.is_muted = False
        placeholder = app.texts("game.chat.placeholder")
        self.field = TextField("", placeholder, CHAT_LENGTH_MAX, on_submit=self._send_typed)
        self.view = ChatLog()

    def _send(self, text: str) -> None:
        if line := clean_line(text, CHAT_LENGTH_MAX):
            self._say(line)
            self.is_muted = False
            self.view.scroll_to(self.view.overflow)

    def _send_typed(self, text: str) -> None:
        self._send(text)
        self.field.text = ""

    def _add_emoji(self, emoji: str) -> None:
        """It joins a message that is being typed, or else goes by itself."""
        if self.field.text.strip():
            self.field.type_text(emoji)
        else:
            self._send(emoji)

    def _toggle_mute(self) -> None:
        self.is_muted = not self.is_muted

    @property
    def _mute_label(self) -> str:
        return self.app.texts("game.chat.unmute" if self.is_muted else "game.chat.mute")

    def _pick_phrase(self) -> None:
        mute = Answer(self._mute_label, self._toggle_mute)
        self.app.push(PhrasePicker(self.app, self._send, self._add_emoji, mute))

    def widgets(self, snapshot: Snapshot, column: FRect) -> Iterator[Widget]:
        """Take the room for them from the bottom of `column`."""
        bubbles = self._bubbles(snapshot)
        latest = bubbles[-1].height(self.app.ruler, column.w - 2 * PADDING) if bubbles else 0
        height = _share_of(column.h, latest)
        if height < HEIGHT_MIN:
            return
        card = cut_bottom(column, height, GAP)
        room, is_low = inset(card, PADDING), height < HEIGHT_WANTED
        yield Card().at(card)
        yield from self._entry(cut_bottom(room, ENTRY_HEIGHT, 3), is_low)
        if not is_low:
            yield from self._ready(cut_bottom(room, READY_HEIGHT, 2))
        if height >= HEIGHT_ROOMY and room.h - HEADER_HEIGHT - 2 >= latest:
            yield from self._header(cut_top(room, HEADER_HEIGHT, 2))
        if room.h >= SMALL.line_height:
            yield self._said(snapshot, bubbles).at(room)

    def _entry(self, row: FRect, is_low: bool) -> Iterator[Widget]:
        label, text = self.app.texts("game.chat.send"), self.field.text
        send = Button(
            label,
            partial(self._send_typed, text),
            "primary",
            icon="send",
            icon_only=is_low,
            enabled=bool(text.strip()),
        )
        width = ENTRY_HEIGHT if is_low else self.app.ruler.width(label, STRONG) + 18
        send.at(cut_right(row, width, 4))
        if is_low:
            phrases = EmojiButton("🙂", self._pick_phrase, self.app.texts("game.chat.phrases"))
            yield phrases.at(cut_left(row, READY_HEIGHT, 2))
        yield from (self.field.at(row), send)

    def _ready(self, row: FRect) -> Iterator[Widget]:
        phrases = Link(self.app.texts("game.chat.phrases"), self._pick_phrase)
        place = cut_right(row, phrases.width(self.app.ruler), 2)
        places = columns(row, int(row.w // READY_HEIGHT), 0)
        for emoji, cell in zip(EMOJI, places, strict=False):
            yield EmojiButton(emoji, partial(self._add_emoji, emoji)).at(cell)
        yield phrases.at(centred(place, place.w, Link.HEIGHT))

    def _header(self, row: FRect) -> Iterator[Widget]:
        icon = "chat" if self.is_muted else "chat_off"
        mute = Button(self._mute_label, self._toggle_mute, "quiet", icon=icon, icon_only=True)
        yield mute.at(cut_right(row, ENTRY_HEIGHT, 4))
        title = Label(self.app.texts("game.chat.title"), CAPTION, self.app.theme.muted)
        yield title.at(inset(row, 4, 0))

    def _bubbles(self, snapshot: Snapshot) -> tuple[Bubble, ...]:
        lines = () if self.is_muted else snapshot.chat[-LINES_SHOWN:]
        # With a connection a line waits only for a moment, and a note would flicker.
        waiting = "" if snapshot.is_connected else self.app.texts("game.chat.waiting")
        return _as_bubbles(lines, snapshot.seat, waiting)

    def _said(self, snapshot: Snapshot, bubbles: tuple[Bubble, ...]) -> Widget:
        texts = self.app.texts
        if not bubbles:
            key = "game.chat.muted" if self.is_muted else "game.chat.empty"
            return Label(texts(key), SMALL, self.app.theme.muted, "centre")
        self.view.face = faces_of(self.app, snapshot)[snapshot.seat.other]
        self.view.bubbles = bubbles
        return self.view


def _share_of(column: float, latest: float) -> float:
    """Enough for the `latest` message. If that crowds the moves out, only a chat in use does so."""
    height = max(column * 0.55, HEIGHT_WANTED, HEIGHT_MIN + READY_HEIGHT + 6 + latest)
    if column - height >= MOVES_HEIGHT_MIN:
        return height
    return column if latest else min(column, HEIGHT_MIN)


@lru_cache(maxsize=1)
def _as_bubbles(lines: tuple[ChatLine, ...], seat: Seat, waiting: str) -> tuple[Bubble, ...]:
    return tuple(
        Bubble(clean_line(line.text, CHAT_LENGTH_MAX), line.seat is seat, waiting * line.is_waiting)
        for line in lines
    )
