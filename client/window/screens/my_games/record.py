"""The player's record: the headline figures, a tally for each opponent, and two charts."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.games.player_record import HeadToHead, PlayerRecord
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.my_games.form_panel import FormPanel
from stavrolexo.client.window.screens.my_games.game_row import opponent_name
from stavrolexo.client.window.screens.my_games.record_charts import draw_scores
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, SMALL, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.client.window.toolkit.widgets import (
    Card,
    Drawing,
    ListView,
    Paragraph,
    Widget,
)

TALLY_HEIGHT = 34
TALLIES_WIDTH_MIN = 450
_TALLY_COLUMNS = ("won", "drawn", "lost", "average")
_LEAVERS_NAMED = 2
_FIGURE_STYLES = [TextStyle(size, bold=True) for size in (24, 20, 16, 13)]


def record_widgets(
    area: FRect,
    record: PlayerRecord,
    tallies: ListView[HeadToHead],
    texts: Texts,
    form: FormPanel,
) -> Iterator[Widget]:
    yield from _figures(cut_top(area, 76), record, texts)
    left, right = cut_left(area, max(area.w / 2 - 6, TALLIES_WIDTH_MIN)), area
    yield from form.suggestion_widgets(left)
    yield from _tallies(left, record, tallies, form.app)
    scores, losses = rows(right, 2)
    yield Drawing(partial(draw_scores, games=record.recent, texts=texts)).at(scores)
    yield form.chart(record).at(losses)


def _tallies(
    area: FRect, record: PlayerRecord, tallies: ListView[HeadToHead], app: App
) -> Iterator[Widget]:
    texts, room = app.texts, inset(area, 8)
    yield Card().at(area)
    if notes := " ".join(_notes(record, texts)):
        place = cut_bottom(room, app.ruler.height(notes, room.w - 16, SMALL) + 4, 4)
        yield Paragraph(notes, SMALL, app.theme.muted).at(inset(place, 8, 0))
    heading = cut_top(room, TALLY_HEIGHT, 0)
    tallies.items = record.opponents
    yield tallies.at(room)
    heading.w = tallies.row_rect(0).w  # Only once the list is placed.
    yield Drawing(partial(_draw_tally_heading, texts=texts)).at(inset(heading, 8, 0))


def _notes(record: PlayerRecord, texts: Texts) -> Iterator[str]:
    """The games that are in no column."""
    leavers = sorted((each for each in record.opponents if each.left), key=lambda x: -x.left)
    for tally in leavers[:_LEAVERS_NAMED]:
        yield texts("form.left", name=tally.name, count=tally.left, led=tally.left_behind)
    if count := sum(tally.left for tally in leavers[_LEAVERS_NAMED:]):
        yield texts("form.others_left", count=count)
    if count := record.overall.we_left:
        yield texts("form.we_left", count=count)
    if record.assisted:
        yield texts("form.assisted", count=record.assisted)


def _figures(area: FRect, record: PlayerRecord, texts: Texts) -> Iterator[Widget]:
    overall = record.overall
    figures = {
        "won": texts("standing.won_of", won=overall.won, games=overall.games),
        "average": _figure(overall.average),
        "best_game": _figure(record.best_game or None),
        "best_word": f"{record.best_word} {record.best_word_score}" if record.best_word else "–",
        "seven_tile_words": str(record.seven_tile_words),
    }
    places = columns(area, len(figures), 8)
    for (key, figure), place in zip(figures.items(), places, strict=True):
        label = texts(f"standing.{key}")
        yield Drawing(partial(_draw_figure, label=label, figure=figure)).at(place)


def _figure(number: int | None) -> str:
    return "–" if number is None else str(number)


def _draw_figure(canvas: Canvas, rect: FRect, label: str, figure: str) -> None:
    canvas.card(rect)
    room = inset(rect, 10, 12)
    canvas.text(label, cut_top(room, 20, 2), SMALL, canvas.theme.muted)
    fitting = (each for each in _FIGURE_STYLES if canvas.ruler.width(figure, each) <= room.w)
    canvas.label(figure, room, next(fitting, _FIGURE_STYLES[-1]))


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
    places = columns(cut_right(rect, 240, 4), len(numbers), 2)
    canvas.text(name, rect, style, ink)
    for number, place in zip(numbers, places, strict=True):
        canvas.text(number, place, style, ink, "centre")
