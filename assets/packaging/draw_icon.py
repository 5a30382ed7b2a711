"""Run by a download's own Python: write the game's icon in the form that a file's name asks for."""

import io
import sys
from pathlib import Path

import pygame

from stavrolexo.client.icon_files import mac_icon, windows_icon
from stavrolexo.client.window.board.emblem import emblem
from stavrolexo.client.window.toolkit.paint.theme import DARK


def pictures(*sides: int) -> dict[int, bytes]:
    found = {}
    for side in sides:
        png = io.BytesIO()
        pygame.image.save(pygame.transform.smoothscale(emblem(512), (side, side)), png, "png")
        found[side] = png.getvalue()
    return found


def installer_picture() -> bytes:
    """The strip beside the installer's first and last pages, at twice its usual size."""
    strip, bmp = pygame.Surface((328, 628), depth=24), io.BytesIO()
    strip.fill(DARK.card)
    strip.blit(emblem(256), (36, 70))
    pygame.image.save(strip, bmp, "bmp")
    return bmp.getvalue()


if __name__ == "__main__":
    path = Path(sys.argv[1])
    pygame.font.init()
    files = {
        ".ico": windows_icon(pictures(16, 24, 32, 48, 64, 256)),
        ".icns": mac_icon(pictures(128, 256, 512)),
        ".png": pictures(256)[256],
        ".bmp": installer_picture(),
    }
    path.write_bytes(files[path.suffix])
