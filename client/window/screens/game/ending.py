"""The end of a game: who won, its best word, and whether it was fair."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.games.game_index import Outcome
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.summary import outcome_for
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import winner_sentence
from stavrolexo.client.window.screens.game.celebration import ConfettiRain
from stavrolexo.client.window.screens.game.prediction import PredictedMatch
from stavrolexo.client.window.screens.game.result_panels import BestWord, FinalScores, best_turn
from stavrolexo.client.window.screens.game.status import their_name
from stavrolexo.client.window.shared.fairness import in_short, is_unsigned, show_details
from stavrolexo.client.window.shared.link import Link
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import PADDING, Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_right, cut_top
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, SMALL, STRONG, TITLE, TextStyle
from stavrolexo.client.window.toolkit.widgets import Drawing, Paragraph, Widget
from stavrolexo.core.rules.game import Ending
from stavrolexo.protocol.log.report import Report, Status

CLOSE_MARGIN = 20
NAMES_SHOWN = 16  # Letters in both. More would not fit a narrow column.


def outcome(snapshot: Snapshot) -> str:
    """One of "won", "lost", "draw", or "over" when there is no result. My games says the same.

    At one screen a win is neither ours nor theirs, so that is "over" too.
    """
    names = {Outcome.DRAWN: "draw"}
    if not snapshot.is_at_one_screen:
        names |= {Outcome.WON: "won", Outcome.LOST: "lost"}
    report = snapshot.report
    return names.get(outcome_for(report, snapshot.seat), "over") if report else "over"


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
        key, name = report.result.ending.value, their_name(snapshot, texts)
        if report.result.ending is Ending.RESIGNED:
            key = f"resigned.{outcome(snapshot)}"
            if snapshot.is_at_one_screen and report.winner is not None:
                key, name = "resigned.won", snapshot.names[report.winner.other]
        sentences.append(texts(f"game.end.{key}", name=name))
    elif report:
        sentences.append(winner_sentence(report, texts, snapshot.seat))
    if snapshot.game_number > 1:
        sentences.append(series(snapshot, texts))
    return "\n".join(sentences)


def _margin(snapshot: Snapshot) -> int:
    """By how much the game was won; 0 unless the points decided it."""
    report = snapshot.report
    if not (report and report.result) or report.result.ending is Ending.RESIGNED:
        return 0
    return abs(report.scores[0] - report.scores[1]) if report.culprit is None else 0


def _headline(snapshot: Snapshot, texts: Texts) -> str:
    if snapshot.is_at_one_screen and snapshot.report and snapshot.report.winner is not None:
        return texts("game.end.winner", name=snapshot.names[snapshot.report.winner])
    if outcome(snapshot) == "lost":
        is_close = 0 < _margin(snapshot) <= CLOSE_MARGIN
        return texts("game.end.close" if is_close else "game.end.next_time")
    return texts(f"game.end.{outcome(snapshot)}")


def _story(snapshot: Snapshot, texts: Texts) -> str:
    """The cause, the margin, and for whoever lost something that went well."""
    why, *others = cause(snapshot, texts).split("\n")
    sentences, result = [why], outcome(snapshot)
    if margin := _margin(snapshot):
        sentences.append(texts(f"game.end.by.{result}", count=margin))
    turns = snapshot.game.turns
    ours = best_turn(turn for turn in turns if turn.seat is snapshot.seat)
    if result == "lost" and ours and ours.move:
        key = "game.end.best_was_ours" if ours is best_turn(turns) else "game.end.our_best"
        sentences.append(texts(key, word=ours.move.words[0].text, count=ours.score))
    elif result == "draw":
        sentences.append(texts("game.end.well_matched"))
    return " ".join([*sentences, *others])


def series(snapshot: Snapshot, texts: Texts) -> str:
    wins, (first, second) = snapshot.series, snapshot.names
    if snapshot.is_at_one_screen and len(first + second) <= NAMES_SHOWN:
        return texts("game.series_named", first=first, second=second, ours=wins[0], theirs=wins[1])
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

    width = 680

    def __init__(self, app: App, predicted: PredictedMatch, review: Callable[[], object]) -> None:
        super().__init__(app, "")
        self.predicted, self.review = predicted, review
        self.scores = FinalScores(app, predicted.snapshot)
        self.best_word: BestWord | None = None
        self.confetti: ConfettiRain | None = None

    def update(self) -> None:
        snapshot = self.scores.snapshot = self.predicted.snapshot
        best = best_turn(snapshot.game.turns)
        if best != (self.best_word.turn if self.best_word else None):
            self.best_word = BestWord(self.app, snapshot, best) if best else None
        is_won = is_celebrated(snapshot)
        self.confetti = (self.confetti or ConfettiRain(self.app)) if is_won else None
        if self.confetti and self.confetti.is_falling:
            self.app.redraw_in()
        widgets = self.body(FRect(0, 0, self.width - 2 * PADDING, 0))
        self.body_height = max(widget.rect.bottom for widget in widgets)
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

    def body(self, area: FRect) -> Iterable[Widget]:
        snapshot, texts, is_tight = self.predicted.snapshot, self.texts, self.app.is_tight
        gap = 6 if is_tight else 16
        title = TITLE if is_tight else TITLE._replace(size=36)
        yield self._centred(area, _headline(snapshot, texts), title, 0)
        if not (report := snapshot.report):
            return
        yield self._centred(area, _story(snapshot, texts), BODY, gap)
        yield self.scores.at(cut_top(area, 96 if is_tight else 124, gap))
        if self.best_word:
            yield self.best_word.at(cut_top(area, self.best_word.height(area.w), gap))
        is_asked = snapshot.rematch_asked_by is snapshot.seat.other
        is_routine = snapshot.is_at_one_screen or (is_asked and report.status is Status.VERIFIED)
        if not is_routine:
            yield from self._fairness(area, report)
        if is_asked:
            question = texts("game.banner.rematch_asked", name=their_name(snapshot, texts))
            yield self._centred(area, question, STRONG, 0)

    def _centred(self, area: FRect, text: str, style: TextStyle, gap: float) -> Widget:
        height = self.app.ruler.height(text, area.w, style)
        return Paragraph(text, style, align="centre").at(cut_top(area, height, gap))

    def _fairness(self, area: FRect, report: Report) -> Iterator[Widget]:
        ruler, theme, text = self.app.ruler, self.theme, in_short(report, self.texts)
        icon, colour = {
            Status.VERIFIED: ("shield", theme.good),
            Status.CHEATED: ("warning", theme.bad),
            Status.DAMAGED: ("warning", theme.bad),
        }.get(report.status, ("clock", theme.warning))
        if is_unsigned(report):
            icon, colour = "hint", theme.muted
        is_assisted = self.predicted.snapshot.is_assisted
        explain = partial(show_details, self.app, report, is_assisted=is_assisted)
        link = Link(self.texts("library.details"), explain)
        beside = 24 + 6 + link.width(ruler)
        width = min(ruler.width(text, SMALL) + 2, area.w - beside)
        height = ruler.height(text, width, SMALL)
        row = cut_top(area, max(height, Link.HEIGHT), 0)
        row = centred(row, width + beside, row.h)
        mark = Drawing(lambda canvas, rect: canvas.icon(icon, rect.center, colour, 18))
        yield mark.at(cut_left(row, 18, 6))
        link.at(centred(cut_right(row, link.width(ruler), 6), link.width(ruler), Link.HEIGHT))
        yield Paragraph(text, SMALL, colour).at(centred(row, width, height))
        yield link

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.confetti:
            self.confetti.draw(canvas)
