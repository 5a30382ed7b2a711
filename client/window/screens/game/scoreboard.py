"""Both faces, names and scores, the arrow at the player on turn, and the clock."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.window.board.motion import Motion
from stavrolexo.client.window.screens.game.players import faces_of, show_friend_details
from stavrolexo.client.window.shared.faces import FaceButton, draw_ringed_face, own_face_chooser
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.paint.canvas import Align, Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, TextStyle
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.rules.game import Seat

HEIGHT, TIGHT_HEIGHT = 168, 128
ARROW_WIDTH = 18
WARNING_SECONDS, URGENT_SECONDS = 30, 10
COUNT_UP_MS = 700
_NAME_STYLES = [TextStyle(size, bold=True) for size in (16, 14, 12.5)]
_SCORE, _CLOCK = TextStyle(24, bold=True), TextStyle(22, bold=True)


def seconds_left(snapshot: Snapshot, now_ms: int) -> int | None:
    return max(0, ceil(snapshot.clock.left_at(now_ms) / 1000)) if snapshot.clock else None


def format_clock(seconds: int) -> str:
    minutes, hours = seconds // 60 % 60, seconds // 3600
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def draw_name(canvas: Canvas, name: str, rect: FRect, align: Align = "left") -> None:
    """A name is never cut short: a long one gets smaller, and more lines."""
    ruler, styles = canvas.ruler, [TextStyle(size, bold=True) for size in (16, 14, 12.5, 11, 9, 7)]
    fitting = [each for each in styles if ruler.height(name, rect.w, each) <= rect.h] or styles[-1:]
    longest = max(name.split(" "), key=len)
    unbroken = (each for each in fitting[:3] if ruler.width(longest, each) <= rect.w)
    style = next(unbroken, fitting[0])
    height = min(rect.h, canvas.ruler.height(name, rect.w, style))
    canvas.paragraph(name, centred(rect, rect.w, height), style, align=align)


class Scoreboard(Widget):
    def __init__(self, app: App, snapshot: Snapshot) -> None:
        super().__init__()
        self.app, self.snapshot = app, snapshot
        self.arrow: FRect | None = None
        self._is_friend_elsewhere = False
        self._scores = (0, 0)
        self._motion = Motion(app)

    @property
    def _clock_height(self) -> float:
        return 48 - (HEIGHT - self.rect.h) * 0.4

    def row(self, seat: Seat) -> FRect:
        """Ours is the upper one."""
        room = inset(self.rect, 6)
        cut_bottom(room, self._clock_height, 0)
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
            top = ours.y + (theirs.y - ours.y) * share
            self.arrow = FRect(ours.x + 2, top, ARROW_WIDTH, ours.h)
        if (
            (clock := snapshot.clock)
            and clock.is_running
            and (left := clock.left_at(self.app.now_ms)) > 0
        ):
            self.app.redraw_in(left % 1000 or 1000)

    def face_buttons(self, match: Match) -> Iterator[Widget]:
        """To lay over the placed scoreboard. Our face can be changed, and a friend's tells more."""
        snapshot, paths = self.snapshot, match.paths
        if not snapshot.is_at_one_screen:
            yield own_face_chooser(self.app).at(self._face_rect(snapshot.seat))
        if snapshot.friend_key:
            self._is_friend_elsewhere = paths.is_on_spare and paths.is_friend_elsewhere
            them, label = snapshot.seat.other, self.app.texts("library.details")
            show = partial(show_friend_details, self.app, match, snapshot.names[them])
            button = FaceButton(label, faces_of(self.app, snapshot)[them], show)
            yield button.at(self._face_rect(them))

    def _face_rect(self, seat: Seat) -> FRect:
        row = self.row(seat)
        side = min(row.h - 2, row.w * 0.2)
        return FRect(row.x + ARROW_WIDTH + 2, row.centery - side / 2, side, side)

    def draw(self, canvas: Canvas) -> None:
        theme, faces = canvas.theme, faces_of(self.app, self.snapshot)
        canvas.card(self.rect)
        if self.arrow:
            band = FRect(self.arrow.x - 2, self.arrow.y, self.rect.w - 12, self.arrow.h)
            canvas.box(band, theme.accent_soft, 8)
            canvas.icon("turn", self.arrow.center, theme.accent, ARROW_WIDTH - 2)
        for seat in Seat:
            row, face = inset(self.row(seat), 6, 1), self._face_rect(seat)
            draw_ringed_face(canvas, faces[seat], face, theme.line)
            cut_left(row, face.right - row.x, 6)
            score = str(self._scores[seat])
            width = canvas.ruler.width("0" * len(score), _SCORE)
            canvas.text(score, cut_right(row, width, 4), _SCORE, align="right")
            self._draw_player(canvas, seat, row)
        self._draw_clock(canvas, cut_bottom(inset(self.rect, 14, 6), self._clock_height - 4))

    def _captions(self, seat: Seat) -> tuple[str, str]:
        """A player's name, and what more there is to say of them."""
        snapshot, texts = self.snapshot, self.app.texts
        name = snapshot.names[seat]
        if snapshot.is_at_one_screen:
            return name, ""
        if seat is snapshot.seat:
            return name, texts("game.you")
        if snapshot.is_practice:
            return texts("game.computer"), texts(f"level.{snapshot.level}")
        if not snapshot.is_connected:
            return name, texts("friends.away")
        return name, texts("friends.elsewhere") if self._is_friend_elsewhere else ""

    def _draw_player(self, canvas: Canvas, seat: Seat, rect: FRect) -> None:
        name, note = self._captions(seat)
        width = canvas.ruler.width
        style = next((each for each in _NAME_STYLES if width(name, each) <= rect.w), None)
        if note and style and width(note, SMALL) <= rect.w:
            upper, lower = rows(centred(rect, rect.w, 38), 2, 0)
            canvas.text(name, upper, style)
            canvas.text(note, lower, SMALL, canvas.theme.muted)
        else:  # The face says that it is the computer, so its level says more.
            is_computer = self.snapshot.is_practice and seat is not self.snapshot.seat
            draw_name(canvas, note if is_computer else name, rect)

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
