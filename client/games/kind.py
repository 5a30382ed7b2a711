"""Who a game is played against, and how it came to be. What is offered follows from these."""

from enum import StrEnum


class GameKind(StrEnum):
    FRIEND = "friend"  # A person at another computer.
    PRACTICE = "practice"  # The computer.
    ONE_SCREEN = "one_screen"  # A person at this same computer.


class Origin(StrEnum):
    """Where a stored game's moves come from. Only a signed game can be verified."""

    SIGNED = "signed"
    TAKEN_BACK = "taken_back"  # It began as a signed practice game.
    POSITION = "position"
    ONE_SCREEN = "one_screen"
    IMPORTED = "imported"

    @property
    def is_local(self) -> bool:
        """Whether it was played here, with no signed log."""
        return self in (Origin.TAKEN_BACK, Origin.POSITION, Origin.ONE_SCREEN)
