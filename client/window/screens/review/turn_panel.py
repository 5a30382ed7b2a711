"""The card beside the board: this turn and its best moves, all turns, or the unseen tiles."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.text.narration import (
    name_event,
    name_line,
    name_result,
    name_turn,
    name_unseen,
    remarks,
)
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.review import report_card
from stavrolexo.client.window.screens.review.analyst import Analyst
from stavrolexo.client.window.screens.review.move_table import (
    HEADINGS_HEIGHT,
    ROW,
    ROW_HEIGHT,
    MoveTable,
    cost_colour,
    draw_unseen_card,
)
from stavrolexo.client.window.screens.review.state import Review
from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_right, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, TextStyle
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Drawing,
    Label,
    ListView,
    TextView,
    Widget,
)
from stavrolexo.client.window.toolkit.widgets.scrolling import BAR_WIDTH, Passage
from stavrolexo.core.analysis.turns import AS_GOOD, Option, TurnAnalysis
from stavrolexo.core.formats.transcript import Event

TABLE_HEIGHT_MIN = 5 * ROW_HEIGHT
TEXT_HEIGHT_MIN = 44
NUMBER_WIDTH, FACE_SIDE, COST_WIDTH = 22, 22, 64  # In the list of all turns.
UNSEEN_LISTED_MAX = 14  # With so few left they decide the move, so the turn itself lists them.
NOTES_LENGTH_MAX = 4000  # Shown on one turn. An export keeps them whole.


class TurnPanel:
    def __init__(
        self, app: App, review: Review, analyst: Analyst, on_open: Callable[[], object]
    ) -> None:
        self.app, self.review, self.analyst = app, review, analyst
        self.verdict = ""  # Of a record's audit.
        self.text = TextView()
        self.options = MoveTable(app, review.consider, on_open)
        self.history = ListView(
            self._draw_event, ROW_HEIGHT + 2, on_select=review.go_to, on_open=lambda _: on_open()
        )
        self._shown_step = 0

    @property
    def texts(self) -> Texts:
        return self.app.texts

    def all_turns(self, area: FRect) -> Iterator[Widget]:
        review = self.review
        headings = cut_top(area, HEADINGS_HEIGHT - 3, 3)
        yield Drawing(self._draw_headings).at(inset(headings, 8, 0))
        self.history.items = range(review.last_step)
        self.history.at(area, focus=True)
        if self.history.index != review.step:
            self.history.show(review.step)
        yield self.history

    def unseen(self, area: FRect) -> Iterator[Widget]:
        review, texts = self.review, self.texts
        title = texts("review.unseen_by", name=review.transcript.names[review.mover])
        draw = partial(draw_unseen_card, view=review.position.view, title=title, texts=texts)
        yield Drawing(draw).at(inset(area, 8, 4))

    def this_turn(self, area: FRect) -> Iterator[Widget]:
        review = self.review
        if self._shown_step != review.step:
            self._shown_step, self.text.offset = review.step, 0
        bar = inset(cut_top(area, 26, 2), 8, 0)
        if event := review.event:
            place = f"{review.step + 1} / {review.last_step}"
            yield Label(place, SMALL, self.app.theme.muted, "right").at(
                cut_right(bar, self.app.ruler.width(place, SMALL), 8)
            )
            headline = name_turn(review.transcript, review.step, self.texts)
            if not review.transcript.is_withdrawn(review.step):
                headline += f"  {event.points:+}"
            self.text.passages = list(self._turn_passages(event))
        else:
            headline = name_result(review.transcript, self.texts)
            self.text.passages = list(self._result_passages())
        yield Label(headline, TextStyle(17, bold=True)).at(bar)
        self.text.at(FRect(area.x + 8, area.y, area.w - 8, area.h))
        if turn := review.turn:
            # The remarks get the room that they need, as long as a few moves still fit.
            self.text.ruler, most = self.app.ruler, area.h - TABLE_HEIGHT_MIN
            height = min(max(self.text.content_height + self._spare(turn), TEXT_HEIGHT_MIN), most)
            self.text.rect.h = cut_top(area, height, 4).h
            yield from self._hidden(area) if review.is_answer_hidden else self._table(area, turn)
        elif not event and self._has_figures:
            yield self._report_card(area)
        yield self.text

    @property
    def _has_figures(self) -> bool:
        analyst = self.analyst
        return not analyst.problem and 0 < len(analyst.turns) == len(analyst.questions)

    def _report_card(self, area: FRect) -> Widget:
        """It goes first, and leaves the remarks what they need if it can."""
        self.text.ruler = self.app.ruler
        free = area.h - max(self.text.content_height, SMALL.line_height) - 8
        height = min(max(free, report_card.HEIGHT_MIN), report_card.HEIGHT_MAX)
        place = cut_top(area, height, 8)
        self.text.at(FRect(area.x + 8, area.y, area.w - 8, area.h))
        draw = partial(report_card.draw_report_card, review=self.review, texts=self.texts)
        return Drawing(draw).at(place)

    def _spare(self, turn: TurnAnalysis) -> float:
        """Room for the longest line of an endgame, so that choosing a move shifts no row."""

        def height(option: Option) -> float:
            line = name_line(turn, option, self.texts)
            return self.app.ruler.height(line, self.text.rect.w - BAR_WIDTH, SMALL)

        return max(map(height, turn.best)) - height(self.review.instead or turn.best[0])

    def _hidden(self, area: FRect) -> Iterator[Widget]:
        room = centred(area, area.w - 16, 74)
        yield Drawing(lambda canvas, rect: canvas.box(rect, canvas.theme.page)).at(area)
        invitation = Label(self.texts("review.hidden"), SMALL, self.app.theme.muted, "centre")
        yield invitation.at(cut_top(room, 22))
        yield Button(self.texts("review.reveal"), self.review.reveal).at(
            centred(room, 280, 40), focus=True
        )

    def _table(self, area: FRect, turn: TurnAnalysis) -> Iterator[Widget]:
        yield from self.options.widgets(area, turn, self.review.instead or turn.played)
        self.options.wants_focus = True

    def _turn_passages(self, event: Event) -> Iterator[Passage]:
        review, texts, theme = self.review, self.texts, self.app.theme
        if turn := review.turn:
            cost, *others = remarks(turn, texts, hides_answer=review.is_answer_hidden)
            yield cost, SMALL, cost_colour(turn, theme)
            yield from ((remark, SMALL, None) for remark in others)
            yield from self._ending(turn)
        elif event.kind.is_turn:
            yield self._why_no_analysis(), SMALL, theme.muted
        if event.move and event.move.score != event.points:
            yield texts("event.miscounted", points=event.move.score), SMALL, theme.warning
        opening = review.transcript.notes if review.step == 0 else ()
        if notes := "\n".join((*opening, *event.notes)):
            yield (
                notes[:NOTES_LENGTH_MAX] + "…" * (len(notes) > NOTES_LENGTH_MAX),
                SMALL,
                theme.muted,
            )

    def _ending(self, turn: TurnAnalysis) -> Iterator[Passage]:
        review, view = self.review, turn.question.view
        line = name_line(turn, review.instead or turn.best[0], self.texts)
        if line and not review.is_answer_hidden:
            yield line, SMALL, None
        elif turn.question.is_rack_whole and len(view.unseen) <= UNSEEN_LISTED_MAX:
            yield name_unseen(view, self.texts), SMALL, self.app.theme.muted

    def _why_no_analysis(self) -> str:
        if self.analyst.problem:
            return self.texts.explain(self.analyst.problem)
        is_due = self.review.step in self.analyst.questions
        return self.texts("analysis.starting" if is_due else "review.no_analysis")

    def _result_passages(self) -> Iterator[Passage]:
        analyst, transcript, muted = self.analyst, self.review.transcript, self.app.theme.muted
        if analyst.problem:
            yield self.texts.explain(analyst.problem), SMALL, muted
        elif analyst.is_working:
            key = "review.provisional" if self._has_figures else "analysis.starting"
            yield self.texts(key), SMALL, muted
        elif not any(turn.question.is_rack_whole for turn in analyst.turns.values()):
            yield self.texts("analysis.no_racks"), SMALL, muted
        if self.verdict:
            yield self.verdict, SMALL, None
        if analyst.lexicon is not None and analyst.has_other_words:
            yield self.texts("analysis.other_words", name=analyst.lexicon.name), SMALL, muted
        for about in filter(None, (transcript.title, transcript.description)):
            yield about, SMALL, muted

    def _draw_headings(self, canvas: Canvas, rect: FRect) -> None:
        texts, muted = self.texts, canvas.theme.muted
        cut_right(rect, BAR_WIDTH * bool(self.history.overflow), 0)
        canvas.text(texts("review.cost"), cut_right(rect, COST_WIDTH, 4), CAPTION, muted, "right")
        canvas.text(texts("analysis.column.score"), cut_right(rect, 70, 4), CAPTION, muted, "right")
        cut_left(rect, NUMBER_WIDTH + 8 + FACE_SIDE + 8, 0)
        canvas.text(texts("analysis.column.move"), rect, CAPTION, muted)

    def _draw_event(self, canvas: Canvas, rect: FRect, step: int) -> None:
        transcript, theme = self.review.transcript, canvas.theme
        event, turn = transcript.events[step], self.review.turns.get(step)
        canvas.text(str(step + 1), cut_left(rect, NUMBER_WIDTH, 8), SMALL, theme.muted, "right")
        draw_face(canvas, self.review.faces[event.player], cut_left(rect, FACE_SIDE, 8))
        if len(set(self.review.faces)) == 1:
            canvas.text(transcript.names[event.player], cut_left(rect, 70, 6), SMALL, theme.muted)
        cost = cut_right(rect, COST_WIDTH, 4)
        if turn and turn.played and not turn.awaits_search:
            if turn.is_best:
                canvas.icon("check", (cost.right - 8, cost.centery), theme.good, 14)
            else:
                lost = f"−{turn.cost:.0f}" if turn.cost >= AS_GOOD else f"−{turn.win_cost:.0%}"
                canvas.text(lost, cost, SMALL, cost_colour(turn, theme), "right")
        canvas.text(f"{event.points:+}", cut_right(rect, 40, 4), ROW, align="right")
        canvas.text(name_event(event, self.texts), rect, ROW)
