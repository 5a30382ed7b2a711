"""Finds the tile set that a player names."""

from pathlib import Path

from stavrolexo.client.storage.home import read_file
from stavrolexo.core.rules.tiles import (
    FILE_BYTES_MAX,
    TileSet,
    bundled_tile_set,
    bundled_tile_set_names,
    parse_tile_set,
)


def choose_tile_set(name_or_path: str) -> TileSet:
    path = Path(name_or_path)
    looks_like_file = bool(path.suffix) or len(path.parts) > 1 or path.is_file()
    if name_or_path not in bundled_tile_set_names() and looks_like_file:
        return parse_tile_set(read_file(path, FILE_BYTES_MAX))
    return bundled_tile_set(name_or_path)
