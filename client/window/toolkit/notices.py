"""What floats above every scene: a passing message, and the tip for the widget in hand."""

from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.toolkit.geometry import cut_left, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, SMALL
from stavrolexo.client.window.toolkit.widgets import Widget

WIDTH_MAX = 620


class Toast(NamedTuple):
    text: str
    is_warning: bool
    until_ms: int


def reading_time_ms(text: str) -> int:
    return min(2500 + 55 * len(text), 15_000)


def draw_toast(canvas: Canvas, toast: Toast) -> None:
    theme, ruler = canvas.theme, canvas.ruler
    width = min(ruler.width(toast.text) + 2, WIDTH_MAX)
    height = min(ruler.height(toast.text, width), 6 * BODY.line_height)
    card = FRect(0, 14, width + 66, height + 24)
    card.centerx = canvas.area.centerx
    canvas.box(card, theme.text, 12)
    room = inset(card, 18, 12)
    canvas.icon(
        "warning" if toast.is_warning else "check", cut_left(room, 20, 10).center, theme.page
    )
    room.w = width
    canvas.paragraph(toast.text, room, BODY, theme.page)


def draw_tip(canvas: Canvas, widget: Widget) -> None:
    bubble = FRect(0, 0, canvas.ruler.width(widget.tip, SMALL) + 18, 26)
    is_low = widget.rect.centery > canvas.area.centery
    bubble.center = (
        widget.rect.centerx,
        widget.rect.top - 19 if is_low else widget.rect.bottom + 19,
    )
    bubble.clamp_ip(inset(canvas.area, 4))
    canvas.box(bubble, canvas.theme.text, 6)
    canvas.text(widget.tip, bubble, SMALL, canvas.theme.page, "centre")
