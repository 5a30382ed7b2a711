"""The end of a game: who won, the final adjustment, and what the audit found."""

from collections.abc import Callable, Iterable

from pygame import FRect

from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import describe
from stavrolexo.client.window.screens.game.history import signed
from stavrolexo.client.window.screens.game.prediction import PredictedMatch
from stavrolexo.client.window.screens.game.scoreboard import draw_name
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import PADDING, Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import columns, cut_left, cut_right, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, SMALL, TITLE, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.widgets import Drawing, Widget
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.protocol.log.report import Report, Status

ROW_HEIGHT = 56
TABLE_HEIGHT = 22 + 2 * ROW_HEIGHT


def outcome(snapshot: Snapshot) -> str:
    """One of "won", "lost", "draw", or "over" when there is no result."""
    if not (snapshot.report and (result := snapshot.report.result)):
        return "over"
    return "draw" if result.winner is None else "won" if result.winner is snapshot.seat else "lost"


def cause(snapshot: Snapshot, texts: Texts) -> str:
    """Why the game ended, and how the series stands."""
    report, sentences = snapshot.report, []
    if report and report.result:
        key = report.result.ending.value
        if report.result.ending is Ending.RESIGNED:
            key = f"resigned.{outcome(snapshot)}"
        sentences.append(texts(f"game.end.{key}"))
    elif report and report.claimants:
        who = "we" if snapshot.seat in report.claimants else "they"
        sentences.append(texts(f"game.end.claimed.{who}"))
    if snapshot.game_number > 1:
        sentences.append(series(snapshot, texts))
    return "\n".join(sentences)


def series(snapshot: Snapshot, texts: Texts) -> str:
    wins = snapshot.series
    return texts("game.series", ours=wins[snapshot.seat], theirs=wins[snapshot.seat.other])


def rematch_label(snapshot: Snapshot, texts: Texts) -> str:
    if snapshot.rematch_asked_by is snapshot.seat.other:
        return texts("game.end.accept")
    return texts("game.end.again" if snapshot.is_practice else "game.end.rematch")


def can_rematch(snapshot: Snapshot) -> bool:
    is_audited = snapshot.report is not None and all(snapshot.report.revealed)
    return is_audited and snapshot.is_connected and snapshot.rematch_asked_by is not snapshot.seat


class EndDialog(Dialog):
    """It follows the match, whose report firms up as the secrets arrive."""

    width = 600
    title_style = TITLE

    def __init__(self, app: App, predicted: PredictedMatch, review: Callable[[], object]) -> None:
        super().__init__(app, "")
        self.predicted, self.review = predicted, review
        self._verdict = ""

    def update(self) -> None:
        snapshot, texts = self.predicted.snapshot, self.texts
        self.title, self.message = texts(f"game.end.{outcome(snapshot)}"), cause(snapshot, texts)
        self._verdict = describe(snapshot.report, texts) if snapshot.report else ""
        verdict = self.app.ruler.height(self._verdict, self.width - 2 * PADDING - 62, SMALL)
        self.body_height = TABLE_HEIGHT + 12 + min(verdict, 130) + 24
        answers = [Answer(texts("game.end.board")), Answer(texts("game.end.review"), self.review)]
        if can_rematch(snapshot):
            rematch = self.predicted.match.ask_rematch
            answers.append(Answer(rematch_label(snapshot, texts), rematch, "primary"))
        self.answers = answers

    def body(self, area: FRect) -> Iterable[Widget]:
        if report := self.predicted.snapshot.report:
            scores = cut_top(area, TABLE_HEIGHT)
            yield Drawing(lambda canvas, rect: self._draw_scores(canvas, rect, report)).at(scores)
            yield Drawing(lambda canvas, rect: self._draw_verdict(canvas, rect, report)).at(area)

    def _draw_scores(self, canvas: Canvas, rect: FRect, report: Report) -> None:
        snapshot, theme = self.predicted.snapshot, canvas.theme
        header = inset(cut_top(rect, 22, 0), 14, 0)
        for name, cell in zip(("played", "leftovers", "final"), _cells(header), strict=True):
            canvas.text(self.texts(f"game.end.column.{name}"), cell, SMALL, theme.muted, "right")
        for seat in (snapshot.seat, snapshot.seat.other):
            row = cut_top(rect, ROW_HEIGHT, 0)
            if report.result and report.result.winner is seat:
                canvas.box(row, theme.accent_soft, 10)
            row = inset(row, 14, 2)
            played, leftovers, final = _cells(row)
            draw_name(canvas, snapshot.names[seat], row)
            canvas.text(str(snapshot.game.scores[seat]), played, BODY, align="right")
            canvas.text(_adjustment(report, seat), leftovers, BODY, align="right")
            canvas.text(str(report.scores[seat]), final, TextStyle(26, bold=True), align="right")

    def _draw_verdict(self, canvas: Canvas, rect: FRect, report: Report) -> None:
        theme = canvas.theme
        icon, colour = {
            Status.VERIFIED: ("shield", theme.good),
            Status.CHEATED: ("warning", theme.bad),
            Status.DAMAGED: ("warning", theme.bad),
        }.get(report.status, ("clock", theme.warning))
        canvas.box(rect, mix(theme.card, colour, 0.1), 10)
        room = inset(rect, 14, 12)
        canvas.icon(icon, cut_left(room, 24, 10).center, colour, 24)
        canvas.paragraph(self._verdict, room, SMALL)


def _cells(row: FRect) -> list[FRect]:
    return columns(cut_right(row, 310), 3, 6)


def _adjustment(report: Report, seat: Seat) -> str:
    return signed(report.result.adjustments[seat]) if report.result else "–"
