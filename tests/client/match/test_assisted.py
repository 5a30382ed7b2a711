"""Take-back, set positions and the practice clock, against a computer that answers at once."""

from contextlib import closing

import pytest

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.player_record import player_record
from stavrolexo.client.games.records import read_report
from stavrolexo.client.games.seats import BadSeat, all_seats
from stavrolexo.client.match import computer_transport, practice_clock
from stavrolexo.client.match.practice import (
    resume_local,
    resume_practice,
    start_from_position,
    start_practice,
)
from stavrolexo.client.match.starting import latest_game, open_saved
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.core.clock import now_ms
from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import TurnKind
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol.log.report import Status
from tests.client.matches import (
    QuickComputer,
    eventually,
    linked_matches,
    mover,
    our_turn,
    take_turn,
    with_quick_computer,
)
from tests.protocol.session_pair import TOY_TILES, TOY_WORDS, toy_tiles

POSITION = parse_cgp(f"{'15/' * 7}7AB6{'/15' * 7} AABBC/ 120/95 0", TOY_TILES)


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    with_quick_computer(monkeypatch)


def practice(seconds=120):
    match = start_practice(toy_tiles(14), TOY_WORDS, Level.CLUB, seconds, "Άννα", "Bot")
    our_turn(match)
    return closing(match)


def from_position():
    return closing(start_from_position(POSITION, "", TOY_WORDS, Level.CLUB, "Άννα", "Bot"))


def play_and_take_back(match, action=None):
    before = match.snapshot
    take_turn(match, action)
    our_turn(match)
    match.take_back()
    eventually(lambda: match.snapshot.game == before.game)
    assert match.snapshot.rack == before.rack


def finish(match):
    while our_turn(match):
        take_turn(match)


def listed():
    """The index as play wrote it, which must be what the files alone give."""
    written = [(e.record, e.outcome, e.origin, e.is_assisted) for e in game_index.newest_games()]
    game_index.query("DELETE FROM games")
    list(library.refresh())
    entries = game_index.newest_games()
    assert [(e.record, e.outcome, e.origin, e.is_assisted) for e in entries] == written
    return entries


def test_a_take_back_leaves_one_game_which_is_never_verified():
    with practice() as match:
        signed = match.snapshot.record
        take_turn(match, Pass(match.snapshot.rack[:2]))
        our_turn(match)
        play_and_take_back(match)
        assert (signed.exists(), list(all_seats()), match.computer.is_closed) == (False, [], False)
        play_and_take_back(match, Pass(match.snapshot.rack[:3]))
        finish(match)
    (entry,), report = listed(), read_report(match.snapshot.record)
    assert (entry.origin, entry.is_assisted, entry.need) == (Origin.TAKEN_BACK, True, 0)
    assert (report.status, report.result) == (Status.UNAUDITED, match.snapshot.report.result)
    assert open_game(entry.record).transcript.start is None
    assert match.computer.is_closed


def test_a_move_is_taken_back_while_the_computer_thinks(monkeypatch):
    with practice() as match:
        monkeypatch.setattr(computer_transport, "PACE_MS", 60_000)
        before = match.snapshot
        for _ in range(2):
            take_turn(match)
            eventually(lambda: match.snapshot.can_take_back)
            match.take_back()
            eventually(lambda: match.snapshot.game == before.game)
        assert match.snapshot.is_our_turn


def test_nothing_is_taken_back_from_a_friend_or_after_the_end():
    with practice() as match:
        take_turn(match)
        match.resign()
        match.take_back()
    assert (match.snapshot.origin, match.snapshot.report.is_over) == (Origin.SIGNED, True)
    matches = linked_matches()
    take_turn(first := mover(matches))
    mover(matches)
    first.take_back()
    first.note_help()
    for each in matches:
        each.close()
    assert (len(first.snapshot.game.turns), first.snapshot.is_assisted) == (1, False)


def test_with_no_room_for_the_new_file_the_signed_game_goes_on(monkeypatch, home):
    with practice() as match:
        take_turn(match)
        our_turn(match)
        blocked = home / "identity.json" / "game"
        monkeypatch.setattr(
            "stavrolexo.client.games.practice_files.new_local_path", lambda: blocked
        )
        match.take_back()
        assert eventually(lambda: match.snapshot.problem).reason is FileTrouble.UNWRITABLE
        finish(match)
    assert read_report(match.snapshot.record).status is Status.VERIFIED


def test_after_take_backs_the_next_game_is_an_ordinary_one():
    with practice() as match:
        play_and_take_back(match)
        match.resign()
        match.ask_rematch()
        eventually(lambda: match.snapshot.game_number == 2)
        finish(match)
    assert (match.snapshot.is_assisted, match.snapshot.series[1] >= 1) == (False, True)
    assert [entry.status for entry in listed()] == [Status.VERIFIED, Status.UNAUDITED]


def test_a_set_position_is_saved_resumed_finished_and_tried_again():
    with from_position() as match:
        first = match.snapshot
        assert (first.game.scores, first.rack[:5], first.is_our_turn) == ((120, 95), "AABBC", True)
        match.ask_words(("CC",))
        take_turn(match)
        our_turn(match)
        for call in (resume_local, library.delete):
            with pytest.raises(Problem) as caught:
                call(first.record)
            assert caught.value.reason is BadSeat.IN_USE
    with closing(resume_local(latest_game())) as again:
        assert again.snapshot == match.snapshot
        finish(again)
        again.ask_rematch()
        eventually(lambda: again.snapshot.game_number == 2)
        assert (again.snapshot.game, again.snapshot.rack) == (first.game, first.rack)
    assert [entry.origin for entry in listed()] == [Origin.POSITION] * 2
    library.delete(first.record)
    assert len(listed()) == 1


def test_a_local_game_deleted_in_play_is_written_again():
    with from_position() as match:
        match.snapshot.record.unlink()
        eventually(match.snapshot.record.exists)


@pytest.mark.parametrize("get_help", [lambda m: m.note_help(), lambda m: m.ask_words(("CC",))])
def test_help_marks_a_game_for_good_and_it_sets_no_record(get_help):
    with practice() as match:
        assert not match.snapshot.is_assisted
        get_help(match)
        eventually(lambda: match.snapshot.is_assisted)
    with closing(resume_practice(open_saved(None))) as match:
        assert match.snapshot.is_assisted
        finish(match)
    (entry,), record = listed(), player_record()
    assert (entry.status, entry.is_assisted) == (Status.VERIFIED, True)
    assert (record.best_game, record.opponents, record.assisted) == (0, (), 1)
    assert open_game(entry.record).is_assisted


@pytest.fixture(params=["signed", "local"])
def timed(request):
    """A game on a two-minute clock, on our turn."""
    with practice() as match:
        if request.param == "local":
            play_and_take_back(match)
        yield match


@pytest.fixture
def skip_ms(monkeypatch):
    """Moves the clock on in one jump, as sleep does."""
    skipped = [0]
    monkeypatch.setattr(practice_clock, "now_ms", lambda: now_ms() + sum(skipped))
    return skipped.append


def test_sleep_costs_no_time(timed, skip_ms):
    before = timed.snapshot
    skip_ms(190_000)
    eventually(lambda: timed.snapshot.clock != before.clock)
    assert timed.snapshot.game == before.game
    assert timed.snapshot.clock.left_at(now_ms() + 190_000) > 60_000


def test_walking_away_loses_one_turn_and_then_pauses(timed, skip_ms, monkeypatch):
    turns = len(timed.snapshot.game.turns)
    monkeypatch.setattr(practice_clock, "GAP_MAX_MS", 10**9)  # The machine stays awake.
    for _ in range(2):
        skip_ms(121_000)
        timed.transport.wake()
        eventually(lambda: timed.snapshot.is_paused)
    assert [turn.kind for turn in timed.snapshot.game.turns[turns:]] == [TurnKind.TIMEOUT]
    timed.end_pause()
    assert our_turn(timed)
    assert len(timed.snapshot.game.turns) == turns + 2


def test_the_computers_clock_waits_while_it_compiles(timed, monkeypatch):
    monkeypatch.setattr(QuickComputer, "ready", False)
    take_turn(timed)
    eventually(lambda: timed.snapshot.can_take_back and not timed.snapshot.clock.is_running)
    assert timed.snapshot.clock.left_at(now_ms() + 85_000) > 115_000
    assert not timed.snapshot.is_our_turn
    monkeypatch.setattr(QuickComputer, "ready", True)
    assert our_turn(timed)
    assert timed.snapshot.clock.is_running
