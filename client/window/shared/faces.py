"""The faces of players and of the computer's levels, and how a player picks one."""

import io
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import pygame
from pygame import FRect, Surface

from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Dialog
from stavrolexo.client.window.toolkit.geometry import centred, columns, inset, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.shapes import clear_surface, rounded
from stavrolexo.client.window.toolkit.paint.theme import WHITE, Colour
from stavrolexo.client.window.toolkit.widgets import Button, Widget
from stavrolexo.core.faces import Face, face_for
from stavrolexo.core.levels import PRACTICE_LEVELS, Level
from stavrolexo.core.resources import asset_bytes

PICKER_COLUMNS = 6


def level_face(level: str) -> str:
    return str(level if level in PRACTICE_LEVELS else Level.EXPERT)


def own_face(app: App) -> Face:
    return face_for(app.settings.name, app.settings.face)


@lru_cache(maxsize=64)
def face_picture(face: str, side: int) -> Surface:
    drawing = pygame.image.load_sized_svg(
        io.BytesIO(asset_bytes(f"faces/{face}.svg")), (side, side)
    )
    picture = clear_surface((side, side), WHITE)
    rounded(picture, picture.get_rect(), WHITE, side)
    picture.blit(drawing, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return picture


def draw_face(canvas: Canvas, face: str, rect: FRect) -> None:
    """The largest disc that fits `rect`. `face` is a `Face`, or what `level_face` gives."""
    side = max(2, 2 * round(min(rect.size) * canvas.scale / 2))
    x, y = (round(part * canvas.scale - side / 2) for part in rect.center)
    canvas.surface.blit(face_picture(face, side), (x, y))


def draw_ringed_face(
    canvas: Canvas, face: str, rect: FRect, ring: Colour, stroke: float = 1.5
) -> None:
    side = min(rect.size)
    square = centred(rect, side, side)
    canvas.box(square, canvas.theme.card, side)
    canvas.outline(square, ring, side, stroke)
    draw_face(canvas, face, inset(square, max(stroke, side * 0.06)))


class Portrait(Widget):
    def __init__(self, face: str) -> None:
        super().__init__()
        self.face = face

    def draw(self, canvas: Canvas) -> None:
        draw_face(canvas, self.face, self.rect)


class FaceButton(Button):
    """A face to click. The label shows as a tip."""

    def __init__(
        self, label: str, face: str, on_press: Callable[[], object], *, is_chosen: bool = False
    ) -> None:
        super().__init__(label, on_press, icon_only=True)
        self.face, self.is_chosen = face, is_chosen

    def draw(self, canvas: Canvas) -> None:
        if self.is_chosen or self.pointer:
            draw_ringed_face(canvas, self.face, self.rect, canvas.theme.accent, 3)
        else:
            draw_ringed_face(canvas, self.face, self.rect, canvas.theme.line)
        self.draw_focus(canvas, min(self.rect.size))


class FacePicker(Dialog):
    """Every face. A click chooses one and closes it."""

    width = 600
    body_height = 176

    def __init__(self, app: App, face: str, on_pick: Callable[[Face], object]) -> None:
        super().__init__(app, app.texts("faces.pick"))
        self.face, self.on_pick = face, on_pick

    def body(self, area: FRect) -> Iterable[Widget]:
        lines = rows(area, -(-len(Face) // PICKER_COLUMNS), 8)
        cells = [cell for line in lines for cell in columns(line, PICKER_COLUMNS, 8)]
        for face, cell in zip(Face, cells, strict=False):
            label, pick = self.texts(f"faces.name.{face}"), partial(self._pick, face)
            button = FaceButton(label, face, pick, is_chosen=face == self.face)
            yield button.at(centred(cell, min(cell.size), min(cell.size)))

    def _pick(self, face: Face) -> None:
        self.close()
        self.on_pick(face)


def face_chooser(app: App, face: str, on_pick: Callable[[Face], object]) -> FaceButton:
    """Shows `face`, and opens the picker. Give it a square."""
    return FaceButton(
        app.texts("faces.pick"), face, lambda: app.push(FacePicker(app, face, on_pick))
    )


def own_face_chooser(app: App) -> FaceButton:
    return face_chooser(app, own_face(app), lambda face: app.change_settings(face=face.value))
