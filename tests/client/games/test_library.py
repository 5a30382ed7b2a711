import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.game_index import Need, Outcome
from stavrolexo.client.games.player_record import HeadToHead, player_record, scores_by_key
from stavrolexo.client.games.seats import all_seats
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.core.rules.result import Result
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.protocol.log.report import Status
from tests.client.matches import eventually, linked_matches, mover, take_turn
from tests.client.stored_games import store_game
from tests.core.random_games import RandomGame

HOST, GUEST = Seat


@pytest.fixture
def index_file(home):
    return home / "cache" / game_index.FILE_NAME


def refreshed():
    list(library.refresh())
    return game_index.newest_games()


def remember(home, number, scores, names=("Me", "Maria"), level=None, seat=HOST, **changes):
    """Note a game that has no real record, and return its entry."""
    path = home / f"{number}.stavrolexo"
    home.mkdir(exist_ok=True)
    path.touch()
    os.utime(path, (number, number))
    winner = None if scores[0] == scores[1] else Seat(scores[1] > scores[0])
    report = RandomGame(number, bundled_tile_set("el")).finish().report(names)
    report = replace(report, result=Result(Ending.WENT_OUT, scores, (0, 0), winner))
    library.remember(path, seat, replace(report, **changes), level)
    return next(entry for entry in game_index.newest_games() if entry.record == path)


def test_a_rebuilt_index_is_the_one_that_play_wrote(index_file):
    for seed, turns, level, seat in [(1, None, None, GUEST), (2, 2, Level.CLUB, HOST)]:
        path, pair = store_game(seed, turns, level, seat)
        library.remember(path, seat, pair.players[seat].verify(), level)
    written = game_index.newest_games()
    assert [(each.status, each.opponent, each.level) for each in written] == [
        (Status.UNFINISHED, "Guest", "club"),
        (Status.VERIFIED, "Host", ""),
    ]
    index_file.unlink()
    assert refreshed() == written


def test_a_live_game_is_listed_as_it_goes_and_never_needs_reading_again():
    matches = linked_matches()
    try:
        take_turn(mover(matches))
        eventually(lambda: [entry.turns for entry in game_index.newest_games()] == [1, 1])
        assert library.latest_unfinished() in [match.snapshot.record for match in matches]
        while match := mover(matches):
            take_turn(match)
        eventually(lambda: all(match.snapshot.is_settled for match in matches))
    finally:
        for match in matches:
            match.close()
    assert list(library.refresh()) == [(0, 0)]
    assert [entry.status for entry in game_index.newest_games()] == [Status.VERIFIED] * 2


def test_a_rebuilt_game_counts_as_checked_only_once_its_proofs_are():
    store_game(1)
    seen = [[entry.is_checked for entry in game_index.newest_games()] for _ in library.refresh()]
    assert seen == [[], [False], [True]]


def test_records_that_have_not_changed_are_not_read_again(monkeypatch):
    path, _ = store_game(1, turns=2)
    before = refreshed()
    monkeypatch.setattr(library, "read_report", pytest.fail)
    assert refreshed() == before
    assert library.latest_unfinished() == path


@pytest.mark.parametrize("spoil", [lambda data: b"junk", lambda data: data[:300] + data[310:]])
def test_one_damaged_record_hides_no_other(spoil):
    damaged, _ = store_game(1)
    store_game(2)
    refreshed()
    damaged.write_bytes(spoil(damaged.read_bytes()))
    assert [entry.status for entry in refreshed()] == [Status.DAMAGED, Status.VERIFIED]


@pytest.mark.parametrize("spoil", [lambda data: b"junk" * 999, lambda data: data[:5000]])
def test_a_damaged_index_is_replaced(index_file, spoil):
    path, _ = store_game(1, turns=2)
    before = refreshed()
    index_file.write_bytes(spoil(index_file.read_bytes()))
    assert library.latest_unfinished() == path
    assert refreshed() == before


def test_a_record_that_is_gone_leaves_the_list():
    kept, gone = store_game(1, turns=2)[0], store_game(2, turns=2)[0]
    refreshed()
    gone.unlink()
    assert library.latest_unfinished() == kept
    assert [entry.record for entry in refreshed()] == [kept]


def test_a_game_in_play_is_resumed_before_a_later_one_that_awaits_a_secret(home):
    assert library.latest_unfinished() is None
    remember(home, 1, (0, 0), status=Status.UNFINISHED, result=None, is_over=False)
    in_play = remember(home, 2, (0, 0), status=Status.UNFINISHED, result=None, is_over=False)
    waiting = remember(home, 3, (9, 1), status=Status.UNAUDITED)
    remember(home, 4, (9, 1))
    assert library.latest_unfinished() == in_play.record
    library.delete(in_play.record)
    library.delete(home / "1.stavrolexo")
    assert library.latest_unfinished() == waiting.record


def test_a_game_that_ended_unnoticed_is_not_offered():
    path, pair = store_game(1, turns=2)
    refreshed()
    path.write_bytes(pair.finish().players[HOST].record)
    assert library.latest_unfinished() is None


def test_with_no_room_for_an_index_games_go_on_and_can_be_resumed(home):
    path, pair = store_game(1, turns=2)
    (home / "cache").touch()
    library.remember(path, HOST, pair.players[HOST].verify(), None)
    assert library.latest_unfinished() == path


def test_a_turn_does_not_wait_for_a_busy_index_and_is_made_up_for(index_file):
    refreshed()
    path, pair = store_game(1)
    with closing(sqlite3.connect(index_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        library.remember(path, HOST, pair.players[HOST].verify(), None)
    assert game_index.newest_games() == []
    assert [entry.record for entry in refreshed()] == [path]


def test_two_processes_write_one_index():
    script = """if True:
        import pathlib, sys
        from stavrolexo.client.games.game_index import Entry, store
        for n in range(100):
            store(Entry(pathlib.Path(f"{sys.argv[1]}{n}"), n, 0, "verified", "won"), 30)
    """
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(game_index.newest_games()) == 200


def test_deleting_takes_the_record_and_its_secrets_but_not_while_it_is_open():
    path, _ = store_game(1, turns=2)
    refreshed()
    lock = next(all_seats()).lock()
    with pytest.raises(Problem):
        library.delete(path)
    assert path.exists() and game_index.newest_games()
    lock.release()
    library.delete(path)
    assert (path.exists(), list(all_seats()), game_index.newest_games()) == (False, [], [])


@pytest.mark.parametrize(
    ("scores", "changes", "outcome"),
    [
        ((1, 9), {}, Outcome.WON),
        ((9, 1), {}, Outcome.LOST),
        ((300, 300), {}, Outcome.DRAWN),
        ((9, 1), {"status": Status.CHEATED, "culprit": HOST}, Outcome.WON),
        ((1, 9), {"status": Status.CHEATED, "culprit": GUEST}, Outcome.LOST),
        ((1, 9), {"status": Status.DAMAGED}, Outcome.VOID),
        ((0, 0), {"result": None, "claimants": (GUEST,)}, Outcome.CLAIMED),
        ((0, 0), {"result": None, "claimants": (HOST,), "owed_by": GUEST}, Outcome.ABANDONED),
        ((0, 0), {"result": None, "claimants": (HOST,), "owed_by": HOST}, Outcome.CLAIMED),
    ],
)
def test_a_game_is_listed_from_our_side(home, scores, changes, outcome):
    entry = remember(home, 1, scores, ("Maria", "Me"), seat=GUEST, **changes)
    assert (entry.outcome, entry.opponent, entry.need) == (outcome, "Maria", Need.NOTHING)


def test_the_record_adds_up_finished_games_by_friend_and_by_level(home):
    entries = [
        remember(home, 1, (300, 200)),
        remember(home, 2, (100, 200), ("Me", "Μαρία"), keys=(b"Me", b"Maria")),  # Renamed.
        remember(home, 3, (250, 250)),
        remember(home, 4, (410, 100), ("Me", "Bot 1"), Level.CLUB),
        remember(home, 5, (90, 100), ("Me", "Bot 2"), Level.CLUB),
        remember(home, 6, (50, 10), keys=(b"Me", b"another Maria")),
    ]
    remember(home, 7, (999, 0), status=Status.DAMAGED)
    record = player_record()
    assert record.opponents == (
        HeadToHead("Maria", "", 1, 1, 1, 650),
        HeadToHead("Bot 2", "club", 1, 0, 1, 500),
        HeadToHead("Maria", "", 1, 0, 0, 50),
    )
    assert (record.overall, record.best_game) == (HeadToHead("", "", 3, 1, 2, 1200), 410)
    best = max(entries, key=lambda entry: entry.best_score)
    assert (record.best_word, record.best_word_score) == (best.best_word, best.best_score)
    assert list(record.recent) == entries


def test_averages_count_only_games_played_out(home):
    remember(home, 1, (608, 300))
    for number in (2, 3):
        resigned = Result(Ending.RESIGNED, (7, 20), (0, 0), GUEST)
        remember(home, number, (7, 20), result=resigned)
    record = player_record()
    assert (record.overall.games, record.overall.lost, record.overall.average) == (3, 2, 608)
    assert len(record.recent) == 1


def test_a_word_is_help_when_the_computer_allows_it_but_not_when_a_friend_does(home):
    allowed = frozenset({"ΩΩΩΩ"})
    remember(home, 1, (900, 0), level=Level.CLUB, allowed_words=allowed)
    remember(home, 2, (300, 0), allowed_words=allowed)
    record = player_record()
    assert (record.best_game, record.overall.games, record.assisted) == (300, 1, 1)


def test_the_record_counts_the_games_that_a_friend_left_and_who_led(home):
    game = RandomGame(1, bundled_tile_set("el")).finish().report(("Me", "Maria")).game
    claims = [((90, 10), HOST), ((80, 20), HOST), ((5, 50), HOST), ((0, 0), HOST), ((1, 9), GUEST)]
    for number, (scores, claimant) in enumerate(claims, 1):
        ending = {"result": None, "claimants": (claimant,), "owed_by": claimant.other}
        remember(home, number, scores, game=replace(game, scores=scores), **ending)
    maria = scores_by_key()[b"Maria"]
    assert (maria.left, maria.left_behind, maria.left_ahead, maria.we_left) == (4, 2, 1, 1)
    assert (maria.games, maria.average, player_record().opponents) == (0, None, (maria,))
