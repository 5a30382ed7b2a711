"""A game against the computer: the same session and the same locked bag, with no network."""

import secrets
from dataclasses import replace

from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.games.seats import Opponent
from stavrolexo.client.match.computer_transport import ComputerTransport
from stavrolexo.client.match.match import Match
from stavrolexo.client.match.starting import closed_on_failure, identity_of, words_of
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.text import clean_line, clean_name
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.terms import NONCE_BYTES, WORDS_NAME_LENGTH_MAX, Agreement, Terms

PRACTICE_ROUNDS = 4  # Both seats are on one machine, so a long proof would only slow the deal.


def start_practice(
    tile_set: TileSet,
    lexicon: Lexicon,
    level: Level,
    turn_seconds: int | None,
    name: str,
    computer_name: str,
) -> Match:
    opponent, words_name = Opponent(level), clean_line(lexicon.name, WORDS_NAME_LENGTH_MAX)
    agreement = Agreement(
        Seat.HOST,
        Terms(tile_set, words_name, lexicon.digest, turn_seconds or None, PRACTICE_ROUNDS),
        secrets.token_bytes(NONCE_BYTES),
        (load_identity().public, Identity(opponent.key).public),
        (clean_name(name), clean_name(computer_name)),
    )
    keep_words(lexicon)
    saved = SavedGame.create(agreement, None, {}, opponent)
    with closed_on_failure(saved):
        return _sit_down(saved, lexicon)


def resume_practice(saved: SavedGame) -> Match:
    with closed_on_failure(saved):
        return _sit_down(saved, words_of(saved))


def _sit_down(saved: SavedGame, lexicon: Lexicon) -> Match:
    identity, opponent = identity_of(saved), saved.seat_file.opponent
    assert opponent is not None
    theirs = replace(saved.agreement, seat=saved.agreement.seat.other)
    computer = Computer(theirs.terms.tile_set, lexicon, opponent.level)
    with closed_on_failure(computer):
        transport = ComputerTransport(theirs, opponent, computer, lexicon, saved.past)
        return Match(saved, transport, lexicon, identity, computer)
