"""What the two players have said, in bubbles."""

from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.toolkit.geometry import inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, Ruler, TextStyle, is_emoji
from stavrolexo.client.window.toolkit.widgets.scrolling import BAR_WIDTH, Scrolling

FACE_SIDE, GAP = 22, 4
PADDING_ACROSS, PADDING_DOWN = 8, 3
BIG_EMOJI_MAX = 3
_BESIDE_TEXT = BAR_WIDTH + FACE_SIDE + GAP + 2 * PADDING_ACROSS
_WORDS, _BIG_EMOJI = TextStyle(14), TextStyle(24)


class Bubble(NamedTuple):
    text: str
    is_ours: bool
    note: str = ""  # Under it.

    @property
    def style(self) -> TextStyle:
        return _BIG_EMOJI if len(self.text) <= BIG_EMOJI_MAX and is_emoji(self.text) else _WORDS

    def height(self, ruler: Ruler, log_width: float) -> float:
        words = ruler.height(self.text, log_width - _BESIDE_TEXT, self.style)
        return words + 2 * PADDING_DOWN + SMALL.line_height * bool(self.note)


class ChatLog(Scrolling):
    """Ours are on the right. Theirs are on the left, beside their `face`."""

    takes_focus = False

    def __init__(self) -> None:
        super().__init__(follows_end=True)
        self.bubbles: tuple[Bubble, ...] = ()
        self._heights: list[float] = []
        self._measured: object = None  # What they were measured for: a long chat takes a while.
        self.face = ""

    @property
    def _text_width(self) -> float:
        return self.rect.w - _BESIDE_TEXT

    def settle(self) -> None:
        if self._measured != (wanted := (self.bubbles, self.rect.w, self.ruler)):
            self._measured = wanted
            self._heights = [each.height(self.ruler, self.rect.w) for each in self.bubbles]
        super().settle()

    @property
    def content_height(self) -> float:
        return sum(self._heights) + GAP * (len(self._heights) - 1)

    def draw_content(self, canvas: Canvas) -> None:
        top, width = self.rect.y - self.offset, self.rect.w - BAR_WIDTH * bool(self.overflow)
        for bubble, height in zip(self.bubbles, self._heights, strict=True):
            row = FRect(self.rect.x, top, width, height)
            if row.colliderect(self.rect):
                self._draw_bubble(canvas, bubble, row)
            top += row.h + GAP

    def _draw_bubble(self, canvas: Canvas, bubble: Bubble, row: FRect) -> None:
        theme, style = canvas.theme, bubble.style
        lines = self.ruler.wrap(bubble.text, self._text_width, style)
        width = max(self.ruler.width(line, style) for line in lines) + 2 * PADDING_ACROSS
        box = FRect(0, row.y, width, len(lines) * style.line_height + 2 * PADDING_DOWN)
        if bubble.is_ours:
            box.right = row.right
        else:
            box.x = row.x + FACE_SIDE + GAP
            draw_face(canvas, self.face, FRect(row.x, box.bottom - FACE_SIDE, FACE_SIDE, FACE_SIDE))
        if style is _WORDS:
            canvas.box(box, theme.accent_soft if bubble.is_ours else theme.control, 11)
        room = inset(box, PADDING_ACROSS, PADDING_DOWN)
        room.w = self._text_width
        canvas.paragraph(bubble.text, room, style)
        if bubble.note:
            place = FRect(row.x, box.bottom, row.w, SMALL.line_height)
            canvas.text(bubble.note, place, SMALL, theme.muted, "right")
