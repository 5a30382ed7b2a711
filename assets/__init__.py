"""Tile sets, word lists, fonts and translations. `core.resources` reads them."""
