"""Real records in the player's folder, as if they had been played there."""

import os
from dataclasses import replace

from stavrolexo.client.games.seats import Opponent, SeatFile
from stavrolexo.client.storage.home import home
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.rules.game import Seat
from tests.protocol.session_pair import write_record

NOON = 1_780_000_000


def store_game(seed, turns=None, level=None, seat=Seat.HOST, **options):
    """Return the record's path and the table. A higher `seed` is a later game."""
    path = home() / "games" / f"{seed}.stavrolexo"
    path.parent.mkdir(parents=True, exist_ok=True)
    pair = write_record(path, turns, seed=seed, **options)
    agreement, _, secrets = pair.players[seat].seating
    seat_file = SeatFile(path, agreement, secrets)
    replace(seat_file, opponent=level and Opponent(level)).save()
    keep_words(pair.words)
    os.utime(path, (NOON + seed * 86_400,) * 2)
    return path, pair
