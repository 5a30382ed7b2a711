"""The menu's big buttons, and the panel that stands beside them."""

from collections.abc import Callable, Sequence

from pygame import FRect

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_tiles import draw_tile
from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.toolkit.geometry import centred, cut_bottom, cut_left, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Align, Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, SMALL, STRONG, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import BLACK, WHITE, Colour, ink_on, mix
from stavrolexo.client.window.toolkit.widgets import Button
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.tiles import bundled_tile_set

RADIUS = 16
_FACE_SHARES = (0.5, 0.62, 0.52, 0.38)  # Of a tall card's width, by how many faces it has.


def _styles(is_roomy: bool) -> tuple[TextStyle, TextStyle]:
    """Of a card's label and of its detail."""
    return TextStyle(21 if is_roomy else 16, bold=True), TextStyle(16 if is_roomy else 14)


class MenuButton(Button):
    """A coloured key with a label, and under it `detail` if there is one."""

    def __init__(
        self,
        label: str,
        on_press: Callable[[], object],
        colour: Colour,
        icon: str = "",
        detail: str = "",
    ) -> None:
        super().__init__(label, on_press, icon=icon)
        self.colour, self.detail = colour, detail

    def draw(self, canvas: Canvas) -> None:
        face = self.rect.copy()
        canvas.box(face, mix(self.colour, BLACK, 0.18), RADIUS)
        face.h -= 1 if self.is_pressed else 4
        canvas.box(face, mix(self.colour, WHITE, 0.14 if self.pointer else 0), RADIUS)
        self.draw_focus(canvas, RADIUS)
        self.draw_front(canvas, face, ink_on(self.colour))

    def draw_front(self, canvas: Canvas, face: FRect, ink: Colour) -> None:
        style = TextStyle(17 if face.w > 225 else 15, bold=True)
        if self.detail:
            face = centred(face, face.w - 8, 40)
            canvas.text(self.detail, cut_bottom(face, 18, 0), SMALL, ink, "centre")
        self.draw_label(canvas, face, ink, style)


class MenuCard(MenuButton):
    """It has a picture too: `faces`, or else its icon. In a tall card that is above the words."""

    def __init__(
        self,
        label: str,
        detail: str,
        on_press: Callable[[], object],
        colour: Colour,
        *,
        faces: Sequence[str] = (),
        icon: str = "",
    ) -> None:
        super().__init__(label, on_press, colour, icon, detail)
        self.faces, self.shows_picture = faces, True

    def draw_front(self, canvas: Canvas, face: FRect, ink: Colour) -> None:
        if face.w > 2 * face.h:
            room = inset(face, 12, 4)
            self._draw_picture(canvas, cut_left(room, min(room.h - 24, room.w / 5), 10), ink)
            title, detail = _styles(room.w > 260)
            below = min(canvas.ruler.height(self.detail, room.w, detail), 2 * detail.line_height)
            room = centred(room, room.w, title.line_height + below)
            align: Align = "left"
        else:
            room, align = inset(face, 8), "centre"
            title, detail = _styles(room.w > 220)
            words = 8 + title.line_height + 2 * detail.line_height
            side = min(room.h - words, room.w * _FACE_SHARES[len(self.faces)])
            room = centred(room, room.w, side + words)
            self._draw_picture(canvas, cut_top(room, side, 8), ink)
        canvas.text(self.name, cut_top(room, title.line_height, 0), title, ink, align)
        canvas.paragraph(self.detail, room, detail, ink, align)

    def _draw_picture(self, canvas: Canvas, rect: FRect, ink: Colour) -> None:
        if not self.shows_picture:
            return
        side = min(rect.size)
        if not self.faces:
            canvas.box(centred(rect, side, side), mix(self.colour, ink, 0.12), side)
            canvas.icon(self.icon, rect.center, ink, side * 0.55)
        step = min(side * 0.8, (rect.w - side) / max(len(self.faces) - 1, 1))
        for index, face in enumerate(self.faces):
            place = centred(rect, side, side).move((index - (len(self.faces) - 1) / 2) * step, 0)
            _draw_medal(canvas, face, place)


class PlayerButton(Button):
    """The player's face and name."""

    def __init__(self, label: str, name: str, face: str, on_press: Callable[[], object]) -> None:
        super().__init__(label, on_press)
        self.player, self.face, self.tip = name, face, label

    def draw(self, canvas: Canvas) -> None:
        wood, room = canvas.theme.wood, inset(self.rect, 5)
        canvas.box(self.rect, mix(wood, WHITE, 0.2 if self.pointer else 0.1), self.rect.h)
        self.draw_focus(canvas, self.rect.h)
        _draw_medal(canvas, self.face, cut_left(room, room.h, 10))
        room.w -= 10
        canvas.label(self.player, room, STRONG, ink_on(wood))


def _draw_medal(canvas: Canvas, face: str, square: FRect) -> None:
    canvas.box(square, canvas.theme.card, square.w)
    draw_face(canvas, face, inset(square, square.w * 0.05))


def draw_panel(canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, canvas.theme.wood, RADIUS + 4)


def draw_title(canvas: Canvas, rect: FRect, texts: Texts) -> None:
    """A small crossword, the game's name and its motto."""
    tile_set = bundled_tile_set(texts("menu.crossword_tiles"))
    lines, motto = texts("menu.crossword").split(), texts("menu.motto")
    pitch, name = rect.w / len(lines[0]), TextStyle(rect.w / 8.5, bold=True)
    motto_height, ink = canvas.ruler.height(motto, rect.w), ink_on(canvas.theme.wood)
    room = centred(rect, rect.w, pitch * (len(lines) + 0.5) + name.line_height + motto_height)
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            cell = FRect(room.x + column * pitch, room.y + row * pitch, pitch, pitch)
            if letter != ".":
                draw_tile(canvas, Tile(letter), inset(cell, 1), tile_set)
    soft = mix(canvas.theme.wood, ink, 0.85)
    canvas.paragraph(motto, cut_bottom(room, motto_height, 0), BODY, soft, "centre")
    canvas.text("Stavrolexo", cut_bottom(room, name.line_height), name, ink, "centre")
