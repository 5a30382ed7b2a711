"""A deck on the Study page: what it holds, how far the player has got, and what is waiting."""

from collections.abc import Callable

from pygame import FRect

from stavrolexo.client.study.progress import today
from stavrolexo.client.study.schedule import DeckState
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_tiles import draw_swatch
from stavrolexo.client.window.shared.word_rows import tile_row
from stavrolexo.client.window.toolkit.geometry import cut_bottom, cut_top, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.widgets import Button, ProgressBar
from stavrolexo.core.study.decks import Deck

FULL_HEIGHT = 270  # A lower button says what the deck holds in a tip.
# What each deck's small tiles say, and the value whose colour they take.
_EMBLEMS = {
    Deck.MISTAKES: ("?!", 10),
    Deck.MISSED: ("+50", 8),
    Deck.TWOS: ("2", 1),
    Deck.THREES: ("3", 2),
    Deck.SEVENS: ("7", 4),
}


class DeckButton(Button):
    def __init__(self, state: DeckState, texts: Texts, on_press: Callable[[], object]) -> None:
        super().__init__(
            texts(f"study.deck.{state.deck}"), on_press, enabled=bool(state.next_round)
        )
        self.state, self.texts = state, texts
        self._about = texts(f"study.about.{state.deck}")

    def settle(self) -> None:
        self.tip = self._about if self.rect.h < FULL_HEIGHT else ""

    def draw(self, canvas: Canvas) -> None:
        theme, state, room = canvas.theme, self.state, inset(self.rect, 12)
        canvas.box(self.rect, mix(theme.card, theme.accent, 0.06 if self.pointer else 0), 12)
        canvas.outline(self.rect, theme.accent if self.pointer else theme.line, 12)
        self.draw_focus(canvas, 12)
        signs, value = _EMBLEMS[state.deck]
        for sign, place in zip(signs, tile_row(cut_top(room, 36, 10), len(signs)), strict=True):
            draw_swatch(canvas, sign, place, theme.tiles[value])
        self._draw_status(canvas, cut_bottom(room, CAPTION.line_height + 14, 8))
        if state.size:
            count = self.texts("study.started", started=state.started, size=state.size)
            canvas.text(count, cut_bottom(room, SMALL.line_height, 3), SMALL, theme.muted, "centre")
            ProgressBar(state.started / state.size).at(cut_bottom(room, 5, 6)).draw(canvas)
        cut_top(room, canvas.paragraph(self.name, room, STRONG, align="centre"), 4)
        if not self.tip:
            canvas.paragraph(self._about, room, SMALL, theme.muted, "centre")

    def _draw_status(self, canvas: Canvas, rect: FRect) -> None:
        theme, state, texts, ink = canvas.theme, self.state, self.texts, canvas.theme.muted
        if state.due:
            status, ink = texts("study.status.due", count=len(state.due)), theme.on_accent
            canvas.box(rect, theme.accent)
        elif state.coming:
            status, ink = texts("study.status.new", count=len(state.coming)), theme.accent
            canvas.box(rect, theme.accent_soft)
        elif state.next_due:
            status = texts("study.status.later", count=(state.next_due - today()).days)
        else:
            status = texts("study.status.empty")
        canvas.text(status, inset(rect, 4, 0), CAPTION, ink, "centre")
