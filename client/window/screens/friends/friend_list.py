"""The list of friends. A click on a row chooses the friend, but for the buttons at its right."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import FRect

from stavrolexo.client.games.game_index import IndexedGame
from stavrolexo.client.games.player_record import HeadToHead
from stavrolexo.client.online.presence.service import FriendNow
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    Point,
    centred,
    cut_left,
    cut_right,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import ListView

ROW_HEIGHT = 64
PILL_HEIGHT = 34
MORE_WIDTH = 34
FACE_SIDE = 48
_MANAGE_KEYS = (pygame.K_F2, pygame.K_DELETE, pygame.K_BACKSPACE, pygame.K_MENU)


@dataclass(frozen=True)
class Row:
    now: FriendNow
    score: HeadToHead | None
    game: IndexedGame | None  # The most pressing of the unfinished games with them.


class FriendList(ListView[Row]):
    pointer_shape = pygame.SYSTEM_CURSOR_HAND

    def __init__(
        self,
        app: App,
        on_choose: Callable[[Row], object],
        on_invite: Callable[[Row], object],
        on_manage: Callable[[Row], object],
        on_resume: Callable[[IndexedGame], object],
    ) -> None:
        super().__init__(self._draw, ROW_HEIGHT, on_open=on_choose)
        self._app = app
        self._on_invite = on_invite
        self._on_manage = on_manage
        self._on_resume = on_resume

    def parts(self, rect: FRect, row: Row) -> dict[str, FRect]:
        """Where a row's buttons are, and its `text`."""
        room, texts = centred(rect, rect.w, PILL_HEIGHT), self._app.texts
        parts = {"more": cut_right(room, MORE_WIDTH, 6)}
        for name, label in _pills(row, texts).items():
            parts[name] = cut_right(room, max(self.ruler.width(label, CAPTION) + 22, 80), 6)
        return parts | {"text": centred(room, room.w, 42)}

    def press(self, point: Point, clicks: int) -> None:
        super().press(point, 1)  # Which only selects.
        index = self.index
        if clicks > 1 or index is None or not self.row_rect(index).collidepoint(point):
            return
        row = self.items[index]
        parts = self.parts(inset(self.row_rect(index), 8, 0), row)
        if point[0] >= parts["more"].left:
            self._on_manage(row)
        elif point[0] >= parts["main"].left:
            self._on_invite(row)
        elif row.game and "game" in parts and parts["game"].collidepoint(point):
            self._on_resume(row.game)
        else:
            self.activate()

    def key(self, key: Key) -> bool:
        if key.code in _MANAGE_KEYS and self.selected:
            self._on_manage(self.selected)
            return True
        return super().key(key)

    def _draw(self, canvas: Canvas, rect: FRect, row: Row) -> None:
        theme, texts, now = canvas.theme, self._app.texts, row.now
        parts = self.parts(rect, row)
        canvas.icon("more", parts["more"].center, theme.muted, 18)
        for name, label in _pills(row, texts).items():
            is_urged = row.game and row.game.is_our_turn if name == "game" else now.is_there
            fill, ink = (theme.accent, theme.on_accent) if is_urged else (theme.control, theme.text)
            canvas.box(parts[name], fill, PILL_HEIGHT / 2)
            canvas.text(label, parts[name], CAPTION, ink, "centre")
        room = parts["text"]
        face = centred(cut_left(room, FACE_SIDE, 10), FACE_SIDE, FACE_SIDE)
        draw_face(canvas, now.friend.shown_face, face)
        if now.is_there:
            dot = FRect(face.right - 14, face.bottom - 14, 16, 16)
            canvas.box(dot, theme.card, 8)
            canvas.box(inset(dot, 2), theme.good, 6)
        upper, lower = rows(room, 2, 0)
        canvas.text(now.friend.name, upper, STRONG)
        about = " · ".join(filter(None, (_whereabouts(now, texts), _score(row.score, texts))))
        if canvas.ruler.width(about, SMALL) > lower.w:  # The dot says whether they are there.
            about = _score(row.score, texts) or about
        canvas.text(about, lower, SMALL, theme.muted)


def _pills(row: Row, texts: Texts) -> dict[str, str]:
    if row.now.friend.is_blocked:
        return {"main": texts("friends.unblock")}
    pills = {"main": texts("friends.accept" if row.now.invitation else "friends.invite")}
    if row.game:
        pills["game"] = texts("friends.your_turn" if row.game.is_our_turn else "friends.their_turn")
    return pills


def _whereabouts(now: FriendNow, texts: Texts) -> str:
    if now.friend.is_blocked:
        return texts("friends.blocked")
    if now.is_there:
        return texts("friends.nearby" if now.is_nearby else "friends.there")
    return texts("friends.away")


def _score(score: HeadToHead | None, texts: Texts) -> str:
    if not (score and score.games):
        return ""
    counts = {"won": score.won, "lost": score.lost} | (
        {"drawn": score.drawn} if score.drawn else {}
    )
    return ", ".join(texts(f"friends.{name}", count=count) for name, count in counts.items())
