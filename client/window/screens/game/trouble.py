"""What to tell a player whose game is held up, and what they can do about it."""

from math import ceil

from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.text.plain_trouble import plainly
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game.status import their_name
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.trouble import LinkTrouble

# All that these mean is that the friend is not there yet, and most would show an address.
_ROUTINE = {
    LinkTrouble.CLOSED,
    LinkTrouble.SILENCE,
    LinkTrouble.HUNG_UP,
    LinkTrouble.MUTE,
    LinkTrouble.REFUSED,
    LinkTrouble.NO_ANSWER,
    LinkTrouble.UNREACHABLE,
    LinkTrouble.OTHER_GAME,
    LinkTrouble.NOT_WAITING,
    LinkTrouble.RELAY_SILENT,
    LinkTrouble.CANCELLED,
}
_UNITS_MS = {"days": 86_400_000, "hours": 3_600_000, "minutes": 60_000}


def is_cut_off(snapshot: Snapshot) -> bool:
    return snapshot.is_with_friend and not snapshot.is_connected


def is_just_away(snapshot: Snapshot) -> bool:
    """With no clock, a friend who is not there is the usual state of things."""
    is_open = snapshot.phase is not Phase.OVER and not snapshot.can_claim
    is_calm = _cause(snapshot) is None or _has_left(snapshot)
    return is_cut_off(snapshot) and is_calm and is_open and not snapshot.terms.turn_seconds


def _cause(snapshot: Snapshot) -> Problem | None:
    problem = snapshot.problem
    return None if problem and problem.reason in _ROUTINE else problem


def _has_left(snapshot: Snapshot) -> bool:
    return snapshot.problem is not None and snapshot.problem.reason is LinkTrouble.LEFT


def describe_trouble(snapshot: Snapshot, texts: Texts, now_ms: int) -> str:
    """Nothing, if all is well."""
    name, cause = their_name(snapshot, texts), _cause(snapshot)
    lines = [plainly(cause, texts)] if cause else []
    if _has_left(snapshot):
        lines = [texts(LinkTrouble.LEFT, name=name)]  # The name that the player knows them by.
    if is_just_away(snapshot):
        return f"{texts('game.banner.away', name=name)} {texts(_meanwhile(snapshot))}"
    if is_cut_off(snapshot) and not _has_left(snapshot):
        lines.insert(0, texts("game.banner.lost", name=name))
    if not lines and (snapshot.is_overdue or snapshot.can_claim):
        key = "game.banner.stalled" if snapshot.awaits_step else "game.banner.overdue"
        lines.append(texts(key, name=name))
    if snapshot.can_claim and not is_cut_off(snapshot):
        lines.append(texts("game.banner.claimable"))
    elif snapshot.is_overdue and not snapshot.can_claim and snapshot.claim_at_ms is not None:
        wait = _roughly(snapshot.claim_at_ms - now_ms, texts)
        lines.append(texts("game.banner.claim_in", wait=wait))
    return "\n".join(lines)


def _meanwhile(snapshot: Snapshot) -> str:
    """Tiles are drawn by both programs together, so a rack stays short until the friend is back."""
    if snapshot.is_our_turn:
        return "game.banner.delivered_later"
    has_moved = snapshot.game.turns and snapshot.game.turns[-1].seat is snapshot.seat
    awaits_tiles = has_moved and snapshot.phase is not Phase.PLAYING
    return "game.banner.move_waits" if awaits_tiles else "game.banner.goes_on"


def _roughly(wait_ms: int, texts: Texts) -> str:
    unit = next((unit for unit, size in _UNITS_MS.items() if wait_ms >= 2 * size), "minutes")
    return texts(f"terms.{unit}", count=max(1, ceil(wait_ms / _UNITS_MS[unit])))
