"""Confetti: a burst for a move of all seven tiles, and a rain for a win."""

from math import cos, sin, tau
from random import Random

from pygame import FRect

from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING
from stavrolexo.client.window.toolkit.paint.theme import Colour, Theme, faded
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.rules.placement import Scored

LENGTH_MS = 2200
FLAKES = 90
RAIN_MS = 4200
RAIN_FLAKES = 140


class Celebration(Widget):
    """Place it on the word. With motion off, only the caption shows."""

    def __init__(self, app: App, move: Scored) -> None:
        super().__init__(app.texts("game.celebration", points=move.bonus))
        self.app, self.move = app, move
        self._start_ms = app.now_ms

    @property
    def _age(self) -> float:
        return (self.app.now_ms - self._start_ms) / LENGTH_MS

    @property
    def is_over(self) -> bool:
        return self._age >= 1

    def settle(self) -> None:
        if self.app.settings.motion:
            self.app.redraw_in()
        else:
            self.app.redraw_in(self._start_ms + LENGTH_MS - self.app.now_ms)

    def draw(self, canvas: Canvas) -> None:
        if self.app.settings.motion:
            self._draw_confetti(canvas)
        pill = centred(self.rect, canvas.ruler.width(self.name, HEADING) + 40, 44)
        pill.y = self.rect.top - 56 if self.rect.top > 70 else self.rect.bottom + 12
        canvas.box(pill, canvas.theme.text, 22)
        canvas.text(self.name, pill, HEADING, canvas.theme.page, "centre")

    def _draw_confetti(self, canvas: Canvas) -> None:
        random, age = Random(self._start_ms), self._age  # The same flakes in every frame.
        colours = _colours(canvas.theme)
        for _ in range(FLAKES):
            angle, reach = random.uniform(0, tau), random.uniform(40, 230) * (1 - (1 - age) ** 4)
            x = random.uniform(self.rect.left, self.rect.right) + reach * cos(angle)
            y = random.uniform(self.rect.top, self.rect.bottom) + reach * sin(angle) + 190 * age**2
            flake = FRect(x, y, 8, 2 + 7 * abs(sin(angle + age * random.uniform(8, 20))))
            canvas.box(flake, faded(random.choice(colours), min(1, 3 * (1 - age))), 0)


class ConfettiRain:
    """It falls once over the whole screen; with motion off, not at all."""

    def __init__(self, app: App) -> None:
        self._app, self._start_ms = app, app.now_ms

    @property
    def is_falling(self) -> bool:
        return self._app.settings.motion and self._app.now_ms < self._start_ms + RAIN_MS

    def draw(self, canvas: Canvas) -> None:
        if not self.is_falling:
            return
        random, age = Random(self._start_ms), (self._app.now_ms - self._start_ms) / RAIN_MS
        area, colours = canvas.area, _colours(canvas.theme)
        for _ in range(RAIN_FLAKES):
            fallen = (age - random.uniform(0, 0.4)) / random.uniform(0.4, 0.6)
            turn = random.uniform(0, tau) + fallen * random.uniform(6, 14)
            x, y = random.uniform(0, area.w) + 22 * sin(turn), fallen * (area.h + 14) - 14
            canvas.box(FRect(x, y, 9, 3 + 10 * abs(sin(2 * turn))), random.choice(colours), 0)


def _colours(theme: Theme) -> list[Colour]:
    return [colour for value, colour in theme.tiles.items() if value]
