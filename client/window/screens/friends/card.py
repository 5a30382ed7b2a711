"""A notice in the corner of the window. Under it everything goes on, and keeps the keyboard."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.screens.game.layout import game_columns
from stavrolexo.client.window.toolkit.dialog import Answer
from stavrolexo.client.window.toolkit.geometry import columns, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG, Ruler
from stavrolexo.client.window.toolkit.paint.theme import BLACK, Theme, faded
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Paragraph, Widget

MARGIN = 10
PADDING = 12
BUTTON_HEIGHT = 38
DETAIL_LINES_MAX = 8


class Notice(NamedTuple):
    title: str
    detail: str
    answers: Sequence[Answer]


def notice_widgets(notice: Notice, area: FRect, ruler: Ruler, theme: Theme) -> Iterator[Widget]:
    """In a game it covers neither the board, nor the clock, nor the buttons that end a turn."""
    width = game_columns(area).tools.w
    inner = width - 2 * PADDING
    title = ruler.height(notice.title, inner, STRONG)
    detail = min(ruler.height(notice.detail, inner, SMALL), DETAIL_LINES_MAX * SMALL.line_height)
    height = 2 * PADDING + title + (detail + 4 if notice.detail else 0) + 10 + BUTTON_HEIGHT
    card = FRect(area.right - width - MARGIN, MARGIN, width, height)
    room = inset(card, PADDING)
    yield Drawing(_draw_card).at(card)
    yield Paragraph(notice.title, STRONG).at(cut_top(room, title, 4))
    if notice.detail:
        yield Paragraph(notice.detail, SMALL, theme.muted).at(cut_top(room, detail, 4))
    cut_top(room, 6, 0)
    for answer, place in zip(notice.answers, columns(room, len(notice.answers), 8), strict=True):
        yield Button(answer.label, answer.action or (lambda: None), answer.kind).at(place)


def _draw_card(canvas: Canvas, rect: FRect) -> None:
    for spread in (6, 3):
        canvas.box(inset(rect, -spread).move(0, 2), faded(BLACK, 0.08), 12 + spread)
    canvas.box(rect, canvas.theme.card, 12)
    canvas.outline(rect, canvas.theme.accent, 12, 2)
