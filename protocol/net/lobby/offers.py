"""What a host puts on offer, and the agreements that it has offered to its callers."""

import secrets
from dataclasses import dataclass, replace

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.net.messages import player_name, series_id_of
from stavrolexo.protocol.terms import NONCE_BYTES, RULES, Agreement, Terms, agreed_rules

OFFERS_KEPT = 64


@dataclass(frozen=True)
class GameOffer:
    """`words` is the word list's file, for a guest who lacks it."""

    name: str
    terms: Terms
    words: bytes
    bind: str = ""
    lan: bool = False


class Offers:
    """An offer outlives its connection, which may drop just as the guest takes it."""

    def __init__(self, game: GameOffer, host_key: bytes) -> None:
        self._game = game
        self._host_key = host_key
        self._made: dict[bytes, Agreement] = {}

    def make(self, guest_key: bytes, guest_name: str, features: frozenset[str]) -> Agreement:
        # A nonce for each offer, since two windows of one user come with the same key.
        nonce = secrets.token_bytes(NONCE_BYTES)
        keys, names = (self._host_key, guest_key), (player_name(self._game.name), guest_name)
        terms = self._game.terms
        if terms.rules == RULES:  # The default, which stands for the newest that both know.
            terms = replace(terms, rules=agreed_rules(features))
        agreement = Agreement(Seat.HOST, terms, nonce, keys, names)
        self._made[series_id_of(agreement)] = agreement
        if len(self._made) > OFFERS_KEPT:
            del self._made[next(iter(self._made))]
        return agreement

    def find(self, series_id: bytes, guest_key: bytes) -> Agreement | None:
        agreement = self._made.get(series_id)
        return agreement if agreement and agreement.keys[Seat.GUEST] == guest_key else None

    def withdraw(self, guest_key: bytes) -> None:
        made = self._made.items()
        self._made = {name: each for name, each in made if each.keys[Seat.GUEST] != guest_key}
