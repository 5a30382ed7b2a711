"""Ready phrases and emoji, for whoever would rather click than type."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, columns, cut_top
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import TextStyle
from stavrolexo.client.window.toolkit.widgets import Button, Widget

PHRASES = ("hello", "luck", "nice", "thanks", "tiles", "moment", "played", "again", "bye")
EMOJI = "👍😀😂❤👏😮😢😘🙂😉😎🤔😅😴🙏🎉🍀☕"  # The first few are on the chat's own panel.
PHRASE_COLUMNS, EMOJI_COLUMNS = 3, 9
ROWS = len(PHRASES) // PHRASE_COLUMNS + len(EMOJI) // EMOJI_COLUMNS
GAP = 8

Listener = Callable[[str], object]


class EmojiButton(Button):
    def __init__(self, emoji: str, on_press: Callable[[], object], label: str = "") -> None:
        super().__init__(label or emoji, on_press)
        self.emoji, self.tip = emoji, label

    def draw(self, canvas: Canvas) -> None:
        if self.pointer:
            canvas.box(self.rect, canvas.theme.control)
        self.draw_focus(canvas)
        canvas.text(self.emoji, self.rect, TextStyle(min(self.rect.size) * 0.6), align="centre")


class PhrasePicker(Dialog):
    """A click chooses one and closes it. It has `mute`, for which a low chat has no room."""

    width = 640
    body_height = ROWS * (CONTROL_HEIGHT + GAP) - GAP

    def __init__(self, app: App, on_phrase: Listener, on_emoji: Listener, mute: Answer) -> None:
        super().__init__(app, app.texts("game.chat.say"))
        self.answers = [mute, *self.answers]
        self._on_phrase, self._on_emoji = on_phrase, on_emoji

    def body(self, area: FRect) -> Iterable[Widget]:
        phrases = [self.texts(f"game.chat.phrase.{key}") for key in PHRASES]
        for text, place in zip(phrases, _grid(area, len(phrases), PHRASE_COLUMNS), strict=True):
            yield Button(text, partial(self._choose, self._on_phrase, text)).at(place)
        for emoji, place in zip(EMOJI, _grid(area, len(EMOJI), EMOJI_COLUMNS), strict=True):
            yield EmojiButton(emoji, partial(self._choose, self._on_emoji, emoji)).at(place)

    def _choose(self, listener: Listener, text: str) -> None:
        self.close()
        listener(text)


def _grid(area: FRect, count: int, across: int) -> list[FRect]:
    lines = [cut_top(area, CONTROL_HEIGHT, GAP) for _ in range(count // across)]
    return [cell for line in lines for cell in columns(line, across, GAP)]
