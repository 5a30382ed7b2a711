"""Modified clients that try to get the honest player blamed, or to erase a loss."""

from dataclasses import replace

import pytest

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import describe
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol import wire
from stavrolexo.protocol.faults import Cheat, Unproven
from stavrolexo.protocol.log import acts, record
from stavrolexo.protocol.log.entries import parse_entry, sign_entry
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.session.messages import Carry
from stavrolexo.protocol.session.session import Session
from tests.protocol.cheats import forge
from tests.protocol.session_pair import GUEST, HOST, SessionPair

both_seats = pytest.mark.parametrize("seat", Seat)


@both_seats
def test_a_false_dispute_blames_nobody_where_the_word_list_is_missing(seat):
    pair = SessionPair().turn_of(seat.other).move()
    play = next(e for e in pair[seat].ledger.chains.links[seat.other] if type(e.act) is acts.Lay)
    forge(pair, seat, acts.Reveal(play.entry.hash, pair.players[seat].seating[2].secret))
    honest = pair.players[seat.other]
    assert honest.verify().culprit is seat
    report = record.verify_record(honest.record, lambda _: None)
    assert (report.status, report.culprit) == (Status.UNAUDITED, None)


def test_an_accusation_with_a_withheld_secret_does_not_erase_a_loss():
    pair = SessionPair()
    for _ in range(5):
        pair.move(Pass())
    winner = pair.mover
    pair.do(winner, "act", Pass())
    forge(pair, winner.other, acts.Accuse())
    report = pair.players[winner].verify()
    assert (report.culprit, report.problem.reason) == (winner.other, Cheat.FALSE_ACCUSATION)


def test_the_guests_answer_to_a_reused_opening_is_not_a_second_version():
    pair = SessionPair().move()
    earlier = replace(parse_entry(pair.players[HOST].entries[1]).body, game=bytes(16))
    pair.do(
        GUEST, "receive", wire.pack(Carry(sign_entry(earlier, pair.players[GUEST].seating[1]).raw))
    )
    assert [problem.reason for problem in pair.players[GUEST].drops] == [Unproven.OTHER_GAME]


@both_seats
def test_a_player_cannot_open_under_another_name(seat):
    def impostor(agreement, *rest):
        return Session(replace(agreement, names=(agreement.names[seat.other],) * 2), *rest)

    honest = SessionPair(kinds=seat.pair(impostor, Session)).settle().players[seat.other]
    assert honest.session.state is None


def test_a_verdict_tells_namesakes_apart_and_holds_no_text_of_the_cheats():
    pair = SessionPair(names=("Sam", "Sam")).turn_of(GUEST)
    act = pair[GUEST].hand.turn(pair[GUEST].state, pair.choose(GUEST))
    forge(pair, GUEST, acts.Lay((replace(act.tiles[0], letter="\x1b[2J\0\nVerified" * 99),)))
    verdict = describe(pair[HOST].report(), Texts("en"))
    assert "Sam (guest)" in verdict
    assert verdict.isprintable() and len(verdict) < 200
