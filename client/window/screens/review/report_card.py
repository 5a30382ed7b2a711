"""How well each player played, side by side."""

from pygame import FRect

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.review.state import Review
from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, STRONG
from stavrolexo.core.analysis.turns import summarise

HEIGHT_MIN, HEIGHT_MAX = 112, 230
_FIGURES = ("best", "mistakes", "cost", "missed")


def figures_for(review: Review, player: int, texts: Texts) -> list[str]:
    """In the order of `_FIGURES`."""
    turns = review.turns.values()
    summary = summarise(turns, player)
    if not summary.turns:
        return ["–"] * len(_FIGURES)
    mistakes = sum(turn.is_mistake for turn in turns if turn.question.player == player)
    best = texts("review.card.share", found=summary.best_found, turns=summary.turns)
    return [best, *map(str, (mistakes, round(summary.cost), summary.missed))]


def draw_report_card(canvas: Canvas, rect: FRect, review: Review, texts: Texts) -> None:
    theme, is_roomy = canvas.theme, rect.h > 190
    width = rect.w * (0.56 if is_roomy else 0.42)
    heads = columns(cut_right(inset(cut_top(rect, 66 if is_roomy else 26, 2), 8, 0), width), 2, 6)
    for face, name, head in zip(review.faces, review.transcript.names, heads, strict=True):
        if is_roomy:
            canvas.text(name, FRect(head.x, head.bottom - 20, head.w, 20), CAPTION, align="centre")
            head.h -= 22
        draw_face(canvas, face, centred(head, head.h, head.h))
    pairs = zip(*(figures_for(review, player, texts) for player in (0, 1)), strict=True)
    for number, (name, pair, row) in enumerate(
        zip(_FIGURES, pairs, rows(rect, len(_FIGURES), 0), strict=True)
    ):
        if number % 2 == 0:
            canvas.box(row, theme.page, 7)
        room = inset(row, 8, 0)
        cells = columns(cut_right(room, width, 4), 2, 6)
        canvas.label(texts(f"review.card.{name}"), room, SMALL, theme.muted)
        for figure, cell in zip(pair, cells, strict=True):
            canvas.text(figure, cell, STRONG, align="centre")
