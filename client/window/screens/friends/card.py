"""A notice in the corner of the window. Under it everything goes on, and keeps the keyboard."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.screens.game.layout import game_columns
from stavrolexo.client.window.shared.faces import Portrait
from stavrolexo.client.window.toolkit.dialog import Answer
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG, Ruler
from stavrolexo.client.window.toolkit.paint.theme import BLACK, Theme, faded
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Paragraph, Widget

MARGIN = 10
PADDING = 12
BUTTON_HEIGHT = 38
FACE_SIDE = 40
DETAIL_LINES_MAX = 8


class Notice(NamedTuple):
    title: str
    detail: str
    answers: Sequence[Answer]
    face: str


def notice_widgets(notice: Notice, area: FRect, ruler: Ruler, theme: Theme) -> Iterator[Widget]:
    """In a game it covers neither the board, nor the clock, nor the buttons that end a turn."""
    width = game_columns(area).tools.w
    inner = width - 2 * PADDING
    title = ruler.height(notice.title, inner - FACE_SIDE - 8, STRONG)
    heading = max(title, FACE_SIDE)
    labels = [ruler.width(each.label, STRONG) + 17 for each in notice.answers]
    spare = (inner - sum(labels) - 6 * (len(labels) - 1)) / len(labels)
    detail = min(ruler.height(notice.detail, inner, SMALL), DETAIL_LINES_MAX * SMALL.line_height)
    height = 2 * PADDING + heading + (detail + 4 if notice.detail else 0) + 10 + BUTTON_HEIGHT
    card = FRect(area.right - width - MARGIN, MARGIN, width, height)
    room = inset(card, PADDING)
    yield Drawing(_draw_card).at(card)
    row = cut_top(room, heading, 4)
    yield Portrait(notice.face).at(cut_left(row, FACE_SIDE, 8))
    yield Paragraph(notice.title, STRONG).at(centred(row, row.w, title))
    if notice.detail:
        yield Paragraph(notice.detail, SMALL, theme.muted).at(cut_top(room, detail, 4))
    cut_top(room, 6, 0)
    for answer, label in zip(notice.answers, labels, strict=True):
        place = cut_left(room, label + spare, 6)
        yield Button(answer.label, answer.action or (lambda: None), answer.kind).at(place)


def _draw_card(canvas: Canvas, rect: FRect) -> None:
    for spread in (6, 3):
        canvas.box(inset(rect, -spread).move(0, 2), faded(BLACK, 0.08), 12 + spread)
    canvas.box(rect, canvas.theme.card, 12)
    canvas.outline(rect, canvas.theme.accent, 12, 2)
