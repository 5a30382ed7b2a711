import socket

import pytest

from stavrolexo.client.games import saved
from stavrolexo.client.games.records import read_report
from stavrolexo.client.match import computer_transport
from stavrolexo.client.match.practice import PRACTICE_ROUNDS, resume_practice, start_practice
from stavrolexo.client.match.starting import open_saved
from stavrolexo.core.clock import now_ms
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log.report import Status
from tests.client.matches import eventually, our_turn, take_turn
from tests.protocol.session_pair import TOY_TILES, TOY_WORDS


@pytest.fixture
def games(monkeypatch):
    monkeypatch.setattr(computer_transport, "PACE_MS", 0)
    for name in ("connect", "bind", "sendto"):
        monkeypatch.setattr(socket.socket, name, lambda *_: pytest.fail("it used the network"))
    started = [start_practice(TOY_TILES, TOY_WORDS, Level.GREEDY, 120, "Μαρία", "Υπολογιστής")]
    yield started
    for match in started:
        match.close()


def test_practice_is_a_whole_verified_game_and_then_a_rematch(games):
    (match,) = games
    while our_turn(match):
        take_turn(match)
    report = read_report(match.snapshot.record)
    assert (report.status, report.terms.rounds) == (Status.VERIFIED, PRACTICE_ROUNDS)
    assert report.game.scores[Seat.GUEST] > 0
    match.ask_rematch()
    eventually(lambda: match.snapshot.game_number == 2)
    assert our_turn(match)


def test_quitting_stops_the_clock_and_the_game_resumes(games, monkeypatch):
    our_turn(games[0])
    games[0].close()
    before, a_day_later = games[0].snapshot, saved.wall_ms() + 86_400_000
    monkeypatch.setattr(saved, "wall_ms", lambda: a_day_later)
    games.append(match := resume_practice(open_saved(None)))
    assert (match.snapshot.rack, match.snapshot.game) == (before.rack, before.game)
    assert match.snapshot.clock.left_at(now_ms()) > 60_000
    while our_turn(match):
        take_turn(match)
    assert match.snapshot.report.status is Status.VERIFIED


def test_the_line_rests_after_a_resignation_on_the_computers_turn(games, monkeypatch):
    (match,) = games
    our_turn(match)
    monkeypatch.setattr(computer_transport, "PACE_MS", 300)
    take_turn(match)
    eventually(lambda: match.transport._thought)
    match.resign()
    eventually(lambda: match.snapshot.is_settled)
    waits = []
    monkeypatch.setattr(match.transport._woken, "wait", lambda seconds: waits.append(seconds))
    eventually(lambda: waits and now_ms() > match.transport._move_at_ms)
    assert waits[-1] > 0.3


def test_the_computer_grants_a_pause_and_a_word(games):
    (match,) = games
    our_turn(match)
    match.ask_pause()
    match.ask_words(("CC",))
    eventually(lambda: match.snapshot.is_paused and match.snapshot.allowed_words == {"CC"})
    assert not match.snapshot.clock.is_running
