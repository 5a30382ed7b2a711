"""How the board and the rack are laid out and drawn. `BoardInput` adds the handling."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.board.draft import Draft, Piece
from stavrolexo.client.window.board.draw_board import (
    BoardGrid,
    draw_board,
    draw_preview,
    ring_squares,
    ring_tiles,
)
from stavrolexo.client.window.board.draw_tiles import (
    RACK_ASPECT,
    ROUNDING,
    draw_tile,
    rack_slots,
    rack_tile,
)
from stavrolexo.client.window.board.motion import Motion
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import Point, centred, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas, Still
from stavrolexo.client.window.toolkit.paint.fonts import TextStyle
from stavrolexo.client.window.toolkit.paint.theme import ALARM, BLACK, faded, ink_on
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.rules.board import SIZE, Board, Direction, Laid, Placement, Square
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet

ASPECT = 1.12  # The board and rack's height over their width.
ARRIVAL_MS, STAGGER_MS = 320, 55


class Held(NamedTuple):
    piece: Piece
    point: Point | None = None  # Where it is being dragged; None while it may yet be a click.


class Badge(NamedTuple):
    """The score that is pinned to the move being built."""

    square: Square  # Where its main word starts.
    points: int
    is_valid: bool


class BoardDisplay(Widget):
    def __init__(self, app: App, tile_set: TileSet) -> None:
        super().__init__("table")
        self.app, self.tile_set = app, tile_set
        self.draft = Draft()
        self.selected: Piece | None = None
        self.held: Held | None = None
        self.refusal: IllegalMove | None = None
        self.marked: Collection[Square] = ()
        self.preview: Placement = ()
        self.badge: Badge | None = None
        self.is_locked = False
        self._motion, self._still = Motion(app), Still()
        self._settled_in = FRect()
        self._arriving: list[Laid] = []
        self.places: dict[Piece | Laid, FRect] = {}

    @property
    def board_rect(self) -> FRect:
        side = min(self.rect.w, self.rect.h / ASPECT)
        return FRect(self.rect.centerx - side / 2, self.rect.y, side, side)

    @property
    def rack_rect(self) -> FRect:
        board = self.board_rect
        height = board.h * (ASPECT - 1.013)
        width = height * RACK_ASPECT * 0.98
        return FRect(board.centerx - width / 2, board.y + board.h * ASPECT - height, width, height)

    @property
    def zones(self) -> list[FRect]:
        return [self.board_rect, self.rack_rect]

    @property
    def grid(self) -> BoardGrid:
        return BoardGrid(self.board_rect, self.ruler.scale)

    def slot_near(self, point: Point) -> int:
        slots = rack_slots(self.rack_rect)
        return min(range(RACK_SIZE), key=lambda index: abs(slots[index].centerx - point[0]))

    def is_near_rack(self, point: Point) -> bool:
        return inset(self.rack_rect, -20, -6).collidepoint(point)

    def welcome(self, draft: Draft) -> None:
        """Have the tiles that `draft` adds to the rack and to the board slide in."""
        for order, piece in enumerate(
            each for each in draft.pieces if each not in self.draft.pieces
        ):
            slot = rack_slots(self.rack_rect)[draft.slots.index(piece)]
            self._motion.jump(piece, tuple(slot.move(0, 3 * slot.h)), order * STAGGER_MS)
        known = {*self.draft.board, *self.draft.placement}
        new = [laid for laid in draft.board if laid not in known]
        self._arriving = new if len(new) <= RACK_SIZE else []
        start = centred(self.board_rect, self.grid.side, self.grid.side)
        start.bottom = min(0, self.board_rect.top)
        for order, laid in enumerate(self._arriving):
            self._motion.jump(laid, tuple(start), order * STAGGER_MS)

    def settle(self) -> None:
        if self.rect != self._settled_in:
            self._settled_in = self.rect
            self._motion.forget()
        grid, slots, follow = self.grid, rack_slots(self.rack_rect), self._motion.follow
        self.places = {
            laid: FRect(follow(laid, tuple(grid.cell(laid.square)), ARRIVAL_MS))
            for laid in self._arriving
        }
        for piece, slot in zip(self.draft.slots, slots, strict=True):
            if piece is None:
                continue
            place = self.draft.place_of(piece)
            target = grid.cell(place.square) if place else slot
            if self.held and self.held.piece == piece and self.held.point:
                target = centred(FRect(self.held.point, (0, 0)), slot.w, slot.h)
                self._motion.jump(piece, tuple(target))
            elif piece == self.selected:
                target = target.move(0, -target.h * 0.14)
            self.places[piece] = FRect(follow(piece, tuple(target)))

    def draw(self, canvas: Canvas) -> None:
        theme, draft = canvas.theme, self.draft
        resting = draft.board
        if self._arriving:
            resting = Board().with_tiles(tuple(set(resting) - set(self._arriving)))
        grid, texts = self.grid, self.app.texts
        paint = partial(draw_board, canvas, self.board_rect, resting, self.tile_set, texts)
        canvas.reuse(self._still, self.board_rect, (resting, self.tile_set, texts.language), paint)
        canvas.box(self.rack_rect, theme.control, self.rack_rect.h * 0.2)
        for slot in rack_slots(self.rack_rect):
            canvas.box(inset(slot, 1), faded(BLACK, 0.07), slot.w * ROUNDING)
        for laid in self._arriving:
            draw_tile(canvas, laid.tile, self.places[laid], self.tile_set)
        if all(self.places[laid] == grid.cell(laid.square) for laid in self._arriving):
            ring_squares(canvas, grid, self.marked, theme.marker)
        self._draw_target(canvas, grid)
        for piece in draft.pieces:
            if not (self.held and self.held.piece == piece and self.held.point):
                self._draw_piece(canvas, piece)
        draw_preview(canvas, grid, self.preview, self.tile_set)
        for square in self.refusal.squares if self.refusal else ():
            ring_squares(canvas, grid, [square], ALARM)
        self._draw_cursor(canvas, grid)
        self._draw_badge(canvas, grid)

    def draw_on_top(self, canvas: Canvas) -> None:
        if self.held and self.held.point:
            rect = self.places[self.held.piece]
            canvas.box(inset(rect, -1).move(2, 5), faded(BLACK, 0.25), rect.w * 0.22)
            self._draw_piece(canvas, self.held.piece)

    def _draw_piece(self, canvas: Canvas, piece: Piece) -> None:
        place, rect = self.draft.place_of(piece), self.places[piece]
        draw_tile(canvas, place.tile if place else rack_tile(piece.letter), rect, self.tile_set)
        if place or piece == self.selected:
            ring_tiles(canvas, rect, canvas.theme.accent)

    def _draw_target(self, canvas: Canvas, grid: BoardGrid) -> None:
        """Light the square that a drop or a click would fill."""
        point = self.held.point if self.held else self.pointer
        square = grid.square_at(point) if point and not self.is_locked else None
        if square is None or self.draft.board.at(square):
            return
        cell, accent = grid.cell(square), canvas.theme.accent
        if self.held:
            # The dragged tile hides the square itself, so its row and column show where it is.
            for ends in (
                (square._replace(row=0), square._replace(row=SIZE - 1)),
                (square._replace(column=0), square._replace(column=SIZE - 1)),
            ):
                canvas.box(grid.span(ends), faded(accent, 0.13), cell.w * ROUNDING)
        canvas.box(cell, faded(accent, 0.55 if self.held or self.selected else 0.16), cell.w * 0.12)

    def _draw_cursor(self, canvas: Canvas, grid: BoardGrid) -> None:
        if self.is_locked or not (cursor := self.draft.cursor):
            if self.shows_focus and not self.is_locked:
                canvas.outline(self.board_rect, faded(canvas.theme.accent, 0.6), grid.pitch / 3, 2)
            return
        theme, cell = canvas.theme, grid.cell(cursor.square)
        colour = theme.accent if self.has_focus else theme.muted
        if not self.draft.is_free(cursor.square):
            ring_squares(canvas, grid, [cursor.square], colour)
            return
        canvas.box(cell, colour, cell.w * ROUNDING)
        arrow = "across" if cursor.direction is Direction.ACROSS else "down"
        canvas.icon(arrow, cell.center, theme.on_accent, cell.w * 0.66)

    def _draw_badge(self, canvas: Canvas, grid: BoardGrid) -> None:
        if not (self.badge and self.draft.laid) or (self.held and self.held.point):
            return
        style, text = TextStyle(grid.side * 0.4, bold=True), str(self.badge.points)
        pill = FRect(0, 0, canvas.ruler.width(text, style) + grid.side * 0.36, grid.side * 0.56)
        first = grid.cell(self.badge.square)
        pill.center = (first.left - grid.side * 0.05, first.top - grid.side * 0.12)
        colour = canvas.theme.good if self.badge.is_valid else canvas.theme.muted
        canvas.box(inset(pill, -1.5), canvas.theme.card, pill.h)
        canvas.box(pill, colour, pill.h)
        canvas.text(text, pill, style, ink_on(colour), "centre")
