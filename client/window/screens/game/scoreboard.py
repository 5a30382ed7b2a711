"""Both names and scores, the arrow at the player on turn, and the clock."""

from math import ceil

from pygame import FRect

from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.window.board.motion import Motion
from stavrolexo.client.window.screens.game.history import draw_dot
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG, TextStyle
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.rules.game import Seat

HEIGHT = 168
WARNING_SECONDS, URGENT_SECONDS = 30, 10
COUNT_UP_MS = 700
_SCORE, _CLOCK = TextStyle(24, bold=True), TextStyle(22, bold=True)


def seconds_left(snapshot: Snapshot, now_ms: int) -> int | None:
    return max(0, ceil(snapshot.clock.left_at(now_ms) / 1000)) if snapshot.clock else None


def format_clock(seconds: int) -> str:
    minutes, hours = seconds // 60 % 60, seconds // 3600
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def draw_name(canvas: Canvas, name: str, rect: FRect) -> None:
    """A name is never cut short: a long one gets smaller, and more lines."""
    styles = [TextStyle(size, bold=True) for size in (16, 14, 12.5, 11, 9)]
    fitting = (each for each in styles if canvas.ruler.height(name, rect.w, each) <= rect.h)
    style = next(fitting, styles[-1])
    height = min(rect.h, canvas.ruler.height(name, rect.w, style))
    canvas.paragraph(name, centred(rect, rect.w, height), style)


class Scoreboard(Widget):
    def __init__(self, app: App, snapshot: Snapshot) -> None:
        super().__init__()
        self.app, self.snapshot = app, snapshot
        self.arrow: FRect | None = None
        self.path = ""  # Which way the moves travel to a friend.
        self._scores = (0, 0)
        self._motion = Motion(app)

    def row(self, seat: Seat) -> FRect:
        """Ours is the upper one."""
        room = inset(self.rect, 6)
        cut_bottom(room, 48, 0)
        return rows(room, 2, 2)[seat is not self.snapshot.seat]

    def settle(self) -> None:
        snapshot = self.snapshot
        scores = snapshot.report.scores if snapshot.report else snapshot.game.scores
        host, guest = self._motion.follow(snapshot.game_number, scores, COUNT_UP_MS)
        self._scores = (round(host), round(guest))
        self.arrow = None
        if snapshot.phase not in (Phase.OPENING, Phase.OVER):
            (share,) = self._motion.follow(
                "arrow", [snapshot.game.on_turn is not snapshot.seat], 260
            )
            ours, theirs = self.row(snapshot.seat), self.row(snapshot.seat.other)
            self.arrow = FRect(ours.x + 6, ours.y + (theirs.y - ours.y) * share, 20, ours.h)
        if (
            (clock := snapshot.clock)
            and clock.is_running
            and (left := clock.left_at(self.app.now_ms)) > 0
        ):
            self.app.redraw_in(left % 1000 or 1000)

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.card(self.rect)
        if self.arrow:
            band = FRect(self.arrow.x - 6, self.arrow.y, self.rect.w - 12, self.arrow.h)
            canvas.box(band, theme.accent_soft, 8)
            canvas.icon("turn", self.arrow.center, theme.accent, 20)
        for seat in Seat:
            row, score = inset(self.row(seat), 8, 1), str(self._scores[seat])
            cut_left(row, 18, 7)
            canvas.text(score, cut_right(row, 52, 4), _SCORE, align="right")
            self._draw_player(canvas, seat, row)
        self._draw_clock(canvas, cut_bottom(inset(self.rect, 14, 6), 44))

    def _draw_player(self, canvas: Canvas, seat: Seat, rect: FRect) -> None:
        """The name, and under it, if it leaves room, who that is."""
        snapshot, texts = self.snapshot, self.app.texts
        name, is_ours = snapshot.names[seat], seat is snapshot.seat
        role = texts("game.you") if is_ours else self.path or texts("game.opponent")
        if snapshot.is_practice and not is_ours:
            name, role = texts("game.computer"), texts(f"level.{snapshot.level}")
        if canvas.ruler.width(name, STRONG) > rect.w:
            draw_name(canvas, name, rect)
            return
        upper, lower = rows(centred(rect, rect.w, 40), 2, 0)
        canvas.text(name, upper, TextStyle(16, bold=True))
        draw_dot(canvas, cut_left(lower, 9, 5), is_ours)
        canvas.text(role, lower, SMALL, canvas.theme.muted)

    def _draw_clock(self, canvas: Canvas, rect: FRect) -> None:
        theme, snapshot = canvas.theme, self.snapshot
        limit, left = snapshot.terms.turn_seconds, seconds_left(snapshot, self.app.now_ms)
        canvas.icon(
            "pause" if snapshot.is_paused else "clock",
            cut_left(rect, 18, 7).center,
            theme.muted,
            18,
        )
        if not limit:
            canvas.text(self.app.texts("terms.no_clock"), rect, SMALL, theme.muted)
            return
        left = limit if left is None else left
        is_running = snapshot.clock is not None and snapshot.clock.is_running
        colour = theme.text if is_running else theme.muted
        if is_running and left <= min(WARNING_SECONDS, limit // 2):
            colour = theme.bad if left <= URGENT_SECONDS else theme.warning
        # Each digit has a cell of its own, so that the time does not shiver as it changes.
        for char in format_clock(left):
            width = canvas.ruler.width("0" if char.isdigit() else char, _CLOCK)
            canvas.text(char, cut_left(rect, width, 0), _CLOCK, colour, "centre")
        cut_left(rect, 0, 10)
        track = centred(rect, rect.w, 6)
        canvas.box(track, theme.control, 3)
        track.w *= min(1, left / limit)
        canvas.box(track, theme.accent if colour == theme.text else colour, 3)
