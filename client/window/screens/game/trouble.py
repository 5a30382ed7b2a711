"""What to tell a player whose game is held up, and what they can do about it."""

from math import ceil

from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game.status import their_name
from stavrolexo.protocol.net.trouble import LinkTrouble

_UNITS_MS = {"days": 86_400_000, "hours": 3_600_000, "minutes": 60_000}


def is_cut_off(snapshot: Snapshot) -> bool:
    return snapshot.is_with_friend and not snapshot.is_connected


def is_just_away(snapshot: Snapshot) -> bool:
    """With no clock, a friend who is not there is the usual state of things."""
    problem = snapshot.problem
    is_only_the_link = problem is None or isinstance(problem.reason, LinkTrouble)
    is_open = snapshot.phase is not Phase.OVER and not snapshot.can_claim
    return is_cut_off(snapshot) and is_only_the_link and is_open and not snapshot.terms.turn_seconds


def describe_trouble(snapshot: Snapshot, texts: Texts, now_ms: int) -> str:
    """Nothing, if all is well."""
    name, problem = their_name(snapshot, texts), snapshot.problem
    if is_just_away(snapshot):
        return texts("game.banner.away", name=name)
    lines = [texts.explain(problem)] if problem else []
    if is_cut_off(snapshot) and not (problem and problem.reason is LinkTrouble.LEFT):
        lines.insert(0, texts("game.banner.lost"))
    if not lines and (snapshot.is_overdue or snapshot.can_claim):
        key = "game.banner.stalled" if snapshot.awaits_step else "game.banner.overdue"
        lines.append(texts(key, name=name))
    if snapshot.can_claim and not is_cut_off(snapshot):
        lines.append(texts("game.banner.claimable"))
    elif snapshot.is_overdue and not snapshot.can_claim and snapshot.claim_at_ms is not None:
        wait = _roughly(snapshot.claim_at_ms - now_ms, texts)
        lines.append(texts("game.banner.claim_in", wait=wait))
    return "\n".join(lines)


def _roughly(wait_ms: int, texts: Texts) -> str:
    unit = next((unit for unit, size in _UNITS_MS.items() if wait_ms >= 2 * size), "minutes")
    return texts(f"terms.{unit}", count=max(1, ceil(wait_ms / _UNITS_MS[unit])))
