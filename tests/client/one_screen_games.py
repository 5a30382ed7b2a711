"""Stored games between two at one screen, whose racks and bag are known."""

from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import LocalFile, new_local_path
from stavrolexo.client.games.local_game import LocalGame, Position
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.rules.game import Seat, new_game
from stavrolexo.core.rules.placement import take
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.protocol.terms import Terms

NAMES = ("Μαρία", "Νίκος")
RACKS = ("CATSERD", "HOUMPIL")  # They share no letter, so a drawn tile tells whose it is.


def stacked_game(racks=RACKS, next_tiles="", tiles="en", seconds=120, names=NAMES, **fields):
    """The file of a game that the host starts, with a known bag."""
    tile_set = bundled_tile_set(tiles)
    lexicon = bundled_lexicon(tile_set.language)
    keep_words(lexicon)
    rest = take("".join(tile_set.tiles), "".join(racks) + next_tiles)
    played = LocalGame(Position(new_game(tile_set, Seat.HOST), racks), next_tiles + rest)
    terms = Terms(tile_set, lexicon.name, lexicon.digest, seconds)
    file = LocalFile(new_local_path(), Origin.ONE_SCREEN, terms, names, None, played, **fields)
    file.save()
    return file.path
