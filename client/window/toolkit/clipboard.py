"""The desktop's clipboard."""

import contextlib

import pygame

PASTE_LENGTH_MAX = 1_000


def copy_text(text: str) -> None:
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text)


def pasted_text() -> str:
    """What the clipboard holds, or nothing if that is not text."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):
        return ""
