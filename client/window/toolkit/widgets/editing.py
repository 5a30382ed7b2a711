"""A line of text being edited: its cursor, its selection and the keys that change them."""

import re
import unicodedata
from dataclasses import dataclass, replace

import pygame

from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.core.text import clean_line

# Some input methods send the accent of a dead key as text of its own, ahead of the letter.
_DEAD_KEYS = {"΄": "\u0301", "´": "\u0301", "¨": "\u0308", "΅": "\u0308\u0301"}


@dataclass(frozen=True)
class EditBuffer:
    """The selection runs between `anchor` and `cursor`."""

    text: str = ""
    cursor: int = 0
    anchor: int = 0

    @property
    def span(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def moved(self, to: int, *, selecting: bool = False) -> "EditBuffer":
        to = min(max(to, 0), len(self.text))
        return replace(self, cursor=to, anchor=self.anchor if selecting else to)

    def all_selected(self) -> "EditBuffer":
        return EditBuffer(self.text, len(self.text), 0)

    def word_selected(self) -> "EditBuffer":
        words = (found.span() for found in re.finditer(r"\S+", self.text))
        start, end = next((span for span in words if span[1] >= self.cursor), self.span)
        return EditBuffer(self.text, end, start)

    def with_typed(self, typed: str, length_max: int) -> "EditBuffer":
        """Put `typed` in the selection's place, as far as there is room."""
        start, end = self.span
        before, after = self.text[:start], self.text[end:]
        # The dots keep a space at either end, which cleaning would drop.
        typed = clean_line(f".{typed[: 4 * length_max]}.", 8 * length_max)[1:-1]
        if typed and (accent := _DEAD_KEYS.get(before[-1:])):
            accented = unicodedata.normalize("NFC", typed[0] + accent)
            if len(accented) == 1 or unicodedata.decomposition(typed[0]):
                before, typed = (
                    before[:-1],
                    (accented if len(accented) == 1 else typed[0]) + typed[1:],
                )
        before = unicodedata.normalize("NFC", before + typed)[: length_max - len(after)]
        return EditBuffer(before + after, len(before), len(before))

    def after_key(self, key: Key) -> "EditBuffer | None":
        """The line after a key that moves or deletes; None for any other key."""
        if key.code in (pygame.K_BACKSPACE, pygame.K_DELETE):
            reach = self._reach(key, forwards=key.code == pygame.K_DELETE)
            start, end = (self if self.selected else self.moved(reach, selecting=True)).span
            return EditBuffer(self.text[:start] + self.text[end:], start, start)
        if key.code in (pygame.K_LEFT, pygame.K_RIGHT):
            forwards = key.code == pygame.K_RIGHT
            if self.selected and not key.shift:
                return self.moved(self.span[forwards])
            return self.moved(self._reach(key, forwards=forwards), selecting=key.shift)
        if key.code in (pygame.K_HOME, pygame.K_END):
            return self.moved(len(self.text) * (key.code == pygame.K_END), selecting=key.shift)
        return self.all_selected() if key == Key(pygame.K_a, command=True) else None

    def _reach(self, key: Key, *, forwards: bool) -> int:
        """One character away from the cursor, or with Ctrl one word."""
        ahead = self.text[self.cursor :] if forwards else self.text[: self.cursor][::-1]
        word = re.match(r"\s*\S*", ahead)
        count = word.end() if key.command and word else 1
        return self.cursor + (count if forwards else -count)
