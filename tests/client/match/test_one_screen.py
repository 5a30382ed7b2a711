"""Two people at one screen: the cover, the clock and the file."""

import shutil
from contextlib import closing

import pytest

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.local_file import load_local
from stavrolexo.client.games.one_screen import Players, distinct_names, usual_players
from stavrolexo.client.games.player_record import player_record
from stavrolexo.client.games.seats import BadSeat
from stavrolexo.client.match import practice_clock
from stavrolexo.client.match.practice import resume_local, start_at_one_screen
from stavrolexo.client.match.snapshot import Phase
from stavrolexo.client.online.resuming import resume_game
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.clock import now_ms
from stavrolexo.core.faces import Face
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat, TurnKind
from stavrolexo.core.rules.view import Pass
from tests.client.matches import eventually, take_turn
from tests.client.one_screen_games import NAMES, RACKS, stacked_game
from tests.protocol.session_pair import TOY_WORDS, toy_tiles

PLAYERS = Players(NAMES, ("grandma", "boy"), 60)


@pytest.fixture
def match():
    with closing(resume_local(stacked_game())) as match:
        yield match


@pytest.fixture
def let_pass(monkeypatch):
    """Moves a match's clock on, with the machine awake or asleep, and lets the match notice."""
    skipped = []
    monkeypatch.setattr(practice_clock, "now_ms", lambda: now_ms() + sum(skipped))

    def let_pass(match, seconds, is_asleep=False):
        monkeypatch.setattr(practice_clock, "GAP_MAX_MS", 100_000 if is_asleep else 10**9)
        skipped.append(seconds * 1000)
        return caught_up(match)

    return let_pass


def caught_up(match):
    """The snapshot, once the match has obeyed every order so far and looked at the time."""
    for _ in range(2):
        done = []
        match._order(done.append)
        eventually(done.__len__)
    return match.snapshot


def uncovered(match):
    match.uncover()
    return caught_up(match)


def seconds_left(snapshot):
    return snapshot.clock.left_at(practice_clock.now_ms()) / 1000


def about(seconds):
    return pytest.approx(seconds, abs=15)


def new_match(players=PLAYERS):
    return closing(start_at_one_screen(toy_tiles(14), TOY_WORDS, players))


def finish(match):
    while uncovered(match).phase is not Phase.OVER:
        take_turn(match)
    return match.snapshot


def test_a_rack_is_published_only_on_its_own_turn_and_once_asked_for(match):
    seen = [match.snapshot]
    match.on_change = lambda: seen.append(match.snapshot)
    for _ in Seat:
        uncovered(match)
        take_turn(match, Pass("E" if match.snapshot.game.on_turn is Seat.HOST else ""))
    racks = list(dict.fromkeys((len(each.game.turns), each.rack) for each in seen))
    assert racks == [(0, ""), (0, RACKS[0]), (1, ""), (1, RACKS[1]), (2, "")]
    assert all(each.report is None and each.is_covered == (not each.rack) for each in seen)


def test_nothing_is_played_while_covered_and_there_is_no_help(match):
    match.act(Pass(""))
    assert not caught_up(match).game.turns
    uncovered(match)
    take_turn(match, Pass(""))
    match.take_back()
    assert (len(caught_up(match).game.turns), match.computer) == (1, None)


def test_the_clock_waits_while_covered_and_each_turn_has_two_minutes(match, let_pass):
    assert seconds_left(let_pass(match, 600)) == 120
    uncovered(match)
    assert seconds_left(let_pass(match, 70)) == about(50)
    take_turn(match, Pass(""))
    assert seconds_left(let_pass(match, 600)) == 120


def test_walking_away_loses_one_turn_and_leaves_the_next_rack_covered(match, let_pass):
    uncovered(match)
    let_pass(match, 121)
    snapshot = let_pass(match, 3600)
    assert [turn.kind for turn in snapshot.game.turns] == [TurnKind.TIMEOUT]
    assert (snapshot.is_covered, snapshot.rack, seconds_left(snapshot)) == (True, "", 120)


def test_a_request_to_uncover_that_crosses_a_time_out_shows_nothing(match, let_pass):
    before = uncovered(match)
    after = let_pass(match, 121)
    match.snapshot = before
    match.uncover()
    assert caught_up(match) == after


@pytest.mark.parametrize("seconds", [120, None])
def test_a_machine_wakes_with_the_rack_covered_and_no_turn_lost(let_pass, seconds):
    with closing(resume_local(stacked_game(seconds=seconds))) as match:
        uncovered(match)
        woken = let_pass(match, 3600, is_asleep=True)
        assert (woken.is_covered, woken.game.turns) == (True, ())
        assert uncovered(match).rack == RACKS[0]
        assert seconds is None or seconds_left(match.snapshot) == about(120)


def test_a_pause_covers_and_neither_it_nor_leaving_gives_time_back(match, let_pass):
    uncovered(match)
    let_pass(match, 70)
    match.ask_pause()
    match.end_pause()
    caught_up(match)
    paused = let_pass(match, 600)
    assert (paused.is_covered, seconds_left(paused)) == (True, about(50))
    uncovered(match)
    let_pass(match, 30)
    match.close()
    with closing(resume_game(None)) as again:
        assert (again.snapshot.is_covered, seconds_left(again.snapshot)) == (True, about(20))


def test_what_a_killed_program_leaves_carries_on_covered(match, home, tmp_path, monkeypatch):
    for _ in range(3):
        uncovered(match)
        take_turn(match, Pass(match.snapshot.rack[:2]))
    match.ask_words(("ZZ",))
    before = uncovered(match)
    shutil.copytree(home / "games", tmp_path / "left" / "games")
    shutil.copytree(home / "words", tmp_path / "left" / "words")
    match.close()
    monkeypatch.setenv("STAVROLEXO_HOME", str(tmp_path / "left"))
    with closing(resume_game(None)) as again:
        assert (again.snapshot.rack, again.snapshot.game) == ("", before.game)
        assert (uncovered(again).rack, again.snapshot.allowed_words) == (before.rack, {"ZZ"})


def test_racks_are_reviewed_and_exported_only_after_the_end(match):
    for letters in ("CA", "H"):
        uncovered(match)
        take_turn(match, Pass(letters))
    game = open_game(match.snapshot.record)
    assert not game.may_analyse
    assert {text for each in game.transcript.events for text in (each.rack, each.letters)} == {""}
    assert {rack for each in game.transcript.positions for rack in each.racks} == {""}
    match.resign_for(Seat.GUEST)
    assert caught_up(match).report.winner is Seat.HOST
    game = open_game(match.snapshot.record)
    told = [(each.rack, each.letters) for each in game.transcript.events]
    assert told == [("ACDERST", "AC"), ("HILMOPU", "H")]
    assert (game.may_analyse, game.own_player) == (True, None)


def test_a_rematch_has_the_same_players_and_the_other_starts():
    with new_match() as match:
        starters, winners = [], []
        for number in (1, 2, 3):
            snapshot = caught_up(match)
            assert (snapshot.names, snapshot.faces, snapshot.terms.turn_seconds) == PLAYERS
            assert (snapshot.game_number, snapshot.is_covered) == (number, True)
            starters.append(snapshot.game.on_turn)
            winners.append(finish(match).report.winner)
            match.ask_rematch()
        assert starters == [starters[0], starters[0].other, starters[0]]
        assert caught_up(match).series == (winners.count(Seat.HOST), winners.count(Seat.GUEST))


def test_a_finished_game_is_listed_under_both_names_counts_in_no_figure_and_is_deleted():
    blank = player_record()
    with new_match() as match:
        last = finish(match)
        with pytest.raises(Problem) as caught:
            library.delete(last.record)
        assert caught.value.reason is BadSeat.IN_USE
    assert load_local(last.record).report.result == last.report.result
    for _ in ("as play wrote the index", "as the file gives it"):
        [entry] = game_index.newest_games()
        assert (entry.opponent, entry.outcome) == ("Μαρία – Νίκος", game_index.Outcome.FINISHED)
        assert (player_record(), library.latest_unfinished()) == (blank, None)
        game_index.query("DELETE FROM games")
        list(library.refresh())
    library.delete(last.record)
    assert (last.record.exists(), game_index.newest_games()) == (False, [])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (("", " \u202e "), ("Player 1", "Player 2")),
        (("Νίκος", "ΝΙΚΟΣ"), ("Νίκος 1", "ΝΙΚΟΣ 2")),
        (("W" * 30, "W" * 40), ("W" * 14 + " 1", "W" * 14 + " 2")),
        ((" {name}\n", "%s"), ("{name}", "%s")),
    ],
)
def test_the_two_names_can_always_be_told_apart(typed, names):
    assert distinct_names(typed, Texts("en")) == names


def test_the_usual_players_are_the_last_ones_or_else_the_owner_and_a_guest():
    settings = Settings(name="Ελένη", face="woman")
    first = usual_players(settings)
    assert (first.names, first.faces[0], first.turn_seconds) == (("Ελένη", ""), "woman", 120)
    with new_match():
        assert usual_players(settings) == PLAYERS
    with new_match(Players(("Ann", "Παίκτης 2"), ("dragon", ""), 0)):
        last = usual_players(settings)
    assert (last.names, last.turn_seconds) == (("Ann", ""), 0)
    assert len({Face(face) for face in last.faces}) == 2
