"""The last seven days' puzzles as a row of buttons, and how dates are written."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from stavrolexo.client.study.attempt import Attempt
from stavrolexo.client.study.progress import Progress, today
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.toolkit.geometry import centred, columns, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL
from stavrolexo.client.window.toolkit.paint.theme import ink_on, mix
from stavrolexo.client.window.toolkit.widgets import Button, Widget
from stavrolexo.core.rules.tiles import TileSet

DAYS = 7
WEEK_HEIGHT = SMALL.line_height + 40


def name_day(day: date, texts: Texts) -> str:
    """`strftime` would name it in the desktop's language, which need not be the player's."""
    weekday = texts("calendar.weekdays").split()[day.weekday()]
    month = texts("calendar.months").split()[day.month - 1]
    named = texts("calendar.day", weekday=weekday, day=day.day, month=month)
    return named if day.year == today().year else f"{named} {day.year}"


class DayButton(Button):
    def __init__(
        self, day: date, attempt: Attempt, texts: Texts, on_press: Callable[[], object]
    ) -> None:
        super().__init__(name_day(day, texts), on_press)
        self.day, self.attempt, self.tip, self.is_chosen = day, attempt, self.name, False
        self.weekday = texts("calendar.short_weekdays").split()[day.weekday()]

    def draw(self, canvas: Canvas) -> None:
        theme, room = canvas.theme, self.rect.copy()
        style, ink = (CAPTION, theme.text) if self.is_chosen else (SMALL, theme.muted)
        canvas.text(self.weekday, cut_top(room, SMALL.line_height, 2), style, ink, "centre")
        disc = centred(room, 32, 32)
        fill = theme.good if self.attempt.is_solved else theme.control
        canvas.box(disc, mix(fill, theme.text, 0.12 if self.pointer else 0), 16)
        if self.is_chosen:
            canvas.outline(inset(disc, -3), theme.accent, 19, 2)
        if self.attempt.is_solved:
            canvas.icon("check", disc.center, ink_on(fill), 17)
        elif self.attempt.is_over:
            canvas.icon("close", disc.center, theme.muted, 15)
        else:
            canvas.text(str(self.day.day), disc, CAPTION, align="centre")
        self.draw_focus(canvas)


def week_buttons(
    rect: FRect,
    progress: Progress,
    tile_set: TileSet,
    chosen: date,
    texts: Texts,
    on_choose: Callable[[date], object],
) -> Iterator[Widget]:
    for number, place in enumerate(columns(rect, DAYS, 2), 1):
        day = today() - timedelta(DAYS - number)
        go = progress.puzzle(day, tile_set)
        button = DayButton(day, go.attempt if go else Attempt(), texts, partial(on_choose, day))
        button.is_chosen = day == chosen
        yield button.at(place)
