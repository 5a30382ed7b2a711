import pytest

from stavrolexo.core.rules.game import Seat, TurnKind
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol.log.report import Status
from tests.protocol.session_pair import GUEST, HOST, SessionPair

DAY_MS = 86_400_000


def left(pair, seat):
    return pair[seat].clock.left_ms(pair.now)


def last_kinds(pair):
    return [pair[seat].state.game.turns[-1].kind for seat in Seat]


def paused_pair():
    pair = SessionPair().turn_of(HOST).wait(20_000)
    return pair.do(HOST, "ask_pause").settle().do(GUEST, "answer_pause", True).settle()


def test_clock_two_minutes_a_turn_and_then_the_turn_is_lost_not_the_game():
    pair = SessionPair().turn_of(HOST)
    rack = pair[HOST].rack
    assert pair.wait(119_999).mover is HOST
    assert pair.wait(1).mover is GUEST
    assert last_kinds(pair) == [TurnKind.TIMEOUT] * 2
    assert (pair[HOST].rack, left(pair, GUEST)) == (rack, 120_000)


def test_a_move_at_the_last_moment_over_a_slow_link_stands():
    pair = SessionPair().turn_of(HOST).wait(119_900)
    pair.do(HOST, "act", pair.choose(HOST))
    pair.now += 500
    assert last_kinds(pair.work(GUEST).settle()) == [TurnKind.PLAY] * 2


def test_a_move_after_the_deadline_is_a_lost_turn():
    pair = SessionPair().turn_of(HOST)
    pair.now += 120_001
    assert last_kinds(pair.do(HOST, "act", pair.choose(HOST)).settle()) == [TurnKind.TIMEOUT] * 2


def test_the_clock_starts_only_after_the_reshuffle():
    pair = SessionPair().turn_of(HOST)
    pair.do(HOST, "act", Pass(pair[HOST].rack[:2])).deliver(GUEST).work(GUEST)
    pair.now += 50_000
    assert left(pair.settle(), GUEST) == 120_000


def test_a_move_lost_on_the_way_arrives_once_after_reconnecting():
    pair = SessionPair().turn_of(HOST)
    turn = pair[HOST].turn
    pair.do(HOST, "act", pair.choose(HOST)).cut().wait(600_000).connect().settle()
    assert [pair[seat].turn for seat in Seat] == [turn + 1] * 2
    assert (pair.mover, left(pair, GUEST)) == (GUEST, 120_000)


def test_reconnecting_does_not_restart_the_overdue_count():
    pair = SessionPair().turn_of(HOST)
    pair[HOST].keeps_time = False
    pair.wait(119_000)
    seen = []
    for _ in range(7):
        pair.cut().wait(10_000).connect().settle()
        seen.append((pair[GUEST].is_overdue(pair.now), pair[GUEST].can_claim(pair.now)))
    assert seen == [(False, False), *[(True, False)] * 5, (True, True)]
    report = pair.do(GUEST, "claim").settle().players[HOST].verify()
    assert (report.status, report.claimants, report.result) == (Status.UNFINISHED, (GUEST,), None)


def test_a_claim_before_its_time_is_not_signed():
    pair = SessionPair().turn_of(HOST).wait(100_000).do(GUEST, "claim")
    assert not pair[GUEST].ledger.is_over


@pytest.mark.parametrize(("turn_seconds", "days"), [(None, 14), (3 * 86_400, 6)])
@pytest.mark.parametrize("owes_keys", [False, True])
def test_a_slow_game_waits_two_whole_turns_for_an_offline_friend(turn_seconds, days, owes_keys):
    pair = SessionPair(turn_seconds=turn_seconds).turn_of(GUEST).cut()
    guest = pair.do(GUEST, "act", pair.choose(GUEST) if owes_keys else Pass())[GUEST]
    assert (guest.is_overdue(DAY_MS), guest.can_claim(DAY_MS)) == (False, False)
    assert guest.is_overdue(days // 2 * DAY_MS + 11_000)
    assert (guest.claim_in_ms(days * DAY_MS - 1), guest.can_claim(days * DAY_MS)) == (1, True)


@pytest.mark.parametrize("turn_seconds", [None, 120, 86_400])
def test_an_automatic_step_is_timed_in_every_game(turn_seconds):
    pair = SessionPair(turn_seconds=turn_seconds).turn_of(GUEST)
    guest = pair.do(GUEST, "act", pair.choose(GUEST))[GUEST]
    assert [guest.is_overdue(ms) for ms in (10_000, 10_001)] == [False, True]
    for _ in range(2):  # Dropping the connection now and then hides nothing.
        pair.now += 29_000
        pair.cut().connect()
    assert [guest.can_claim(ms) for ms in (59_999, 60_000)] == [False, True]


def test_there_is_no_claim_in_the_first_minute_after_reopening():
    pair = SessionPair().turn_of(HOST).reopen(GUEST, away_ms=10**8)
    assert not pair[GUEST].can_claim(pair.now + 59_999)
    assert pair[GUEST].can_claim(pair.now + 60_000)


def test_the_clock_runs_on_through_a_restart():
    assert left(SessionPair().turn_of(HOST).reopen(HOST, away_ms=45_000), HOST) == 75_000


def test_a_wall_clock_set_back_gives_no_more_than_one_turn():
    assert left(SessionPair().turn_of(HOST).reopen(HOST, away_ms=-(10**7)), HOST) == 120_000


def test_a_move_made_offline_after_a_restart_survives_another_and_is_delivered():
    pair = SessionPair().turn_of(HOST).reopen(HOST, away_ms=1000)
    pair.do(HOST, "act", pair.choose(HOST)).reopen(HOST, away_ms=10**7).settle()
    assert last_kinds(pair.connect().settle()) == [TurnKind.PLAY] * 2


def test_the_clock_of_a_resigned_game_stays_where_it_was():
    pair = SessionPair().turn_of(HOST).wait(40_000).do(HOST, "resign").wait(500_000)
    assert left(pair.reopen(HOST, away_ms=10**7), HOST) == 80_000


def test_a_pause_stops_both_clocks_through_a_restart_and_allows_no_claim():
    pair = paused_pair().reopen(HOST, away_ms=10**8).connect().wait(10**6)
    assert [left(pair, seat) for seat in Seat] == [100_000] * 2
    assert not pair[GUEST].can_claim(pair.now)
    pair.do(GUEST, "answer_pause", False).settle().wait(1000)
    assert [left(pair, seat) for seat in Seat] == [99_000] * 2


def test_a_pause_affects_clocks_only():
    pair = paused_pair().move()
    assert (pair.mover, pair[GUEST].is_paused, pair[HOST].is_paused) == (GUEST, False, False)


def test_a_late_acceptance_pauses_nothing():
    pair = SessionPair().turn_of(HOST).do(HOST, "ask_pause").settle()
    pair.do(HOST, "act", Pass()).do(GUEST, "answer_pause", True).settle()
    assert not any(pair[seat].is_paused or pair[seat].ledger.is_over for seat in Seat)


def test_pause_requests_that_cross_end_together():
    pair = SessionPair().turn_of(HOST).do(HOST, "ask_pause").do(GUEST, "ask_pause").settle()
    pair.do(HOST, "answer_pause", True).do(GUEST, "answer_pause", True).settle()
    assert all(pair[seat].is_paused for seat in Seat)
    pair.do(HOST, "answer_pause", False).settle()
    assert not any(pair[seat].is_paused for seat in Seat)


def test_a_reopened_pause_can_be_ended_alone_and_the_other_hears_of_it_later():
    pair = paused_pair().reopen(GUEST).do(GUEST, "answer_pause", False)
    assert pair[GUEST].can_claim(pair.now + 160_000)
    assert not pair.connect().settle()[HOST].is_paused


def test_a_game_reopened_while_we_owe_an_answer_can_be_claimed():
    pair = SessionPair().turn_of(HOST)
    pair.do(HOST, "act", pair.choose(HOST)).deliver(GUEST).reopen(GUEST)
    assert pair[GUEST].can_claim(pair.now + 60_000)


def test_a_turn_starts_when_a_move_made_offline_arrives_and_only_once():
    pair = SessionPair().turn_of(HOST).cut().do(HOST, "act", Pass())
    pair.now += 200_000
    pair.connect().deliver(HOST)
    assert (left(pair, HOST), pair[HOST].can_claim(pair.now)) == (120_000, False)
    pair.cut().now += 200_000
    assert pair.connect().deliver(HOST)[HOST].can_claim(pair.now)


def sleep(pair, seat, ms):
    """The other program runs on. This one has no ticks, and its clock counts the time."""
    pair.cut()[seat].clock.watch_for_sleep(pair.now)
    pair.now += ms
    return pair


def test_sleeping_on_our_turn_leaves_both_with_the_same_time():
    pair = sleep(SessionPair().turn_of(HOST).wait(20_000), HOST, 190_000)
    assert [left(pair, seat) for seat in Seat] == [-90_000] * 2
    assert last_kinds(pair.connect().settle()) == [TurnKind.TIMEOUT] * 2


def test_there_is_no_claim_in_the_first_minute_after_waking():
    pair = sleep(SessionPair().turn_of(GUEST), HOST, 300_000)
    offered = [pair[HOST].can_claim(pair.now)]  # Even before the first tick.
    for _ in range(61):
        offered.append(pair.do(HOST, "tick")[HOST].can_claim(pair.now))
        pair.now += 1000
    assert offered == [False] * 61 + [True]


def test_a_player_who_slept_does_not_dispute_the_claim():
    pair = sleep(SessionPair().turn_of(GUEST), HOST, 300_000)
    pair.do(GUEST, "tick").now += 180_000
    report = pair.do(GUEST, "claim").connect().settle()[HOST].report()
    assert (report.claimants, report.leaver(HOST)) == ((GUEST,), HOST)
