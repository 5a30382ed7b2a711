from stavrolexo.core.rules.game import Seat, TurnKind
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol.log.report import Status
from tests.protocol.session_pair import GUEST, HOST, Table


def left(table, seat):
    return table[seat].clock.left_ms(table.now)


def last_kinds(table):
    return [table[seat].state.game.turns[-1].kind for seat in Seat]


def paused_table():
    table = Table().turn_of(HOST).wait(20_000)
    return table.do(HOST, "ask_pause").settle().do(GUEST, "answer_pause", True).settle()


def test_clock_two_minutes_a_turn_and_then_the_turn_is_lost_not_the_game():
    table = Table().turn_of(HOST)
    rack = table[HOST].rack
    assert table.wait(119_999).mover is HOST
    assert table.wait(1).mover is GUEST
    assert last_kinds(table) == [TurnKind.TIMEOUT] * 2
    assert (table[HOST].rack, left(table, GUEST)) == (rack, 120_000)


def test_a_move_at_the_last_moment_over_a_slow_link_stands():
    table = Table().turn_of(HOST).wait(119_900)
    table.do(HOST, "act", table.choose(HOST))
    table.now += 500
    assert last_kinds(table.work(GUEST).settle()) == [TurnKind.PLAY] * 2


def test_a_move_after_the_deadline_is_a_lost_turn():
    table = Table().turn_of(HOST)
    table.now += 120_001
    assert last_kinds(table.do(HOST, "act", table.choose(HOST)).settle()) == [TurnKind.TIMEOUT] * 2


def test_the_clock_starts_only_after_the_reshuffle():
    table = Table().turn_of(HOST)
    table.do(HOST, "act", Pass(table[HOST].rack[:2])).deliver(GUEST).work(GUEST)
    table.now += 50_000
    assert left(table.settle(), GUEST) == 120_000


def test_a_move_lost_on_the_way_arrives_once_after_reconnecting():
    table = Table().turn_of(HOST)
    turn = table[HOST].turn
    table.do(HOST, "act", table.choose(HOST)).cut().wait(600_000).connect().settle()
    assert [table[seat].turn for seat in Seat] == [turn + 1] * 2
    assert (table.mover, left(table, GUEST)) == (GUEST, 120_000)


def test_reconnecting_does_not_restart_the_overdue_count():
    table = Table().turn_of(HOST)
    table[HOST].keeps_time = False
    table.wait(119_000)
    seen = []
    for _ in range(7):
        table.cut().wait(10_000).connect().settle()
        seen.append((table[GUEST].is_overdue(table.now), table[GUEST].can_claim(table.now)))
    assert seen == [(False, False), *[(True, False)] * 5, (True, True)]
    report = table.do(GUEST, "claim").settle().players[HOST].verify()
    assert (report.status, report.claimants, report.result) == (Status.UNFINISHED, (GUEST,), None)


def test_a_claim_before_its_time_is_not_signed():
    table = Table().turn_of(HOST).wait(100_000).do(GUEST, "claim")
    assert not table[GUEST].ledger.is_over


def test_with_no_turn_limit_only_unbroken_silence_allows_a_claim():
    table = Table(turn_seconds=None).turn_of(HOST).wait(10**7)
    assert (table.mover, table[GUEST].can_claim(table.now)) == (HOST, False)
    table.cut().wait(59_000).connect().cut().wait(59_000)
    assert not table[GUEST].can_claim(table.now)
    assert table.wait(1000)[GUEST].can_claim(table.now)


def test_there_is_no_claim_in_the_first_minute_after_reopening():
    table = Table().turn_of(HOST).reopen(GUEST, away_ms=10**8)
    assert not table[GUEST].can_claim(table.now + 59_999)
    assert table[GUEST].can_claim(table.now + 60_000)


def test_the_clock_runs_on_through_a_restart():
    assert left(Table().turn_of(HOST).reopen(HOST, away_ms=45_000), HOST) == 75_000


def test_a_wall_clock_set_back_gives_no_more_than_one_turn():
    assert left(Table().turn_of(HOST).reopen(HOST, away_ms=-(10**7)), HOST) == 120_000


def test_a_move_made_offline_after_a_restart_survives_another_and_is_delivered():
    table = Table().turn_of(HOST).reopen(HOST, away_ms=1000)
    table.do(HOST, "act", table.choose(HOST)).reopen(HOST, away_ms=10**7).settle()
    assert last_kinds(table.connect().settle()) == [TurnKind.PLAY] * 2


def test_the_clock_of_a_resigned_game_stays_where_it_was():
    table = Table().turn_of(HOST).wait(40_000).do(HOST, "resign").wait(500_000)
    assert left(table.reopen(HOST, away_ms=10**7), HOST) == 80_000


def test_a_pause_stops_both_clocks_through_a_restart_and_allows_no_claim():
    table = paused_table().reopen(HOST, away_ms=10**8).connect().wait(10**6)
    assert [left(table, seat) for seat in Seat] == [100_000] * 2
    assert not table[GUEST].can_claim(table.now)
    table.do(GUEST, "answer_pause", False).settle().wait(1000)
    assert [left(table, seat) for seat in Seat] == [99_000] * 2


def test_a_pause_affects_clocks_only():
    table = paused_table().move()
    assert (table.mover, table[GUEST].is_paused, table[HOST].is_paused) == (GUEST, False, False)


def test_a_late_acceptance_pauses_nothing():
    table = Table().turn_of(HOST).do(HOST, "ask_pause").settle()
    table.do(HOST, "act", Pass()).do(GUEST, "answer_pause", True).settle()
    assert not any(table[seat].is_paused or table[seat].ledger.is_over for seat in Seat)


def test_pause_requests_that_cross_end_together():
    table = Table().turn_of(HOST).do(HOST, "ask_pause").do(GUEST, "ask_pause").settle()
    table.do(HOST, "answer_pause", True).do(GUEST, "answer_pause", True).settle()
    assert all(table[seat].is_paused for seat in Seat)
    table.do(HOST, "answer_pause", False).settle()
    assert not any(table[seat].is_paused for seat in Seat)


def test_a_reopened_pause_can_be_ended_alone_and_the_other_hears_of_it_later():
    table = paused_table().reopen(GUEST).do(GUEST, "answer_pause", False)
    assert table[GUEST].can_claim(table.now + 160_000)
    assert not table.connect().settle()[HOST].is_paused


def test_a_game_reopened_while_we_owe_an_answer_can_be_claimed():
    table = Table().turn_of(HOST)
    table.do(HOST, "act", table.choose(HOST)).deliver(GUEST).reopen(GUEST)
    assert table[GUEST].can_claim(table.now + 60_000)


def test_a_turn_starts_when_a_move_made_offline_arrives_and_only_once():
    table = Table().turn_of(HOST).cut().do(HOST, "act", Pass())
    table.now += 200_000
    table.connect().deliver(HOST)
    assert (left(table, HOST), table[HOST].can_claim(table.now)) == (120_000, False)
    table.cut().now += 200_000
    assert table.connect().deliver(HOST)[HOST].can_claim(table.now)
