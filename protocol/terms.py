"""What two players agree on before anything is dealt."""

from collections.abc import Container
from dataclasses import dataclass

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.text import clean_line
from stavrolexo.protocol.identity import HASH_BYTES
from stavrolexo.protocol.wire import Broken

# Each names docs/rules.md, the premium layout and how entries are judged: see docs/protocol.md.
RULES = "zoo-1"  # What every release knows.
NEWEST_RULES = "zoo-2"  # Also the name of the feature that offers them.
NETWORK_ROUNDS = 64
ROUNDS_MAX = 256  # The challenge hash gives one bit a round.
TURN_SECONDS_MAX = 7 * 24 * 3600
NONCE_BYTES = 16
WORDS_NAME_LENGTH_MAX = 64


def agreed_rules(features: Container[str]) -> str:
    """The only rules that a new game may have, between programs that share these features."""
    return NEWEST_RULES if NEWEST_RULES in features else RULES


@dataclass(frozen=True)
class Terms:
    """The host's settings, which the guest adopts. No `turn_seconds` means no clock."""

    tile_set: TileSet
    words_name: str
    words_hash: bytes
    turn_seconds: int | None
    rounds: int = NETWORK_ROUNDS
    rules: str = RULES

    def __post_init__(self) -> None:
        if not (
            self.words_name == clean_line(self.words_name, WORDS_NAME_LENGTH_MAX)
            and len(self.words_hash) == HASH_BYTES
            and (self.turn_seconds is None or 1 <= self.turn_seconds <= TURN_SECONDS_MAX)
            and 1 <= self.rounds <= ROUNDS_MAX
        ):
            raise Problem(Broken.MALFORMED)


@dataclass(frozen=True)
class Agreement:
    """One player's side of a game about to open. Pairs are (host, guest).

    `nonce` is the host's fresh choice, and tells this game from others before it has an id.
    """

    seat: Seat
    terms: Terms
    nonce: bytes
    keys: tuple[bytes, bytes]
    names: tuple[str, str]
