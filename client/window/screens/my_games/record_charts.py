"""My record's two charts: the scores of the latest games, and the points lost a turn in each."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.games.game_index import IndexedGame
from stavrolexo.client.study.form import Loss
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.my_games.game_row import date_played
from stavrolexo.client.window.toolkit.geometry import centred, cut_bottom, cut_left, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.charts import (
    AXIS,
    AXIS_WIDTH,
    Plot,
    draw_dot,
    draw_level,
    round_bounds,
)
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import Colour


class Series(NamedTuple):
    label: str
    values: Sequence[float]
    colour: Colour
    stroke: float


def draw_scores(canvas: Canvas, rect: FRect, games: Sequence[IndexedGame], texts: Texts) -> None:
    theme = canvas.theme
    if not games:
        _draw_note(canvas, _draw_frame(canvas, rect, texts("form.scores")), texts("form.no_scores"))
        return
    room = _draw_frame(canvas, rect, texts("standing.chart", count=len(games)))
    series = [
        Series(texts("standing.own"), [game.own_score for game in games], theme.accent, 2.6),
        Series(texts("standing.other"), [game.other_score for game in games], theme.muted, 1.2),
    ]
    _draw_chart(canvas, room, series, 100, games, texts)


def draw_losses(
    canvas: Canvas, rect: FRect, losses: Sequence[Loss], status: str, texts: Texts
) -> None:
    theme = canvas.theme
    if not losses:
        room = _draw_frame(canvas, rect, texts("form.lost"))
        _draw_note(canvas, room, f"{texts('form.lost_about')} {status}")
        return
    room = _draw_frame(canvas, rect, texts("form.lost_now", points=round(losses[-1].trend)))
    series = [
        Series(texts("form.trend"), [loss.trend for loss in losses], theme.warning, 2.6),
        Series(texts("form.each_game"), [loss.a_turn for loss in losses], theme.muted, 1.2),
    ]
    games = [loss.game for loss in losses]
    _draw_chart(canvas, room, series, 5, games, texts, status or texts("form.lower_is_better"))


def _draw_frame(canvas: Canvas, rect: FRect, title: str) -> FRect:
    room = inset(rect, 16, 10)
    canvas.card(rect)
    height = canvas.ruler.height(title, room.w, STRONG)
    canvas.paragraph(title, cut_top(room, height, 0), STRONG)
    return room


def _draw_note(canvas: Canvas, room: FRect, note: str) -> None:
    height = canvas.ruler.height(note, room.w - 40, SMALL)
    canvas.paragraph(note, centred(room, room.w - 40, height), SMALL, canvas.theme.muted, "centre")


def _draw_chart(
    canvas: Canvas,
    room: FRect,
    series: Sequence[Series],
    step: int,
    games: Sequence[IndexedGame],
    texts: Texts,
    caption: str = "",
) -> None:
    theme, key = canvas.theme, cut_top(room, SMALL.line_height, 12)
    cut_left(room, AXIS_WIDTH, 0)
    dates = cut_bottom(room, AXIS.line_height, 8)
    values = [value for each in series for value in each.values]
    step *= ceil((max(values) - min(values) + 1) / step / max(room.h // 26, 2))
    low, high = round_bounds([int(min(values)), ceil(max(values))], step)
    plot = Plot(room, len(games), low, high)
    for level in range(low, high + 1, step):
        draw_level(canvas, plot, level, str(level))
    for each in reversed(series):
        points = [(plot.x(index), plot.y(value)) for index, value in enumerate(each.values)]
        canvas.line(points, each.colour, each.stroke)
        for point in points:
            draw_dot(canvas, point, each.colour, each.stroke + 1)
    for each in series:
        canvas.box(centred(cut_left(key, 18, 6), 18, each.stroke), each.colour, 1)
        cut_left(key, canvas.text(each.label, key, SMALL, theme.muted).w, 18)
    first, last = (date_played(games[index], texts, "library.date") for index in (0, -1))
    width = canvas.text(first, dates, AXIS, theme.muted).w
    canvas.text(last, dates, AXIS, theme.muted, "right")
    canvas.text(caption, inset(dates, width + 12, 0), AXIS, theme.muted, "centre")
