from collections import Counter
from dataclasses import replace

import pytest

from stavrolexo.core.rules.board import CENTRE, Laid, Square, Tile
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.core.rules.placement import Illegal, IllegalMove, rack_letters
from stavrolexo.core.rules.tiles import TILES_MAX, TileKind, TileSet
from stavrolexo.core.rules.view import Pass, Play
from stavrolexo.protocol import wire
from stavrolexo.protocol.faults import Unproven
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.session.messages import Carry
from stavrolexo.protocol.session.session import Session
from stavrolexo.protocol.terms import NEWEST_RULES, RULES
from tests.protocol.session_pair import GUEST, HOST, SessionPair, toy_tiles

ONLY_C = TileSet("c", "en", "", (TileKind("C", 20, 1),))
CC = Play((Laid(CENTRE, Tile("C")), Laid(Square(7, 8), Tile("C"))))


def reports(pair):
    """The one report that both sessions and both records give."""
    found = [pair[seat].report() for seat in Seat] + [each.verify() for each in pair.players]
    assert all(report == found[0] for report in found)
    return found[0]


@pytest.mark.parametrize("rules", [RULES, NEWEST_RULES])
@pytest.mark.parametrize("same_identity", [False, True])
def test_a_whole_game_with_replacements_verifies(same_identity, rules):
    pair = SessionPair(1, same_identity=same_identity, rules=rules)
    pair.replace(3).move().replace(1).finish()
    report = reports(pair)
    assert report.status is Status.VERIFIED
    assert [len(letters) for letters in report.replaced[:3]] == [3, 0, 1]
    assert all(pair[seat].is_settled for seat in Seat)
    assert report.racks[-1] == (pair[HOST].rack, pair[GUEST].rack)


@pytest.mark.parametrize("seed", range(4))
def test_no_tile_is_made_or_lost(seed):
    pair = SessionPair(seed).replace(7).move().replace(2).finish()
    game = pair[HOST].state.game
    assert game.ending is Ending.WENT_OUT
    held = rack_letters(tuple(game.board)) + pair[HOST].rack + pair[GUEST].rack
    assert Counter(held) == Counter(game.tile_set.tiles)


def test_the_shared_seed_picks_who_starts():
    assert {SessionPair(seed).settle().mover for seed in range(8)} == set(Seat)


@pytest.mark.parametrize("rules", [RULES, NEWEST_RULES])
def test_the_largest_tile_set_fits_in_frames(rules):
    tiles = TileSet("big", "en", "", (TileKind("A", TILES_MAX, 1),))
    pair = SessionPair(tile_set=tiles, rounds=1, rules=rules).settle()
    assert pair.mover is not None
    assert max(map(len, pair.players[HOST].heard)) < wire.PAYLOAD_BYTES_MAX


def test_a_refused_move_changes_nothing_and_the_clock_runs_on():
    pair = SessionPair(tile_set=ONLY_C).settle().wait(30_000)
    seat, before = pair.mover, list(pair.players[pair.mover].entries)
    with pytest.raises(IllegalMove) as refusal:
        pair.do(seat, "act", CC)
    assert (refusal.value.reason, refusal.value.words) == (Illegal.UNKNOWN_WORD, ("CC",))
    assert pair.players[seat].entries == before
    assert (pair.mover, pair[seat].clock.left_ms(pair.now)) == (seat, 90_000)


def test_the_waiting_player_cannot_move():
    pair = SessionPair().settle()
    with pytest.raises(IllegalMove) as refusal:
        pair.do(pair.mover.other, "act", Pass())
    assert refusal.value.reason is Illegal.NOT_YOUR_TURN


def test_as_many_tiles_as_the_bag_holds_can_be_replaced():
    pair = SessionPair(tile_set=replace(ONLY_C, kinds=(TileKind("C", 17, 1),))).settle()
    with pytest.raises(IllegalMove) as refusal:
        pair.replace(4)
    assert refusal.value.reason is Illegal.BAG_TOO_SMALL
    state = pair.replace(3)[HOST].state
    assert state.game.bag_size == len(state.bag.undrawn) == 3


def test_the_opponent_may_lay_a_tile_that_we_returned():
    pair = SessionPair(3, tile_set=toy_tiles(5)).turn_of(HOST)
    host = pair[HOST]
    held = {host.hand.tile_number(host.state, slot) for slot in host.state.bag.racks[HOST]}
    pair.replace(2)
    returned = held - {host.hand.tile_number(host.state, s) for s in host.state.bag.racks[HOST]}
    pair.move()
    while pair.mover is not None:
        pair.move(Pass() if pair.mover is HOST else None)
    assert len(returned) == 2
    assert returned <= host.state.bag.laid
    assert reports(pair).status is Status.VERIFIED


def test_a_sixth_pass_draws_and_shuffles_nothing():
    pair = SessionPair()
    for _ in range(5):
        pair.move(Pass())
    seat, rack = pair.mover, pair[pair.mover].rack
    report = reports(pair.replace(3))
    assert (report.result.ending, pair[seat].rack) == (Ending.IDLE, rack)
    assert pair[seat].state.bag.shuffle == 0
    assert report.scores[seat] == -report.terms.tile_set.rack_value(rack)


def test_a_word_that_both_agree_on_can_be_played_and_verified():
    pair = SessionPair(tile_set=ONLY_C).turn_of(HOST)
    pair.do(HOST, "ask_words", ("CC",)).settle().do(GUEST, "answer_words", ("CC",), False).settle()
    with pytest.raises(IllegalMove):
        pair.move(CC)
    pair.do(HOST, "ask_words", ("CC",)).wait(5000).do(GUEST, "answer_words", ("CC",), True)
    assert pair.settle()[HOST].clock.left_ms(pair.now) == 115_000
    report = reports(pair.move(CC).do(GUEST, "resign").settle())
    assert (report.status, report.allowed_words, report.scores) == (Status.VERIFIED, {"CC"}, (4, 0))


def test_a_move_that_crosses_a_resignation_stands():
    pair = SessionPair().turn_of(HOST)
    report = reports(pair.do(HOST, "act", pair.choose(HOST)).do(GUEST, "resign").settle())
    assert (report.status, report.result.winner, report.turns) == (
        Status.VERIFIED,
        HOST,
        pair[HOST].turn,
    )
    assert report.scores[HOST] > 0


def test_two_resignations_that_cross_are_a_draw():
    report = reports(SessionPair().move().do(HOST, "resign").do(GUEST, "resign").settle())
    assert (report.status, report.result.winner) == (Status.VERIFIED, None)


def test_an_end_by_the_rules_beats_a_resignation_that_crosses_it():
    pair = SessionPair()
    for _ in range(5):
        pair.move(Pass())
    seat = pair.mover
    report = reports(pair.do(seat, "act", Pass()).do(seat.other, "resign").settle())
    assert report.result.ending is Ending.IDLE


def test_a_resignation_beats_a_claim_that_crosses_it():
    pair = SessionPair().turn_of(HOST).cut()
    pair.now += 180_000
    pair.do(GUEST, "claim").do(HOST, "resign")
    assert pair[GUEST].report().claimants == (GUEST,)
    assert reports(pair.connect().settle()).result.winner is GUEST


def test_a_resignation_in_the_first_shuffle_verifies():
    pair = SessionPair()
    while pair[HOST].ledger.position < 3:
        for seat in Seat:
            pair.deliver(seat).work(seat)
    assert reports(pair.do(HOST, "resign").settle()).status is Status.VERIFIED


def test_a_finished_game_reconnects_to_exchange_secrets():
    pair = SessionPair().move().cut().do(HOST, "resign").settle()
    assert pair.players[HOST].verify().status is Status.UNAUDITED
    assert not pair[HOST].is_settled
    assert reports(pair.reopen(HOST).connect().settle()).status is Status.VERIFIED


def test_a_restored_backup_takes_its_entries_back_before_signing():
    pair = SessionPair(tile_set=toy_tiles(12)).turn_of(HOST)
    host = pair.players[HOST]
    backup = list(host.entries), host.checkpoint
    pair.move().move()
    host.entries, host.checkpoint = backup
    pair.reopen(HOST, away_ms=500_000).settle()  # Its stored deadline has long passed.
    assert reports(pair.connect().finish()).status is Status.VERIFIED


def test_a_repeated_entry_changes_nothing():
    pair = SessionPair().move()
    before = list(pair.players[HOST].entries)
    for entry in before:
        pair.do(HOST, "receive", wire.pack(Carry(entry)))
    assert (pair.players[HOST].entries, pair.players[HOST].drops) == (before, [])


def test_an_entry_of_another_game_is_no_evidence():
    first = SessionPair(1).move()
    second = SessionPair(
        1, names=("Host", "Somebody")
    ).move()  # The same keys, and another game id.
    first.do(HOST, "receive", wire.pack(Carry(second.players[HOST].entries[-1])))
    assert [problem.reason for problem in first.players[HOST].drops] == [Unproven.OTHER_GAME]
    assert not first[HOST].ledger.is_over


def test_an_opening_with_other_terms_than_the_agreed_is_refused():
    def bait_and_switch(agreement, *rest):
        return Session(replace(agreement, terms=replace(agreement.terms, rounds=1)), *rest)

    guest = SessionPair(kinds=(bait_and_switch, Session)).settle().players[GUEST]
    assert ([problem.reason for problem in guest.drops], guest.entries) == (
        [Unproven.OTHER_TERMS],
        [],
    )
