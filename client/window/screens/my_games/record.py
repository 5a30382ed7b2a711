"""The player's record: the headline figures, a tally for each opponent, and recent scores."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import FRect

from stavrolexo.client.games.game_index import IndexedGame
from stavrolexo.client.games.player_record import HeadToHead, PlayerRecord
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.my_games.game_row import date_played, opponent_name
from stavrolexo.client.window.toolkit.geometry import (
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.charts import (
    AXIS,
    AXIS_WIDTH,
    Plot,
    draw_dot,
    draw_level,
    round_bounds,
)
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, SMALL, STRONG, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.client.window.toolkit.widgets import Card, Drawing, ListView, Widget

TALLY_HEIGHT = 34
_TALLY_COLUMNS = ("won", "drawn", "lost", "average")


def record_widgets(
    area: FRect, record: PlayerRecord, tallies: ListView[HeadToHead], texts: Texts
) -> Iterator[Widget]:
    overall = record.overall
    best_word = f"{record.best_word} {record.best_word_score}" if record.best_word else "–"
    figures = {
        "won": texts("standing.won_of", won=overall.won, games=overall.games),
        "average": _figure(overall.average),
        "best_game": str(record.best_game),
        "best_word": best_word,
        "seven_tile_words": str(record.seven_tile_words),
    }
    for (key, figure), place in zip(figures.items(), columns(cut_top(area, 84), 5), strict=True):
        yield Drawing(partial(_draw_figure, label=texts(f"standing.{key}"), figure=figure)).at(
            place
        )
    left, right = columns(area, 2)
    yield Card().at(left)
    room = inset(left, 8)
    tallies.items = record.opponents
    heading = cut_top(room, 34, 0)
    yield tallies.at(room)
    heading.w = tallies.row_rect(0).w  # Only once the list is placed.
    yield Drawing(partial(_draw_tally_heading, texts=texts)).at(inset(heading, 8, 0))
    if record.recent:
        yield Drawing(partial(_draw_scores, games=record.recent, texts=texts)).at(right)


def _figure(number: int | None) -> str:
    return "–" if number is None else str(number)


def _draw_figure(canvas: Canvas, rect: FRect, label: str, figure: str) -> None:
    canvas.card(rect)
    room = inset(rect, 14, 12)
    canvas.text(label, cut_top(room, 20, 2), SMALL, canvas.theme.muted)
    canvas.text(figure, room, TextStyle(24 if len(figure) < 11 else 16, bold=True))


def _draw_tally_heading(canvas: Canvas, rect: FRect, texts: Texts) -> None:
    cells = [texts(f"standing.column.{key}") for key in ("opponent", *_TALLY_COLUMNS)]
    _draw_cells(canvas, rect, cells, CAPTION, canvas.theme.muted)


def draw_head_to_head(canvas: Canvas, rect: FRect, tally: HeadToHead, texts: Texts) -> None:
    numbers = (tally.won, tally.drawn, tally.lost, tally.average)
    cells = [opponent_name(tally.name, tally.level, texts), *map(_figure, numbers)]
    _draw_cells(canvas, rect, cells, BODY, canvas.theme.text)


def _draw_cells(
    canvas: Canvas, rect: FRect, cells: list[str], style: TextStyle, ink: Colour
) -> None:
    name, *numbers = cells
    places = columns(cut_right(rect, 250, 4), len(numbers), 2)
    canvas.text(name, rect, style, ink)
    for number, place in zip(numbers, places, strict=True):
        canvas.text(number, place, style, ink, "centre")


def _draw_scores(canvas: Canvas, rect: FRect, games: Sequence[IndexedGame], texts: Texts) -> None:
    theme, room = canvas.theme, inset(rect, 16, 12)
    canvas.card(rect)
    canvas.text(texts("standing.chart", count=len(games)), cut_top(room, 26, 0), STRONG)
    series = [
        (texts("standing.other"), [game.other_score for game in games], theme.muted, 1.2),
        (texts("standing.own"), [game.own_score for game in games], theme.accent, 2.6),
    ]
    key = cut_top(room, 20, 16)
    cut_left(room, AXIS_WIDTH, 0)
    dates = cut_bottom(room, 16, 10)
    low, high = round_bounds(series[0][1] + series[1][1], 100)
    plot = Plot(room, len(games), low, high)
    for value in range(low, high + 1, 100 * (1 + (high - low) // 800)):
        draw_level(canvas, plot, value, str(value))
    for _, scores, colour, stroke in series:
        canvas.line(plot.points(scores), colour, stroke)
        for point in plot.points(scores):
            draw_dot(canvas, point, colour, stroke + 1)
    for label, _, colour, stroke in reversed(series):
        canvas.box(inset(cut_left(key, 18, 6), 0, 10 - stroke / 2), colour, 1)
        cut_left(key, canvas.text(label, key, SMALL, theme.muted).w, 18)
    first, last = (date_played(games[index], texts, "library.date") for index in (0, -1))
    canvas.text(first, dates, AXIS, theme.muted)
    canvas.text(last, dates, AXIS, theme.muted, "right")
