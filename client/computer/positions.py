"""The tile set and the word list for a position, which seldom names its own."""

from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.rules.tiles import TileSet, bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.words.lexicon import Lexicon


def likely_tile_sets(settings: Settings) -> list[TileSet]:
    """The player's usual set, then the bundled ones."""
    usual = choose_tile_set(settings.tiles_or_default)
    return [usual, *map(bundled_tile_set, bundled_tile_set_names())]


def likely_words(settings: Settings, tile_set: TileSet, spec: str | None = None) -> Lexicon:
    return choose_words(spec or settings.words_for(tile_set), tile_set)
