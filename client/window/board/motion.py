"""Numbers that glide to where they should be, so that tiles slide and scores count up."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from stavrolexo.client.window.toolkit.app import App

Numbers = tuple[float, ...]

SLIDE_MS = 170


class Glide(NamedTuple):
    start: Numbers
    end: Numbers
    start_ms: int
    length_ms: int

    def at(self, time_ms: int) -> Numbers:
        share = min(max((time_ms - self.start_ms) / self.length_ms, 0), 1)
        left = (1 - share) ** 3
        return tuple(
            end + (start - end) * left for start, end in zip(self.start, self.end, strict=True)
        )


class Motion:
    def __init__(self, app: App) -> None:
        self._app = app
        self._glides: dict[Hashable, Glide] = {}

    def jump(self, key: Hashable, to: Sequence[float], delay_ms: int = 0) -> None:
        """Be at `to` now, and stay there for `delay_ms` before following anything else."""
        self._glides[key] = Glide(tuple(to), tuple(to), self._app.now_ms + delay_ms, 1)

    def follow(self, key: Hashable, target: Sequence[float], length_ms: int = SLIDE_MS) -> Numbers:
        """Where the thing called `key` is in this frame, on its way to `target`."""
        now_ms, end = self._app.now_ms, tuple(target)
        if key not in self._glides or not self._app.settings.motion:
            self.jump(key, end)
        glide = self._glides[key]
        if glide.end != end:
            glide = Glide(glide.at(now_ms), end, max(now_ms, glide.start_ms), length_ms)
            self._glides[key] = glide
        if (place := glide.at(now_ms)) != end:
            self._app.redraw_in()
        return place

    def forget(self) -> None:
        self._glides.clear()
