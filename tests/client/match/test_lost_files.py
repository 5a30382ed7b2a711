"""Crashes, deleted records and moved folders lose no game."""

import json
import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.game_index import Need
from stavrolexo.client.games.records import read_report
from stavrolexo.client.games.saved import BadRecordPath
from stavrolexo.client.match.practice import start_practice
from stavrolexo.client.online.resuming import resume_game
from stavrolexo.core.files import replace_file
from stavrolexo.core.levels import Level
from stavrolexo.protocol.log.report import Status
from tests.client.matches import eventually, our_turn, take_turn, with_quick_computer
from tests.protocol.session_pair import TOY_WORDS, toy_tiles

TAILS = {"zeros": bytes(200), "many zeros": bytes(200_000), "junk": Random(1).randbytes(777)}


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    with_quick_computer(monkeypatch)


def begin():
    match = start_practice(toy_tiles(10), TOY_WORDS, Level.CLUB, None, "Άννα", "Bot")
    play_a_turn(match)
    return match


def play_a_turn(match):
    our_turn(match)
    take_turn(match)
    our_turn(match)


def half_played(takes_back=False):
    with closing(begin()) as match:
        if takes_back:
            match.take_back()
            eventually(lambda: match.snapshot.is_assisted)
    list(library.refresh())
    return match.snapshot


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def finish(match):
    with closing(match):
        while our_turn(match):
            take_turn(match)
    return read_report(match.snapshot.record).status


@pytest.mark.parametrize("tail", TAILS)
def test_a_torn_tail_is_listed_reviewed_and_carried_on(tail):
    before = half_played()
    with before.record.open("ab") as file:
        file.write(TAILS[tail])
    assert library.latest_unfinished() == before.record
    assert [(entry.status, entry.need) for entry in library.unfinished()] == [
        (Status.UNFINISHED, Need.MOVES)
    ]
    assert len(open_game(before.record).transcript.events) == len(before.game.turns)
    match = resume_game(None)
    assert (match.snapshot.game, match.snapshot.rack) == (before.game, before.rack)
    assert finish(match) is Status.VERIFIED


def test_a_torn_tail_after_the_end_costs_the_player_nothing_but_does_not_verify():
    finish(match := begin())
    with match.snapshot.record.open("ab") as file:
        file.write(TAILS["zeros"])
    list(library.refresh())
    assert [entry.status for entry in game_index.newest_games()] == [Status.VERIFIED]
    assert read_report(match.snapshot.record).status is Status.DAMAGED


@pytest.mark.parametrize("takes_back", [False, True])
@pytest.mark.parametrize("carry", [os.rename, shutil.copytree])
def test_a_moved_or_copied_folder_stands_alone(home, tmp_path, monkeypatch, carry, takes_back):
    before, new = half_played(takes_back), tmp_path / "Ο φάκελός μου"
    carry(home, new)
    original = contents(home)
    monkeypatch.setenv("STAVROLEXO_HOME", str(new))
    with closing(resume_game(None)) as match:
        assert match.snapshot.game == before.game
        play_a_turn(match)
    assert match.snapshot.record == new / "games" / before.record.name
    assert [entry.record for entry in game_index.newest_games()] == [match.snapshot.record]
    library.delete(match.snapshot.record)
    assert contents(home) == original


@pytest.mark.parametrize("written", ["{home}/games/{name}", "C:\\Users\\Άννα\\old\\games\\{name}"])
def test_a_seat_file_that_names_the_old_folder_means_this_one(home, tmp_path, monkeypatch, written):
    """The first release wrote such paths once a copied folder had been played from."""
    name, new = half_played().record.name, tmp_path / "copy"
    shutil.copytree(home, new, ignore=shutil.ignore_patterns("cache"))
    (seat,), original = (new / "seats").glob("*.json"), contents(home)
    record = written.format(home=home, name=name)
    seat.write_text(json.dumps(json.loads(seat.read_bytes()) | {"record": record}))
    monkeypatch.setenv("STAVROLEXO_HOME", str(new))
    assert library.latest_unfinished() == new / "games" / name
    assert finish(resume_game(None)) is Status.VERIFIED
    assert contents(home) == original


@pytest.mark.parametrize("takes_back", [False, True])
def test_naming_the_other_folders_record_carries_on_a_copy(home, tmp_path, monkeypatch, takes_back):
    record, new = half_played(takes_back).record, tmp_path / "copy"
    shutil.copytree(home, new, ignore=shutil.ignore_patterns("games"))
    original = contents(home)
    monkeypatch.setenv("STAVROLEXO_HOME", str(new))
    with closing(resume_game(record)) as match:
        play_a_turn(match)
    assert (match.snapshot.record.parent, contents(home)) == (new / "games", original)


def test_a_copy_that_loses_the_files_dates_keeps_the_order_of_its_games():
    older, newer = half_played().record, half_played(takes_back=True).record
    os.utime(newer, (2**32, 2**32))
    os.utime(older, (2**32 + 60, 2**32 + 60))
    assert library.latest_unfinished() == newer


def put_folder_in_the_bin(path):
    path.parent.rename(Path(tempfile.mkdtemp(dir=path.parents[2])) / "games")


@pytest.mark.parametrize(
    "lose",
    [os.unlink, lambda path: os.truncate(path, 100), put_folder_in_the_bin],
    ids=["deleted", "cut short", "folder deleted"],
)
def test_a_record_lost_in_play_is_written_again_whole(lose):
    with closing(begin()) as match:
        record = match.snapshot.record
        whole = record.read_bytes()
        lose(record)
    assert record.read_bytes() == whole
    match = resume_game(None)
    lose(record)
    assert finish(match) is Status.VERIFIED


@pytest.mark.parametrize("size", [10, 1_000_000])
def test_another_file_in_the_records_place_is_never_written_over(size):
    with closing(begin()) as match:
        record, diary = match.snapshot.record, b"d" * size
        replace_file(record, diary)
        take_turn(match)
        assert eventually(lambda: match.snapshot.problem).reason is BadRecordPath.CHANGED
    assert record.read_bytes() == diary
