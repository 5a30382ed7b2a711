import subprocess
import sys
from dataclasses import replace

import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.bag import proofs
from stavrolexo.protocol.log import outcome
from stavrolexo.protocol.log.hand import Hand
from stavrolexo.protocol.log.ledger import Ledger
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.log.requests import Requests
from stavrolexo.protocol.session import endings, session
from stavrolexo.protocol.session.clock import Clock
from stavrolexo.protocol.terms import NEWEST_RULES, RULES
from tests.history import first_release_zip
from tests.protocol.explorer import first_release, properties
from tests.protocol.explorer.search import explore
from tests.protocol.explorer.starts import STARTS, start
from tests.protocol.explorer.world import World
from tests.protocol.stand_ins import cheap_cryptography

IDLE = "five idle turns"


@pytest.mark.parametrize("name", STARTS)
@pytest.mark.parametrize(("rules", "clock"), [(NEWEST_RULES, 120), (RULES, None)])
def test_no_two_steps_open_a_hole(name, rules, clock):
    found = explore(2, rules, [name], [clock])
    known = properties.LIMITS_OF_FIRST_RULES if rules == RULES else ()
    assert {hole: path for hole, path in found.holes.items() if hole not in known} == {}
    assert found.states > 300


def test_a_step_changes_nothing_in_the_state_that_it_left():
    with cheap_cryptography():
        world = World(start("word asked", NEWEST_RULES, 120), Seat.HOST)
        assert [each.key() for each in world.successors()] == [
            each.key() for each in world.successors()
        ]


def test_it_finds_holes_in_the_first_releases_own_code():
    if not first_release_zip():
        pytest.skip("git's history, with the first release, is absent")
    command = [sys.executable, "-m", first_release.__name__, "2", "--start", IDLE]
    done = subprocess.run(command, cwd=first_release.ROOT, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (1, "")
    assert {line[7:] for line in done.stdout.splitlines() if line.startswith("  HOLE ")} >= {
        properties.TOLD_THEY_LEFT,
        properties.NO_NOTICE,
        properties.NO_WAY_OUT,
        properties.HASTY_CLAIM,
        properties.BETTER_THAN_FINISHING,
        properties.MOVE_AFTER_SECRET,
    }


def reports_changed(**changes):
    def changed(*args):
        return replace(outcome.make_report(*args), **changes)

    return session, "make_report", changed


def by_arrival(ledger, link, check_proof, judge=Ledger._judge):
    return judge(ledger, replace(link, knows_ending=ledger.is_over), check_proof)


def with_a_key_of_our_own(hand, state, give=Hand.keys_to_give):
    act = give(hand, state)
    own = hand.key_bytes(state.bag.racks[hand.seat][0])
    is_late = state.bag.shuffle and len(state.steps) == 1  # Past the turns that set up the start.
    return replace(act, keys=own + act.keys[32:]) if is_late else act


def counting_late_accepts(requests, request, seat, seen, granted=Requests._is_granted):
    return request.has_late_accept or granted(requests, request, seat, seen)


def ignoring_markers(claim, before, after, proof, markers, check=proofs.check_relock):
    if len(set(markers[1])) > 1:
        check(claim, before, after, proof, markers)


def settling_unseen_racks_for_nothing(game, racks, settle=outcome.settle):
    return settle(game, ("", racks[1]))


# Each hole, what plants it, and where to look: the start, the clock and the depth.
PLANTED = {
    properties.BLAMED: ((Ledger, "_judge", by_arrival), IDLE, 120, 2),
    properties.TOLD_THEY_LEFT: ((endings, "is_claimed_against", lambda *_: False), IDLE, 120, 1),
    properties.NO_NOTICE: ((Clock, "_connected_for_ms", lambda *_: 0), "middle", None, 1),
    properties.NO_WAY_OUT: ((Clock, "_connected_for_ms", lambda *_: 0), "middle", None, 1),
    properties.HASTY_CLAIM: ((Clock, "claim_in_ms", lambda *_: 0), "middle", None, 1),
    properties.BETTER_THAN_FINISHING: (
        (outcome, "settle", settling_unseen_racks_for_nothing),
        IDLE,
        120,
        1,
    ),
    properties.BETTER_THAN_RESIGNING: (reports_changed(result=None), "middle", 120, 1),
    properties.LEAVING_UNRECORDED: (reports_changed(claimants=()), "middle", 120, 1),
    properties.WORD_NOT_ALLOWED: (
        (Requests, "_is_granted", counting_late_accepts),
        "word asked",
        120,
        2,
    ),
    properties.WORD_BY_CROSSING: ((Requests, "end_turn", lambda *_: None), "word asked", 120, 2),
    properties.MOVE_AFTER_SECRET: ((Ledger, "has_seen_the_end", lambda *_: True), IDLE, 120, 2),
    properties.KEY_LEAKED: ((Hand, "keys_to_give", with_a_key_of_our_own), "middle", 120, 1),
    properties.TILE_MARKED: ((proofs, "check_relock", ignoring_markers), "middle", 120, 2),
    properties.WRONGLY_VERIFIED: (reports_changed(status=Status.VERIFIED), "middle", 120, 1),
}


@pytest.mark.parametrize("hole", PLANTED)
def test_it_finds_a_planted_hole(hole, monkeypatch):
    planting, name, clock, depth = PLANTED[hole]
    monkeypatch.setattr(*planting)
    assert hole in explore(depth, NEWEST_RULES, [name], [clock], until=hole).holes
