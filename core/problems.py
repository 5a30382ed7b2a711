"""The one kind of error that reaches a player: a reason code, which the client words."""

from enum import StrEnum


class Reason(StrEnum):
    """Base of every set of reasons. A member's value is its key in the language catalogues."""

    @property
    def code(self) -> str:
        """The short name that programs see."""
        return self.name.lower()


class Problem(Exception):
    """Something that a player can be told about. `details` fill the gaps in its sentence."""

    def __init__(self, reason: Reason, /, **details: object) -> None:
        # Pickling calls the class with `args` and then restores the attributes.
        super().__init__(reason)
        self.reason = reason
        self.details = details

    def __str__(self) -> str:
        return f"{self.reason} {self.details}" if self.details else str(self.reason)
