"""Saves a board as a picture."""

import io
from pathlib import Path

import pygame

from stavrolexo.client.games.exports import PNG
from stavrolexo.client.storage.home import write_atomically
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_board import board_picture
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import TileSet


def save_picture(board: Board, tile_set: TileSet, texts: Texts, path: Path) -> None:
    data = io.BytesIO()
    pygame.image.save(board_picture(board, tile_set, texts), data, PNG)
    write_atomically(path, data.getvalue(), private=False)
