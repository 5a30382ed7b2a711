"""The computer's levels, apart from the engine so that naming one compiles nothing."""

from enum import StrEnum


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    CLUB = "club"
    EXPERT = "expert"
    MASTER = "master"
    GREEDY = "greedy"


# Greedy is a yardstick, not an opponent: it would play any word on the list.
PRACTICE_LEVELS = tuple(level for level in Level if level is not Level.GREEDY)
