"""What the end of a game shows: the two players with their scores, and the best word."""

from collections.abc import Iterable

from pygame import FRect

from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.meanings import short_meaning
from stavrolexo.client.window.board.draw_tiles import draw_tile
from stavrolexo.client.window.board.motion import Motion
from stavrolexo.client.window.screens.game.history import signed
from stavrolexo.client.window.screens.game.players import faces_of
from stavrolexo.client.window.screens.game.scoreboard import draw_name
from stavrolexo.client.window.shared.faces import draw_face, draw_ringed_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred, columns, cut_left, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import BLACK, mix, rgb
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.rules.game import Seat, Turn

GOLD = rgb(0xF5B921)
COUNT_UP_MS, TILE_FALL_MS, TILE_PAUSE_MS = 900, 380, 90
MEANING_LINES = 2
_SCORE = TextStyle(34, bold=True)
# Across and down, in parts of the crown's width.
_CROWN = ((0.1, 0.62), (0, 0.12), (0.29, 0.34), (0.5, 0), (0.71, 0.34), (1, 0.12), (0.9, 0.62))


def best_turn(turns: Iterable[Turn]) -> Turn | None:
    """The play that scored most; of equal ones, the first."""
    return max((turn for turn in turns if turn.move), key=lambda turn: turn.score, default=None)


class FinalScores(Widget):
    """Both players side by side, the winner under a crown."""

    def __init__(self, app: App, snapshot: Snapshot) -> None:
        super().__init__()
        self.app, self.snapshot = app, snapshot
        self._motion = Motion(app)
        self._motion.jump("share", [0])
        self._share = 0.0

    def settle(self) -> None:
        (self._share,) = self._motion.follow("share", [1], COUNT_UP_MS)

    def draw(self, canvas: Canvas) -> None:
        seat = self.snapshot.seat
        for each, panel in zip((seat, seat.other), columns(self.rect, 2), strict=True):
            self._draw_player(canvas, each, panel)

    def _draw_player(self, canvas: Canvas, seat: Seat, panel: FRect) -> None:
        snapshot, theme, report = self.snapshot, canvas.theme, self.snapshot.report
        assert report
        has_won = report.winner is seat
        canvas.box(panel, mix(theme.card, GOLD, 0.22 * has_won), 14)
        ring, stroke = (GOLD, 3) if has_won else (theme.line, 1.5)
        canvas.outline(panel, ring, 14, 1.5)
        room = inset(panel, 12, 6)
        side = panel.h - 32
        face = centred(cut_left(room, side), side, side).move(0, 6 * has_won)
        draw_ringed_face(canvas, faces_of(self.app, snapshot)[seat], face, ring, stroke)
        if has_won:
            _draw_crown(canvas, face.move(0, -14 * (1 - self._share)))
        adjustment = report.result.adjustments[seat] if report.result else 0
        room = centred(room, room.w, 84 if adjustment else 66)
        draw_name(canvas, snapshot.names[seat], cut_top(room, 32, 0))
        canvas.text(str(round(report.scores[seat] * self._share)), cut_top(room, 34, 0), _SCORE)
        if adjustment:
            played, left = snapshot.game.scores[seat], signed(adjustment)
            text = self.app.texts("game.end.sum", played=played, left=left)
            canvas.text(text, room, SMALL, theme.muted)


def _draw_crown(canvas: Canvas, face: FRect) -> None:
    width = face.w * 0.42
    left, top = face.centerx - width / 2, face.top - width * 0.48
    points = [(left + across * width, top + down * width) for across, down in _CROWN]
    canvas.line([*points, points[0]], mix(GOLD, BLACK, 0.25), 3)
    canvas.line(points, GOLD, 0)


class BestWord(Widget):
    """The best play of the game in its own tiles, with who made it and what it means."""

    def __init__(self, app: App, snapshot: Snapshot, turn: Turn) -> None:
        assert turn.move
        self._word = turn.move.words[0]
        super().__init__(self._word.text)
        self.app, self.snapshot, self.turn = app, snapshot, turn
        self.meaning = short_meaning(
            self.name, snapshot.terms.tile_set.language, app.settings.language
        )
        self._motion = Motion(app)
        for index in range(len(self.name)):
            self._motion.jump(index, [0], COUNT_UP_MS // 2 + index * TILE_PAUSE_MS)
        self._arrived: list[float] = []

    def height(self, width: float) -> float:
        return 22 + 6 + self._tile_side(width) + self._meaning_height(width)

    def _tile_side(self, width: float) -> float:
        return min(42 if self.app.is_tight else 54, width / len(self.name) - 3)

    def _meaning_height(self, width: float) -> float:
        return 6 + len(self._meaning_lines(width)) * SMALL.line_height if self.meaning else 0

    def _meaning_lines(self, width: float) -> list[str]:
        """A long entry is shortened: a click on the board's word shows all of it."""
        ruler = self.app.ruler
        *lines, last = ruler.wrap(self.meaning, width, SMALL)[:MEANING_LINES]
        if len(ruler.wrap(self.meaning, width, SMALL)) > MEANING_LINES:
            last = last[: ruler.count_fitting(last, width, SMALL, "…")].rsplit(" ", 1)[0] + "…"
        return [*lines, last]

    def settle(self) -> None:
        indices = range(len(self.name))
        self._arrived = [self._motion.follow(index, [1], TILE_FALL_MS)[0] for index in indices]

    def draw(self, canvas: Canvas) -> None:
        snapshot, room = self.snapshot, self.rect.copy()
        self._draw_caption(canvas, cut_top(room, 22, 6))
        side, count = self._tile_side(room.w), len(self.name)
        row = centred(cut_top(room, side, 6), count * (side + 3) - 3, side)
        cells = zip(self._word.squares, columns(row, count, 3), self._arrived, strict=True)
        for square, cell, arrived in cells:
            if arrived and (tile := snapshot.game.board.at(square)):
                place = cell.move(0, -24 * (1 - arrived))
                draw_tile(canvas, tile, place, snapshot.terms.tile_set, arrived)
        for line in self._meaning_lines(room.w) if self.meaning else ():
            place = cut_top(room, SMALL.line_height, 0)
            canvas.text(line, place, SMALL, canvas.theme.muted, "centre")

    def _draw_caption(self, canvas: Canvas, row: FRect) -> None:
        texts, seat = self.app.texts, self.turn.seat
        points = texts("game.status.points", count=self.turn.score)
        text = texts("game.end.best", points=points, name=self.snapshot.names[seat])
        if canvas.ruler.width(text, CAPTION) + 28 > row.w:
            text = texts("game.end.best_short", points=points)
        row = centred(row, canvas.ruler.width(text, CAPTION) + 28, row.h)
        draw_face(canvas, faces_of(self.app, self.snapshot)[seat], cut_left(row, 22, 6))
        canvas.text(text, row, CAPTION)
