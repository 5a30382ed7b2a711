"""Talking to the other player."""

from collections.abc import Callable, Iterator

from pygame import FRect

from stavrolexo.client.games.notes import ChatLine
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.window.screens.game.status import NAME_SHOWN
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import cut_bottom, cut_right, cut_top, inset
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Label,
    TextField,
    TextView,
    Widget,
)
from stavrolexo.client.window.toolkit.widgets.scrolling import Passage
from stavrolexo.core.text import CHAT_LENGTH_MAX, clean_line

LINES_SHOWN = 100
HEADER_HEIGHT = 24
ENTRY_HEIGHT = 36


def _short(name: str) -> str:
    """A long name would leave a narrow chat no room for the message."""
    return name if len(name) <= NAME_SHOWN else f"{name[: NAME_SHOWN - 1].rstrip()}…"


class ChatPanel:
    def __init__(self, app: App, say: Callable[[str], object]) -> None:
        self.app, self._say = app, say
        self.is_muted = False
        placeholder = app.texts("game.chat.placeholder")
        self.field = TextField("", placeholder, CHAT_LENGTH_MAX, on_submit=self._send)
        self.view = TextView(follows_end=True)
        self.view.takes_focus = False

    def _send(self, text: str) -> None:
        if line := clean_line(text, CHAT_LENGTH_MAX):
            self._say(line)
            self.is_muted = False
        self.field.text = ""

    def _toggle_mute(self) -> None:
        self.is_muted = not self.is_muted

    def _passages(self, snapshot: Snapshot) -> list[Passage]:
        theme = self.app.theme
        if self.is_muted or not snapshot.chat:
            key = "game.chat.muted" if self.is_muted else "game.chat.empty"
            return [(self.app.texts(key), SMALL, theme.muted)]
        return [self._passage(line, snapshot) for line in snapshot.chat[-LINES_SHOWN:]]

    def _passage(self, line: ChatLine, snapshot: Snapshot) -> Passage:
        theme = self.app.theme
        text = f"{_short(snapshot.names[line.seat])}: {clean_line(line.text, CHAT_LENGTH_MAX)}"
        if line.is_waiting:
            return self.app.texts("game.chat.waiting", line=text), SMALL, theme.muted
        return text, SMALL, theme.accent if line.seat is snapshot.seat else theme.text

    def widgets(self, snapshot: Snapshot, column: FRect) -> Iterator[Widget]:
        """Take the room for them from the bottom of `column`."""
        rect = cut_bottom(column, max(52, column.h * 0.5), 8)
        texts, room = self.app.texts, inset(rect, 8)
        entry = cut_bottom(room, ENTRY_HEIGHT, 6)
        send = cut_right(entry, ENTRY_HEIGHT, 4)
        yield Card().at(rect)
        header = cut_top(room, HEADER_HEIGHT, 0) if room.h >= 2.5 * HEADER_HEIGHT else None
        if room.h >= SMALL.line_height:
            self.view.passages = self._passages(snapshot)
            yield self.view.at(FRect(room.x + 4, room.y, room.w - 4, room.h))
        yield self.field.at(entry)
        yield Button(
            texts("game.chat.send"),
            lambda: self._send(self.field.text),
            "primary",
            icon="send",
            icon_only=True,
            enabled=bool(self.field.text.strip()),
        ).at(send)
        if header:
            label = texts("game.chat.unmute" if self.is_muted else "game.chat.mute")
            icon = "chat" if self.is_muted else "chat_off"
            mute = Button(label, self._toggle_mute, "quiet", icon=icon, icon_only=True)
            yield mute.at(cut_right(header, ENTRY_HEIGHT, 4).move(0, -3))
            title = Label(texts("game.chat.title"), CAPTION, self.app.theme.muted)
            yield title.at(header.move(4, -3))
