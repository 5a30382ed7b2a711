"""Who a game is played against. What the screen offers, and what is timed, follow from it."""

from enum import StrEnum


class GameKind(StrEnum):
    FRIEND = "friend"  # A person at another computer.
    PRACTICE = "practice"  # The computer.
