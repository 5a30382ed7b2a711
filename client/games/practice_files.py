"""The files of games against the computer: a signed one to begin with, a local one when helped."""

import secrets

from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import LocalFile, SavedLocalGame, new_local_path
from stavrolexo.client.games.local_game import from_report
from stavrolexo.client.games.records import read_report
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.games.seats import Opponent
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.terms import NONCE_BYTES, Agreement, Terms


def new_practice(terms: Terms, level: Level, names: tuple[str, str]) -> SavedGame:
    opponent = Opponent(level)
    keys = load_identity().public, Identity(opponent.key).public
    agreement = Agreement(Seat.HOST, terms, secrets.token_bytes(NONCE_BYTES), keys, names)
    return SavedGame.create(agreement, None, {}, opponent)


def taken_back(saved: SavedGame) -> SavedLocalGame:
    """A signed practice game as a local one, before our last turn.

    Cutting the record back would have the player's key sign two versions of one turn, which is
    proof of cheating, and would let a game with take-backs pass for verified.
    """
    assert saved.level is not None
    agreed = saved.agreement
    report = read_report(saved.record, check_proofs=False, own_secrets=True)
    file = LocalFile(
        new_local_path(),
        Origin.TAKEN_BACK,
        agreed.terms,
        agreed.names,
        saved.level,
        from_report(report).before_last_turn_of(agreed.seat),
        agreed.seat,
        allowed_words=report.allowed_words,
    )
    return SavedLocalGame.create(file)


def tried_again(last: LocalFile) -> SavedLocalGame:
    """A new game from the same start."""
    played = last.played.restarted()
    return SavedLocalGame.create(
        LocalFile(new_local_path(), last.origin, last.terms, last.names, last.level, played)
    )
