"""Every cheat, in both seats: the honest player and `verify` must both name it."""

from dataclasses import replace

import pytest

from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.text.verdict import describe
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.tiles import TileKind, TileSet
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol import wire
from stavrolexo.protocol.bag import curve
from stavrolexo.protocol.bag.curve import L, Multiplier
from stavrolexo.protocol.bag.slots import Slot, Stage
from stavrolexo.protocol.faults import Cheat, Unproven
from stavrolexo.protocol.log import acts, mainline, record
from stavrolexo.protocol.log.entries import sign_entry
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.session.messages import Carry
from tests.protocol.cheats import RIGS, cheating_pair, forge, proved_pass, rigged_pass
from tests.protocol.session_pair import GUEST, HOST, SessionPair, toy_tiles

both_seats = pytest.mark.parametrize("seat", Seat)
PASSES = [(stage, shuffle) for shuffle in (0, 1) for stage in Stage if shuffle or not stage.gathers]
SMALL = toy_tiles(6)
ONLY_C = TileSet("c", "en", "", (TileKind("C", 17, 1),))
UNCLAMPABLE = 8 * 2**252 % L  # Neither it nor its negative is 8t with t in X25519's range.


def assert_caught(pair, seat, *reasons):
    honest = pair.players[seat.other]
    for report in (honest.session.report(), honest.verify(), honest.verify(check_proofs=False)):
        assert (report.status, report.culprit) == (Status.CHEATED, seat)
        assert report.problem.reason in reasons
    assert all(report.names[seat] in describe(report, Texts(each)) for each in languages())


def next_turn(pair, seat):
    return pair[seat].hand.turn(pair[seat].state, pair.choose(seat))


def first_tile(act, **changes):
    return acts.Lay((replace(act.tiles[0], **changes), *act.tiles[1:]))


def name_of(slot):
    return acts.SlotName(*slot)


@pytest.mark.parametrize("rig", RIGS)
@pytest.mark.parametrize(("stage", "shuffle"), PASSES)
def test_a_rigged_pass_fails_its_proof(stage, shuffle, rig):
    tamper = rigged_pass(stage, shuffle, RIGS[rig])
    pair = cheating_pair(stage.seat, tamper, tile_set=SMALL, rounds=12 if stage.mixes else 1)
    pair.replace(1) if shuffle else pair.settle()
    honest = pair.players[stage.seat.other]
    for report in (honest.session.report(), honest.verify(check_proofs=False)):
        assert (report.culprit, report.problem.reason) == (stage.seat, Cheat.BAD_PROOF)


@pytest.mark.parametrize(("stage", "shuffle"), PASSES)
def test_a_soundly_proved_pass_with_other_keys_is_caught_by_the_audit(stage, shuffle):
    def tamper(session, act):
        state = session.state
        if isinstance(act, acts.Shuffle) and (state.steps[0].stage, state.bag.shuffle) == (
            stage,
            shuffle,
        ):
            return proved_pass(session, [12345] * len(state.bag.points))
        return None

    pair = cheating_pair(stage.seat, tamper, tile_set=SMALL)
    (pair.replace(1) if shuffle else pair).finish()
    assert_caught(pair, stage.seat, Cheat.RIGGED_SHUFFLE)


@pytest.mark.parametrize(("stage", "shuffle"), PASSES)
def test_a_pass_with_a_borrowed_or_short_proof_is_refused(stage, shuffle):
    def tamper(session, act):
        state = session.state
        if isinstance(act, acts.Shuffle) and (state.steps[0].stage, state.bag.shuffle) == (
            stage,
            shuffle,
        ):
            return replace(act, proof=act.proof[:-32] + act.proof[-64:-32] * shuffle)
        return None

    pair = cheating_pair(stage.seat, tamper, tile_set=SMALL)
    pair.replace(1) if shuffle else pair.settle()
    assert_caught(pair, stage.seat, Cheat.BAD_PROOF if shuffle else Cheat.MALFORMED)


def keys_starting_with(key):
    return lambda act: acts.GiveKeys(curve.to_bytes(key) + act.keys[32:])


STEP_CHEATS = {
    "a short commitment": (acts.Commit, lambda act: replace(act, share_hash=b"x"), Cheat.MALFORMED),
    "a share before the shuffle": (acts.Shuffle, lambda _: acts.Share(b"x"), Cheat.OUT_OF_TURN),
    "a turn before the deal": (acts.GiveKeys, lambda _: acts.Timeout(), Cheat.OUT_OF_TURN),
    "a point too few": (acts.Shuffle, lambda a: replace(a, points=a.points[32:]), Cheat.MALFORMED),
    "another seed share": (acts.Share, lambda _: acts.Share(bytes(32)), Cheat.BAD_SEED),
    "a key too few": (acts.GiveKeys, lambda act: acts.GiveKeys(act.keys[32:]), Cheat.MALFORMED),
    "a key of zero": (acts.GiveKeys, keys_starting_with(0), Cheat.BAD_NUMBER),
    "a key of L": (acts.GiveKeys, keys_starting_with(L), Cheat.BAD_NUMBER),
    "a wrong key": (acts.GiveKeys, keys_starting_with(99), Cheat.WRONG_KEY),
    "a proof with an unclampable key": (
        acts.Shuffle,
        lambda act: replace(act, proof=act.proof[:-32] + curve.to_bytes(UNCLAMPABLE)),
        Cheat.BAD_NUMBER,
    ),
    "a key that works but is not its own": (
        acts.GiveKeys,
        lambda act: keys_starting_with(L - curve.to_number(act.keys[:32]))(act),
        Cheat.WRONG_KEY,
    ),
    "another secret": (acts.Reveal, lambda act: replace(act, secret=b""), Cheat.BAD_SECRET),
    "a resignation after the end": (acts.Reveal, lambda _: acts.Resign(), Cheat.AFTER_THE_END),
}


@both_seats
@pytest.mark.parametrize("cheat", STEP_CHEATS)
def test_a_cheat_in_an_automatic_step_is_caught(cheat, seat):
    kind, change, reason = STEP_CHEATS[cheat]
    pair = cheating_pair(seat, lambda _, act: isinstance(act, kind) and change(act), tile_set=SMALL)
    assert_caught(pair.finish(), seat, reason)


def other_letter(letter):
    return "A" if letter != "A" else "B"


TURN_CHEATS = {
    "claims another letter": (
        lambda act, bag, seat: acts.Lay(
            tuple(replace(t, letter=other_letter(t.letter), blank=False) for t in act.tiles)
        ),
        Cheat.NOT_THEIR_TILE,
    ),
    "calls a tile a blank": (
        lambda act, bag, seat: first_tile(act, blank=not act.tiles[0].blank),
        Cheat.NOT_THEIR_TILE,
    ),
    "lays from the bag": (
        lambda act, bag, seat: first_tile(act, slot=name_of(bag.undrawn[0])),
        Cheat.NOT_THEIR_TILE,
    ),
    "lays from the other rack": (
        lambda act, bag, seat: first_tile(act, slot=name_of(bag.racks[seat.other][0])),
        Cheat.NOT_THEIR_TILE,
    ),
    "lays one tile twice": (
        lambda act, bag, seat: first_tile(act, slot=act.tiles[1].slot, key=act.tiles[1].key),
        Cheat.NOT_THEIR_TILE,
    ),
    "lays with a wrong key": (
        lambda act, bag, seat: first_tile(act, key=curve.to_bytes(3)),
        Cheat.NOT_THEIR_TILE,
    ),
    "lays with a short key": (lambda act, bag, seat: first_tile(act, key=b"1"), Cheat.MALFORMED),
    "lays off the board": (lambda act, bag, seat: first_tile(act, row=2**40), Cheat.ILLEGAL_MOVE),
    "lays two letters as one": (
        lambda act, bag, seat: first_tile(act, letter="AB"),
        Cheat.ILLEGAL_MOVE,
    ),
    "lays nothing": (lambda act, bag, seat: acts.Lay(()), Cheat.ILLEGAL_MOVE),
    "replaces a slot twice": (
        lambda act, bag, seat: acts.Replace((act.tiles[0].slot,) * 2),
        Cheat.NOT_THEIR_TILE,
    ),
    "replaces from the other rack": (
        lambda act, bag, seat: acts.Replace((name_of(bag.racks[seat.other][0]),)),
        Cheat.NOT_THEIR_TILE,
    ),
    "gives keys unasked": (lambda act, bag, seat: acts.GiveKeys(b""), Cheat.OUT_OF_TURN),
    "signs nonsense": (lambda act, bag, seat: b"\xc1", Cheat.MALFORMED),
    "signs true for a number": (
        lambda act, bag, seat: wire.encode({"type": "ask_pause", "turn": True}),
        Cheat.MALFORMED,
    ),
    "asks to pause another turn": (lambda act, bag, seat: acts.AskPause(9), Cheat.BAD_REQUEST),
    "accepts no request": (lambda act, bag, seat: acts.Accept(bytes(32)), Cheat.BAD_REQUEST),
    "reveals with no ending": (lambda act, bag, seat: acts.Reveal(b"", b""), Cheat.EARLY_REVEAL),
}


@both_seats
@pytest.mark.parametrize("cheat", TURN_CHEATS)
def test_a_cheat_on_turn_is_refused_at_that_message(cheat, seat):
    change, reason = TURN_CHEATS[cheat]
    pair = SessionPair(tile_set=SMALL).turn_of(seat)
    turn = pair[seat].turn
    evidence = forge(pair, seat, change(next_turn(pair, seat), pair[seat].state.bag, seat))
    assert_caught(pair, seat, reason)
    assert evidence.raw in pair.players[seat.other].entries
    assert pair[seat.other].turn == turn


@both_seats
def test_playing_out_of_turn_is_refused(seat):
    pair = SessionPair().turn_of(seat.other)
    forge(pair, seat, next_turn(pair, seat))
    assert_caught(pair, seat, Cheat.OUT_OF_TURN)


def lay_a_non_word(seat):
    pair = SessionPair(tile_set=ONLY_C).turn_of(seat)
    slots, hand = pair[seat].state.bag.racks[seat], pair[seat].hand
    tiles = [
        acts.OpenedTile(name_of(slots[n]), hand.key_bytes(slots[n]), 7, 7 + n, "C", False)
        for n in range(2)
    ]
    return pair, acts.Lay(tuple(tiles))


@both_seats
def test_a_non_word_is_refused_and_without_the_list_nobody_is_blamed(seat):
    pair, act = lay_a_non_word(seat)
    forge(pair, seat, act)
    assert_caught(pair, seat, Cheat.ILLEGAL_MOVE)
    report = record.verify_record(pair.players[seat.other].record, lambda _: None)
    assert (report.status, report.problem.reason) == (Status.UNAUDITED, Unproven.DISPUTED_WORD)


@both_seats
def test_a_player_cannot_allow_their_own_word(seat):
    pair, _ = lay_a_non_word(seat)
    pair.do(seat, "ask_words", ("CC",)).settle()
    forge(pair, seat, acts.Accept(pair[seat].ledger.chains.head(seat)))
    assert_caught(pair, seat, Cheat.BAD_REQUEST)


@both_seats
def test_replacing_more_tiles_than_the_bag_holds_is_refused(seat):
    pair = SessionPair(tile_set=ONLY_C).turn_of(seat)
    forge(pair, seat, acts.Replace(tuple(map(name_of, pair[seat].state.bag.racks[seat][:4]))))
    assert_caught(pair, seat, Cheat.ILLEGAL_MOVE)


@both_seats
def test_taking_back_a_move_is_shown_by_the_signatures(seat):
    pair = SessionPair().turn_of(seat)
    body = pair[seat].ledger.chains.next_body(seat, b"", b"")
    forge(
        pair.move(),
        seat,
        acts.Timeout(),
        number=body.number,
        previous=body.previous,
        seen=body.seen,
    )
    assert_caught(pair, seat, Cheat.TWO_VERSIONS)


@both_seats
def test_a_fork_made_offline_comes_out_on_reconnecting(seat):
    pair = SessionPair().turn_of(seat)
    cheat = pair.players[seat]
    backup = list(cheat.entries)
    pair.move()
    cheat.entries = backup
    assert_caught(pair.reopen(seat).do(seat, "resign").connect().settle(), seat, Cheat.TWO_VERSIONS)


@both_seats
@pytest.mark.parametrize("field", ["previous", "seen"])
def test_an_entry_that_goes_back_in_a_chain_is_a_fault(field, seat):
    pair = SessionPair().turn_of(seat)
    oldest = pair[seat].ledger.chains.links[seat if field == "previous" else seat.other][0]
    forge(pair, seat, acts.Timeout(), **{field: oldest.entry.hash})
    assert_caught(pair, seat, Cheat.BROKEN_CHAIN)


@both_seats
@pytest.mark.parametrize("changes", [{"number": 99}, {"seen": bytes(32)}, {"game": bytes(32)}])
def test_an_entry_that_proves_nothing_only_drops_the_connection(changes, seat):
    pair = SessionPair().turn_of(seat)
    entry = forge(pair, seat, acts.Timeout(), **changes)
    honest = pair.players[seat.other]
    assert (len(honest.drops), entry.raw in honest.entries) == (1, False)
    assert pair.cut().connect().finish()[seat.other].report().status is Status.VERIFIED


@both_seats
def test_signing_in_the_other_players_name_only_drops_the_connection(seat):
    pair = SessionPair().turn_of(seat)
    body = pair[seat].ledger.chains.next_body(seat.other, wire.pack(acts.Resign()), b"")
    entry = sign_entry(body, pair.players[seat].seating[1])
    pair.do(seat.other, "receive", wire.pack(Carry(entry.raw)))
    assert [problem.reason for problem in pair.players[seat.other].drops] == [Unproven.FORGED]


@both_seats
def test_a_flood_of_requests_is_a_fault(seat):
    pair = SessionPair().settle()
    for _ in range(17):
        pair[seat]._sign(acts.AskPause(0))
    assert_caught(pair.settle(), seat, Cheat.FLOOD)


@both_seats
def test_anything_after_a_reveal_is_a_fault(seat):
    pair = SessionPair().move().do(seat, "resign").settle()
    forge(pair, seat, pair[seat].ledger.chains.links[seat][-1].act)
    assert_caught(pair, seat, Cheat.AFTER_THE_END)


@both_seats
def test_a_false_accusation_is_the_accusers_fault(seat):
    pair = cheating_pair(seat, lambda _, act: isinstance(act, acts.Replace) and acts.Accuse())
    assert_caught(pair.turn_of(seat).move(Pass()), seat, Cheat.FALSE_ACCUSATION)


@both_seats
def test_a_spoiled_tile_is_proved_even_if_the_cheat_withholds_its_secret(seat):
    def spoil(_, act):
        return isinstance(act, acts.GiveKeys) and keys_starting_with(99)(act)

    pair = cheating_pair(seat, spoil)
    while not pair[seat.other].ledger.is_over:
        pair.deliver(seat).work(seat).deliver(seat.other).work(seat.other)
    assert pair[seat.other].report().revealed == seat.pair(False, True)
    assert_caught(pair, seat, Cheat.SPOILED_TILE)


@both_seats
def test_a_withheld_secret_is_never_shown_as_verified(seat):
    pair = SessionPair().move().do(seat, "resign").deliver(seat.other).work(seat.other)
    report = pair.players[seat.other].verify()
    assert (report.status, report.result.winner) == (Status.UNAUDITED, seat.other)


@both_seats
def test_a_false_claim_is_never_shown_as_verified(seat):
    pair = cheating_pair(seat, lambda _, act: isinstance(act, acts.Replace) and acts.Claim())
    report = pair.turn_of(seat).move(Pass()).players[seat.other].verify()
    assert (report.status, report.result, report.revealed) == (
        Status.UNFINISHED,
        None,
        (True, True),
    )


def twin_maker(twins):
    """The host deals half the tiles twice, marking each copy so as to find it after the mix."""
    mark = Multiplier(3)

    def tamper(session, act):
        stage = session.state.steps[0].stage if isinstance(act, acts.Shuffle) else None
        if stage is Stage.HOST_MIXES:
            half = curve.split(act.points, len(session.state.bag.points))[::2]
            return replace(act, points=b"".join([*half, *map(mark, half)]))
        if stage is Stage.HOST_SPREADS:
            mixed = session.ledger.states[-2].bag.points
            points = list(curve.split(act.points, len(mixed)))
            for place, point in enumerate(mixed):
                if mark(point) in mixed:
                    copy = mixed.index(mark(point))
                    points[copy] = Multiplier(curve.divide(1, 3))(points[copy])
                    twins.update({Slot(0, place): Slot(0, copy), Slot(0, copy): Slot(0, place)})
            return replace(act, points=b"".join(points))
        return None

    return tamper


def test_without_the_proofs_a_cheat_would_read_the_other_rack(monkeypatch):
    tiles = replace(ONLY_C, kinds=tuple(TileKind(letter, 4, 1) for letter in "ABCDEFGHIJKLMNO"))
    assert_caught(
        cheating_pair(HOST, twin_maker({}), tile_set=tiles).settle(), HOST, Cheat.BAD_PROOF
    )

    monkeypatch.setattr(mainline, "check_proof", lambda *_: None)
    for seed in range(20):
        twins = {}
        pair = cheating_pair(HOST, twin_maker(twins), seed, tile_set=tiles, rounds=1).settle()
        host, guest = (pair[seat].hand.rack(pair[seat].state) for seat in Seat)
        read = {twins[slot]: letter for slot, letter in host.items() if twins[slot] in guest}
        if read and not pair[GUEST].ledger.is_over:
            assert read.items() <= guest.items()
            return
    pytest.fail("the attack never worked")
