"""The end of a game: who won, the final adjustment, and what the audit found."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.games.game_index import Outcome
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.summary import outcome_for
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import winner_sentence
from stavrolexo.client.window.screens.game.history import signed
from stavrolexo.client.window.screens.game.prediction import PredictedMatch
from stavrolexo.client.window.screens.game.scoreboard import draw_name
from stavrolexo.client.window.screens.game.status import their_name
from stavrolexo.client.window.shared.fairness import in_short, is_unsigned, show_details
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import PADDING, Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, SMALL, STRONG, TITLE, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Widget
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.protocol.log.report import Report, Status

ROW_HEIGHT = 56
DETAILS_HEIGHT = 34
TABLE_HEIGHT = 22 + 2 * ROW_HEIGHT


def outcome(snapshot: Snapshot) -> str:
    """One of "won", "lost", "draw", or "over" when there is no result. My games says the same."""
    names = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.DRAWN: "draw"}
    return (
        names.get(outcome_for(snapshot.report, snapshot.seat), "over")
        if snapshot.report
        else "over"
    )


def is_celebrated(snapshot: Snapshot) -> bool:
    """Whether someone at this screen has won."""
    winner = snapshot.report.winner if snapshot.report else None
    return winner is not None and (snapshot.is_at_one_screen or winner is snapshot.seat)


def is_counting(snapshot: Snapshot) -> bool:
    """Whether the other rack is still on its way, so that the winner may yet change."""
    return bool(snapshot.report and snapshot.report.charged and snapshot.is_connected)


def cause(snapshot: Snapshot, texts: Texts) -> str:
    """Why the game ended, and how the series stands."""
    report, sentences = snapshot.report, []
    if report and report.result:
        key = report.result.ending.value
        if report.result.ending is Ending.RESIGNED:
            key = f"resigned.{outcome(snapshot)}"
        sentences.append(texts(f"game.end.{key}", name=their_name(snapshot, texts)))
    elif report:
        sentences.append(winner_sentence(report, texts, snapshot.seat))
    if snapshot.game_number > 1:
        sentences.append(series(snapshot, texts))
    return "\n".join(sentences)


def series(snapshot: Snapshot, texts: Texts) -> str:
    wins = snapshot.series
    return texts("game.series", ours=wins[snapshot.seat], theirs=wins[snapshot.seat.other])


def rematch_label(snapshot: Snapshot, texts: Texts) -> str:
    if snapshot.rematch_asked_by is snapshot.seat.other:
        return texts("game.end.accept")
    if snapshot.origin is Origin.POSITION:
        return texts("game.end.retry")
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
        snapshot, texts, ruler = self.predicted.snapshot, self.texts, self.app.ruler
        self.title, self.message = texts(f"game.end.{outcome(snapshot)}"), cause(snapshot, texts)
        if snapshot.rematch_asked_by is snapshot.seat.other:
            name = their_name(snapshot, texts)
            self.message += "\n" + texts("game.banner.rematch_asked", name=name)
        self._verdict = in_short(snapshot.report, texts) if snapshot.report else ""
        width = self.width - 2 * PADDING - 62 - self._details_width - 10
        verdict = max(ruler.height(self._verdict, width, BODY), DETAILS_HEIGHT)
        self.body_height = TABLE_HEIGHT + 12 + verdict + 20
        self.answers = self._answers(snapshot)

    def _answers(self, snapshot: Snapshot) -> list[Answer]:
        texts, match = self.texts, self.predicted.match
        board, review = (
            Answer(texts("game.end.board")),
            Answer(texts("game.end.review"), self.review),
        )
        if not can_rematch(snapshot):
            return [board, review._replace(kind="primary")]
        if snapshot.rematch_asked_by is snapshot.seat.other:
            board = Answer(texts("game.end.decline"), match.decline_rematch)
        return [board, review, Answer(rematch_label(snapshot, texts), match.ask_rematch, "primary")]

    @property
    def _details_width(self) -> float:
        return self.app.ruler.width(self.texts("library.details"), STRONG) + 24

    def body(self, area: FRect) -> Iterable[Widget]:
        snapshot = self.predicted.snapshot
        if report := snapshot.report:
            scores = cut_top(area, TABLE_HEIGHT)
            yield Drawing(lambda canvas, rect: self._draw_scores(canvas, rect, report)).at(scores)
            yield Drawing(lambda canvas, rect: self._draw_verdict(canvas, rect, report)).at(area)
            place = cut_right(inset(area, 10, 0), self._details_width)
            explain = partial(show_details, self.app, report, is_assisted=snapshot.is_assisted)
            details = Button(self.texts("library.details"), explain)
            yield details.at(centred(place, place.w, DETAILS_HEIGHT))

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
        if is_unsigned(report):
            icon, colour = "hint", theme.muted
        canvas.box(rect, mix(theme.card, colour, 0.1), 10)
        room = inset(rect, 14, 10)
        cut_right(room, self._details_width, 10)
        canvas.icon(icon, cut_left(room, 24, 10).center, colour, 24)
        height = canvas.ruler.height(self._verdict, room.w, BODY)
        canvas.paragraph(self._verdict, centred(room, room.w, height), BODY)


def _cells(row: FRect) -> list[FRect]:
    return columns(cut_right(row, 310), 3, 6)


def _adjustment(report: Report, seat: Seat) -> str:
    return signed(report.result.adjustments[seat]) if report.result else "–"
