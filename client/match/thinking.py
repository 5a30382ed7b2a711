"""Asks the computer for a move, in time for its clock."""

import secrets
from concurrent.futures import Future

from stavrolexo.client.computer.computer import THINKING_SECONDS, Computer
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.view import Action, View

SHARE_OF_CLOCK = 0.25


def think(computer: Computer, view: View, level: Level, left_ms: int | None) -> Future[Action]:
    seconds = THINKING_SECONDS
    if left_ms is not None:
        seconds = min(seconds, max(0, left_ms) / 1000 * SHARE_OF_CLOCK)
    return computer.choose(view, level, seconds, secrets.randbits(31))
