"""The ways to dodge a loss that the first release left open, each with its right outcome."""

import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol import wire
from stavrolexo.protocol.faults import Cheat, Unproven
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.session.messages import Carry, Have, Holding
from stavrolexo.protocol.terms import NEWEST_RULES, RULES
from tests.protocol.cheats import forge
from tests.protocol.session.test_session import CC, ONLY_C, reports
from tests.protocol.session_pair import GUEST, HOST, SessionPair, toy_tiles

both_rules = pytest.mark.parametrize("rules", [RULES, NEWEST_RULES])


def five_idle_turns(**options):
    """Returns the table, and who may make the sixth."""
    pair = SessionPair(**options).move()
    for _ in range(5):
        pair.move(Pass())
    return pair, pair.mover


def signed(pair, seat):
    return [type(link.act) for link in pair[seat].ledger.chains.links[seat]]


def test_a_withheld_rack_is_deduced_when_the_bag_is_empty():
    pair, seat = five_idle_turns(tile_set=toy_tiles(5))
    assert pair[seat].state.game.bag_size == 0
    withheld = pair.do(seat, "act", Pass()).work(seat).players[seat].verify()
    assert (withheld.status, withheld.charged) == (Status.UNAUDITED, ())
    assert withheld.result == reports(pair.settle()).result


def test_a_withheld_rack_is_otherwise_the_worst_possible():
    pair, seat = five_idle_turns(tile_set=toy_tiles(20))
    withheld = pair.do(seat, "act", Pass()).work(seat).players[seat].verify()
    assert (withheld.charged, withheld.result.adjustments[seat.other]) == ((seat.other,), -7 * 4)
    assert reports(pair.settle()).result.adjustments[seat.other] > -7 * 4


def test_our_own_rack_counts_as_it_is_when_we_are_kept_from_revealing():
    pair, cheat = five_idle_turns(tile_set=toy_tiles(20))
    honest = pair.reopen(cheat.other).do(cheat.other, "connect").players[cheat.other]
    forge(pair, cheat, acts.Replace(()))
    own = {cheat.other: honest.seating[2].secret}
    assert honest.verify().charged == tuple(Seat)
    assert honest.session.report().charged == honest.verify(own_secrets=own).charged == (cheat,)


def asked(rules):
    pair = SessionPair(tile_set=ONLY_C, rules=rules).turn_of(HOST)
    pair.do(HOST, "ask_words", ("CC",)).settle()
    return pair, acts.Accept(pair[HOST].ledger.chains.head(HOST))


@both_rules
@pytest.mark.parametrize("how", ["declined", "withdrawn", "a turn later"])
def test_a_late_accept_allows_nothing(how, rules):
    pair, accept = asked(rules)
    if how == "a turn later":
        pair.move(Pass())
    else:
        pair.do(GUEST if how == "declined" else HOST, "answer_words", ("CC",), False).settle()
    pair[GUEST]._sign(accept)
    with pytest.raises(IllegalMove):
        pair.turn_of(HOST).move(CC)
    guest = pair.turn_of(GUEST)[GUEST]
    forge(pair, GUEST, guest.hand.turn(guest.state, CC))
    report = pair.players[HOST].verify()
    assert (report.culprit, report.problem.reason) == (GUEST, Cheat.ILLEGAL_MOVE)
    assert not report.allowed_words


@pytest.mark.parametrize(("rules", "culprit"), [(RULES, None), (NEWEST_RULES, HOST)])
def test_a_first_release_that_trusts_a_late_accept_is_not_blamed(rules, culprit):
    pair, accept = asked(rules)
    pair.do(GUEST, "answer_words", ("CC",), False)[GUEST]._sign(accept)
    host = pair.settle()[HOST]
    forge(pair, HOST, host.hand.turn(host.state, CC))
    assert pair.players[GUEST].verify().culprit is culprit


@pytest.mark.parametrize(("rules", "allowed"), [(RULES, {"CC"}), (NEWEST_RULES, set())])
def test_an_accept_that_crosses_the_askers_move_counts_only_by_the_first_rules(rules, allowed):
    pair, _ = asked(rules)
    pair.do(HOST, "act", Pass()).do(GUEST, "answer_words", ("CC",), True).settle()
    assert reports(pair.do(HOST, "resign").settle()).allowed_words == allowed


@pytest.mark.parametrize("ending", ["claim", "resign"])
def test_a_secret_waits_while_the_other_can_still_move(ending):
    pair, slow = five_idle_turns()
    pair[slow].keeps_time = False
    pair.wait(180_000).do(slow.other, ending).work(slow.other)
    assert pair[slow.other].ledger.is_over
    assert acts.Reveal not in signed(pair, slow.other)
    assert reports(pair.settle()).revealed == (True, True)


def test_a_last_move_that_crosses_a_claim_stands_but_is_not_verified():
    pair, slow = five_idle_turns()
    pair[slow].keeps_time = False
    pair.wait(180_000).do(slow.other, "claim").do(slow, "act", Pass()).settle()
    report = pair.players[HOST].verify()
    assert (report.status, report.problem.reason) == (Status.UNAUDITED, Unproven.CROSSED_CLAIM)
    assert (report.result is not None, report.awaits_secret) == (True, False)


def test_to_claim_on_ones_own_turn_is_to_leave():
    pair = SessionPair().move().turn_of(GUEST)
    forge(pair, GUEST, acts.Claim())
    report = pair.players[HOST].verify()
    assert (report.claimants, report.owed_by, report.leaver(HOST)) == ((GUEST,), GUEST, GUEST)


@both_rules
def test_a_claim_against_a_player_who_was_there_is_disputed(rules):
    pair = SessionPair(rules=rules).move().turn_of(HOST)
    pair[GUEST]._sign(acts.Claim())
    report = reports(pair.settle())
    assert (report.claimants, report.owed_by, report.disputed_by) == ((GUEST,), HOST, HOST)
    assert report.leaver(HOST) is GUEST


@pytest.mark.parametrize("mover", Seat)
def test_a_player_who_quit_concedes_the_claim(mover):
    pair = SessionPair().move().turn_of(mover).reopen(GUEST, away_ms=200_000)
    pair.work(HOST).wait(0 if mover is GUEST else 180_000)
    report = reports(pair.do(HOST, "claim").connect().settle())
    assert (report.leaver(HOST), report.leaver(GUEST), report.disputed_by) == (GUEST, GUEST, None)
    assert report.leader is Seat(report.scores[GUEST] > report.scores[HOST])


def test_a_dispute_that_was_held_up_is_signed_after_the_next_restart():
    pair = SessionPair().move().turn_of(HOST).reopen(HOST).do(HOST, "connect")
    lie = Have(pair[HOST].agreement.nonce, Holding(99, b""), Holding(0, b""))
    pair.do(HOST, "receive", wire.pack(lie))[GUEST]._sign(acts.Claim())
    claim = pair[GUEST].ledger.chains.links[GUEST][-1].entry
    pair.do(HOST, "receive", wire.pack(Carry(claim.raw))).work(HOST)
    assert pair.players[HOST].verify().leaver(HOST) is GUEST
    assert reports(pair.reopen(HOST).connect().settle()).disputed_by is HOST


def test_a_reopened_game_pays_what_it_owes_before_it_claims():
    pair = SessionPair().turn_of(HOST)
    pair.do(HOST, "act", pair.choose(HOST)).deliver(GUEST).reopen(GUEST).now += 60_000
    report = pair.do(GUEST, "claim")[GUEST].report()
    assert signed(pair, GUEST)[-3:] == [acts.GiveKeys, acts.Timeout, acts.Claim]
    assert (report.claimants, report.owed_by) == ((GUEST,), HOST)
