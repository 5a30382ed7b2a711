"""A word as a row of a list, between the letters that extend it, and as a row of tiles."""

from functools import lru_cache

from pygame import FRect

from stavrolexo.client.text.meanings import short_meaning
from stavrolexo.client.window.toolkit.geometry import centred, columns, cut_left, rows
from stavrolexo.client.window.toolkit.paint.canvas import Align, Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.core.study.finder import Hooks, hooks
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.words.vocabulary import do_not_play

ROW_HEIGHT = STRONG.line_height + 13
_HOOKED_SHARE = 0.46  # Of a row, for the word and its hooks. Short words have the most hooks.


@lru_cache(maxsize=512)
def hooks_of(lexicon: Lexicon, word: str, language: str) -> Hooks:
    """Without those that make an offensive word."""
    (front, back), unwanted = hooks(lexicon, word), do_not_play(language)
    return Hooks(
        "".join(letter for letter in front if letter + word not in unwanted),
        "".join(letter for letter in back if word + letter not in unwanted),
    )


def draw_word_row(
    canvas: Canvas,
    rect: FRect,
    word: str,
    lexicon: Lexicon,
    language: str,
    reader: str,
    word_width: float,
    ink: Colour | None = None,
) -> None:
    """`word_width` is that of the list's longest word, so that the meanings line up."""
    theme, side = canvas.theme, (rect.w * _HOOKED_SHARE - word_width) / 2
    front, back = hooks_of(lexicon, word, language)
    _draw_hooks(canvas, front, cut_left(rect, side, 7), "right")
    room = cut_left(rect, word_width + 7 + side, 8)
    cut_left(room, canvas.text(word, room, STRONG, ink).w, 7)
    _draw_hooks(canvas, back, room, "left")
    meaning = short_meaning(word, language, reader)
    if canvas.ruler.width(meaning, SMALL) > rect.w:  # Shrinking it would make the list ragged.
        meaning = meaning[: canvas.ruler.count_fitting(meaning, rect.w, SMALL, "…")].rstrip() + "…"
    canvas.text(meaning, rect, SMALL, theme.muted)


def _draw_hooks(canvas: Canvas, letters: str, rect: FRect, align: Align) -> None:
    """On two lines, if they are too many for one."""
    half = (len(letters) + 1) // 2
    fits = canvas.ruler.width(letters, SMALL) <= rect.w
    lines = [letters] if fits else [letters[:half], letters[half:]]
    for line, place in zip(lines, rows(centred(rect, rect.w, 26), len(lines), 0), strict=True):
        canvas.text(line, place, SMALL, canvas.theme.accent, align)


def tile_row(rect: FRect, count: int, *, is_centred: bool = True) -> list[FRect]:
    """Places for `count` tiles side by side, as big as `rect` allows."""
    side = min(rect.h, rect.w / (1.1 * count))
    row = centred(rect, side * (1.1 * count - 0.1), side)
    row.x = row.x if is_centred else rect.x
    return columns(row, count, side * 0.1)
