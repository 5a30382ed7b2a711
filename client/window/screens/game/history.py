"""The moves so far."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game.players import faces_of
from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_right
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, TextStyle
from stavrolexo.client.window.toolkit.widgets import ListView
from stavrolexo.core.rules.game import Seat, Turn, TurnKind
from stavrolexo.core.rules.placement import Scored

WORD = TextStyle(14, bold=True)


class HistoryRow(NamedTuple):
    seat: Seat
    text: str
    points: int
    total: int
    move: Scored | None = None


def entries(snapshot: Snapshot, texts: Texts) -> list[HistoryRow]:
    """One for each turn, and one for each final adjustment."""
    game, lines = snapshot.game, []
    # A game from a set position does not start at nought.
    totals = [
        game.scores[seat] - sum(turn.score for turn in game.turns if turn.seat is seat)
        for seat in Seat
    ]
    for turn in game.turns:
        totals[turn.seat] += turn.score
        lines.append(
            HistoryRow(turn.seat, _summary(turn, texts), turn.score, totals[turn.seat], turn.move)
        )
    if snapshot.report and (result := snapshot.report.result):
        lines += [
            HistoryRow(seat, texts("game.history.leftovers"), points, result.scores[seat])
            for seat, points in zip(Seat, result.adjustments, strict=True)
            if points
        ]
    return lines


def _summary(turn: Turn, texts: Texts) -> str:
    if turn.move:
        return turn.move.words[0].text
    if turn.kind is TurnKind.TIMEOUT:
        return texts("game.history.timeout")
    return texts(
        "game.history.replaced" if turn.replaced else "game.history.pass", count=turn.replaced
    )


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def draw_dot(canvas: Canvas, rect: FRect, is_ours: bool) -> None:
    """Tells our moves from theirs when both players have the same face."""
    if is_ours:
        canvas.box(centred(rect, 9, 9), canvas.theme.accent, 5)
    else:
        canvas.outline(centred(rect, 9, 9), canvas.theme.muted, 5, 1.5)


class History(ListView[HistoryRow]):
    """Pointing at a line shows its move on the board, and a click says what its words mean."""

    takes_focus = False

    def __init__(
        self, app: App, snapshot: Snapshot, on_word: Callable[[Sequence[str]], object]
    ) -> None:
        super().__init__(
            self._draw_entry, 26, on_open=self._open, opens_on_click=True, follows_end=True
        )
        self.app, self.snapshot, self.on_word = app, snapshot, on_word
        self._faces: dict[Seat, str] = {}

    @property
    def shown_move(self) -> Scored | None:
        entry = self.hovered or self.selected
        return entry.move if entry else None

    def settle(self) -> None:
        self.items = entries(self.snapshot, self.app.texts)
        self._faces = faces_of(self.app, self.snapshot)
        self.index = self.index if self.has_focus else None
        super().settle()

    def _open(self, entry: HistoryRow) -> None:
        if entry.move:
            self.on_word([word.text for word in entry.move.words])

    def draw_content(self, canvas: Canvas) -> None:
        if not self.items:
            canvas.text(
                self.app.texts("game.history.empty"), self.rect, SMALL, canvas.theme.muted, "centre"
            )
        super().draw_content(canvas)

    def _draw_entry(self, canvas: Canvas, rect: FRect, entry: HistoryRow) -> None:
        theme, is_ours = canvas.theme, entry.seat is self.snapshot.seat
        if len(set(self._faces.values())) > 1:
            draw_face(canvas, self._faces[entry.seat], cut_left(rect, 20, 6))
        else:
            draw_dot(canvas, cut_left(rect, 9, 7), is_ours)
        canvas.text(str(entry.total), cut_right(rect, 28, 4), SMALL, theme.muted, "right")
        if entry.points:
            colour = theme.good if entry.move and entry.move.bonus else theme.text
            points = signed(entry.points)
            canvas.text(
                points, cut_right(rect, canvas.ruler.width(points, CAPTION), 4), CAPTION, colour
            )
        canvas.text(entry.text, rect, *((WORD, theme.text) if entry.move else (SMALL, theme.muted)))
