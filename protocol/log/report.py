"""What a log shows about its game."""

from dataclasses import dataclass
from enum import StrEnum

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Game, Seat
from stavrolexo.core.rules.result import Result
from stavrolexo.protocol.terms import Terms


class Status(StrEnum):
    VERIFIED = "verified"
    CHEATED = "cheated"
    DAMAGED = "damaged"
    UNFINISHED = "unfinished"  # Still being played, or claimed as abandoned.
    UNAUDITED = "unaudited"  # Over, but a secret is missing or something is left in doubt.


@dataclass(frozen=True)
class Report:
    """Pairs are (host, guest). What the log does not reach is None or empty."""

    status: Status
    game_id: str = ""
    names: tuple[str, str] = ("", "")
    keys: tuple[bytes, bytes] = (b"", b"")
    terms: Terms | None = None
    game: Game | None = None
    # For an end by the rules or a resignation; provisional until `status` is VERIFIED.
    result: Result | None = None
    claimants: tuple[Seat, ...] = ()  # Who claimed the game as abandoned, if that ended it.
    culprit: Seat | None = None
    problem: Problem | None = None  # What the culprit did, or what is damaged.
    is_over: bool = False
    revealed: tuple[bool, bool] = (False, False)
    words_checked: bool = True
    allowed_words: frozenset[str] = frozenset()
    # Once both secrets are known: both racks before each turn and after the last, and the
    # letters that each turn replaced.
    racks: tuple[tuple[str, str], ...] = ()
    replaced: tuple[str, ...] = ()
    owed_by: Seat | None = None  # Whose move it was when the game was claimed.
    disputed_by: Seat | None = None  # Who answered that claim by saying that they were there.
    is_claim_answered: bool = True  # By the other's reveal: without a dispute, it concedes.
    charged: tuple[Seat, ...] = ()  # Whose rack is unknown, and counts as the worst possible.
    torn_bytes: int = 0  # What a crash left after the record's last whole entry.

    @property
    def scores(self) -> tuple[int, int]:
        if self.result:
            return self.result.scores
        return self.game.scores if self.game else (0, 0)

    @property
    def turns(self) -> int:
        return len(self.game.turns) if self.game else 0

    @property
    def winner(self) -> Seat | None:
        """A fault loses, or a player who was behind could void the game by signing junk."""
        if self.culprit is not None:
            return self.culprit.other
        return self.result.winner if self.result else None

    @property
    def leader(self) -> Seat | None:
        host, guest = self.scores
        return None if host == guest else Seat(guest > host)

    @property
    def awaits_secret(self) -> bool:
        """Whether meeting the other player again could firm up the result."""
        return self.status is Status.UNAUDITED and not all(self.revealed)

    def leaver(self, seat: Seat) -> Seat | None:
        """Who left a claimed game, for the player in `seat`, who can trust their own program.

        It is `seat` only if the other was waiting for them, and their program conceded that.
        """
        if not self.claimants:
            return None
        has_objected = seat in (*self.claimants, self.disputed_by) or not self.is_claim_answered
        return seat if self.owed_by is seat and not has_objected else seat.other
