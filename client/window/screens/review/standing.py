"""How the game stood at one step: the board, both racks, and the graph of the whole game."""

from collections.abc import Callable, Iterator

from pygame import FRect

from stavrolexo.client.text.narration import name_chance
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_board import (
    BoardGrid,
    draw_board,
    draw_preview,
    ring_squares,
)
from stavrolexo.client.window.board.draw_tiles import draw_rack
from stavrolexo.client.window.screens.review.analyst import Analyst
from stavrolexo.client.window.screens.review.state import Review
from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    Point,
    centred,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.keys import COMMAND_NAME
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.charts import (
    AXIS_WIDTH,
    Plot,
    draw_dot,
    draw_level,
    round_bounds,
)
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import faded
from stavrolexo.client.window.toolkit.widgets import Card, Choice, Label, ProgressBar, Widget

RACK_WIDTH = 224
FACE_SIDE = 28


class BoardView(Widget):
    """A click on a tile asks what its words mean."""

    takes_input = True
    takes_focus = False

    def __init__(
        self, review: Review, texts: Texts, on_words: Callable[[list[str]], object]
    ) -> None:
        super().__init__("board")
        self.review, self.texts, self.on_words = review, texts, on_words

    def press(self, point: Point, clicks: int) -> None:
        if square := BoardGrid(self.rect, self.ruler.scale).square_at(point):
            self.on_words(self.review.board.words_through(square))

    def draw(self, canvas: Canvas) -> None:
        review, theme = self.review, canvas.theme
        grid = draw_board(canvas, self.rect, review.board, review.transcript.tile_set, self.texts)
        for later in review.instead.line if review.instead else ():
            tiles = later.move.tiles if later.move else ()
            draw_preview(canvas, grid, tiles, review.transcript.tile_set, ringed=False)
        squares = [square for square, _ in review.move.tiles] if review.move else []
        ring_squares(canvas, grid, squares, theme.accent if review.instead else theme.marker)
        self.draw_focus(canvas, 12)


def draw_players(canvas: Canvas, rect: FRect, review: Review, texts: Texts) -> None:
    theme, transcript = canvas.theme, review.transcript
    canvas.card(rect)
    rack_width = min(RACK_WIDTH, rect.w * 0.47)
    for player, row in enumerate(rows(inset(rect, 8, 7), 2, 4)):
        is_moving = review.event is not None and review.event.player == player
        arrow = cut_left(row, 16, 5)
        if is_moving:
            canvas.icon("turn", arrow.center, theme.accent, 15)
        rack = centred(cut_right(row, rack_width, 10), rack_width, row.h)
        draw_rack(canvas, rack, review.racks[player], transcript.tile_set)
        if not review.racks[player] and review.event and review.event.kind.is_turn:
            canvas.text(texts("review.rack_unknown"), rack, SMALL, theme.muted, "centre")
        score = str(review.scores_after(review.step)[player])
        canvas.text(score, cut_right(row, 42, 4), HEADING, align="right")
        draw_face(canvas, review.faces[player], cut_left(row, FACE_SIDE, 6))
        canvas.text(transcript.names[player], row, STRONG if is_moving else BODY)


class LeadGraph(Widget):
    """The lead, or the chance of winning. Above the line, `Review.side` is ahead."""

    takes_input = True
    takes_focus = False

    def __init__(self, review: Review) -> None:
        super().__init__("lead")
        self.review = review

    def _plot(self, low: int = 0, high: int = 100) -> Plot:
        room = inset(self.rect, 4, 6)
        cut_left(room, AXIS_WIDTH - 4, 0)
        return Plot(room, self.review.last_step + 1, low, high)

    def press(self, point: Point, clicks: int) -> None:
        self.drag(point)

    def drag(self, point: Point) -> None:
        self.review.go_to(self._plot().index_at(point[0]))

    def draw(self, canvas: Canvas) -> None:
        theme, review = canvas.theme, self.review
        if review.shows_chances:
            values = {step: 100 * chance for step, chance in review.chances().items()}
            plot, even, label = self._plot(), 50, "{}%"
        else:
            values = review.leads()
            bounds = round_bounds([0, *map(round, values.values())], 25)
            plot, even, label = self._plot(*bounds), 0, "{:+}"
        level = plot.y(even)
        for bound in (plot.low, plot.high):
            if abs(plot.y(bound) - level) > 12:
                draw_level(canvas, plot, bound, label.format(bound))
        draw_level(canvas, plot, even, label.format(even).lstrip("+"))
        points = {step: (plot.x(step), plot.y(value)) for step, value in values.items()}
        if line := list(points.values()):
            shape = [(line[0][0], level), *line, (line[-1][0], level)]
            canvas.line(shape, faded(theme.accent, 0.16), 0)
            canvas.line(line, theme.accent, 2)
        canvas.box(FRect(plot.x(review.step) - 0.5, self.rect.y, 1, self.rect.h), theme.muted, 0)
        for step in review.mistakes():
            draw_dot(canvas, points[step], theme.bad)
        if review.step in points:
            draw_dot(canvas, points[review.step], theme.text, 4.5)
        self.draw_focus(canvas, 6)


def name_lead(review: Review, texts: Texts) -> str:
    first, second = review.scores_after(review.step)
    if first == second:
        return texts("review.level")
    name = review.transcript.names[second > first]
    return texts("review.lead", name=name, points=abs(first - second))


def name_standing(review: Review, texts: Texts) -> str:
    """The graph's caption."""
    if not review.shows_chances:
        return name_lead(review, texts)
    chance = name_chance(review.chances().get(review.step)) or "?"
    return texts("review.chance", name=review.transcript.names[review.side], chance=chance)


def graph_card(app: App, area: FRect, review: Review, analyst: Analyst) -> Iterator[Widget]:
    """The graph, with its caption and how far the analysis has got."""
    yield Card().at(area)
    texts, ruler, muted = app.texts, app.ruler, app.theme.muted
    room = inset(area, 10, 4)
    caption, standing = cut_top(room, 26, 0), name_standing(review, texts)
    graphs = {False: texts("review.graph_lead"), True: texts("review.graph_chance")}
    width = sum(ruler.width(each, CAPTION) + 18 for each in graphs.values())
    switch = Choice(graphs, review.shows_chances, review.choose_graph, CAPTION)
    switch.tip = texts("review.switch_graph", command=COMMAND_NAME)
    switch.at(cut_right(caption, width, 8).move(6, 0))
    if analyst.is_working:
        done, total = len(analyst.finished), len(analyst.questions)
        progress = texts("review.progress", done=done, total=total)
        yield ProgressBar(done / total).at(FRect(room.x, area.bottom - 4, room.w, 3))
        place = cut_right(caption, ruler.width(progress, SMALL), 8)
        yield Label(progress, SMALL, muted).at(place)
    if not analyst.is_working or ruler.width(standing, CAPTION) <= caption.w:
        yield Label(standing, CAPTION, muted).at(caption)
    yield LeadGraph(review).at(room)
    yield switch
