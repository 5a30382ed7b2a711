"""Confetti for a move of all seven tiles."""

from math import cos, sin, tau
from random import Random

from pygame import FRect

from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING
from stavrolexo.client.window.toolkit.paint.theme import faded
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.rules.placement import Scored

LENGTH_MS = 2200
FLAKES = 90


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
        colours = [colour for value, colour in canvas.theme.tiles.items() if value]
        for _ in range(FLAKES):
            angle, reach = random.uniform(0, tau), random.uniform(40, 230) * (1 - (1 - age) ** 4)
            x = random.uniform(self.rect.left, self.rect.right) + reach * cos(angle)
            y = random.uniform(self.rect.top, self.rect.bottom) + reach * sin(angle) + 190 * age**2
            flake = FRect(x, y, 8, 2 + 7 * abs(sin(angle + age * random.uniform(8, 20))))
            canvas.box(flake, faded(random.choice(colours), min(1, 3 * (1 - age))), 0)
