import os
from concurrent.futures import Future
from dataclasses import replace
from threading import Event

import pytest

from stavrolexo.client.computer import kept
from stavrolexo.client.computer.coach import Coach
from stavrolexo.client.computer.computer import Computer, ComputerTrouble
from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.analysis.turns import Depth, Question
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.game import Seat, Turn, TurnKind
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass, Play, View
from stavrolexo.core.words.lexicon import Lexicon
from tests.client.computer.test_computer import PATIENCE_SECONDS, trouble
from tests.core.boards import position

TILES = bundled_tile_set("en-classic")
WORDS = Lexicon.from_words({"CAT", "AT", "TAN", "RAT"}, "test")
VIEW = View(TILES, Board(), "ACTNRE?")
QUESTION = Question(0, 0, VIEW, Pass("C"))
CAT = JudgedMove(Play(position("c a* t")[1]), 8, "AENR", 20.5, 0.6, line=(Pass(),))
ANSWER = Judgement(
    (CAT,), JudgedMove(Pass("C"), 0, "ATNRE?", 5.25, 0.5, 1.5, 0.01), None, trials=99
)


class CountingComputer:
    def __init__(self, tile_set=TILES, lexicon=WORDS, answer=ANSWER):
        self.tile_set, self.lexicon, self.answer, self.asked = tile_set, lexicon, answer, 0

    def judge(self, *_, **__):
        self.asked += 1
        answer = Future()
        answer.set_result(self.answer)
        return answer


def is_kept(question=QUESTION, count=8, seconds=1, **computer):
    return Coach(CountingComputer(**computer), count, seconds).kept(question) is not None


@pytest.fixture
def file(home):
    Coach(CountingComputer()).refined(QUESTION)
    [path] = (home / "cache" / "analyses").iterdir()
    return path


def test_an_answer_is_worked_out_once_and_comes_back_whole():
    computer = CountingComputer()
    first, again = (Coach(computer).refined(QUESTION) for _ in range(2))
    assert (computer.asked, repr(again), again.cost) == (1, repr(first), 15.25)


def test_an_answer_serves_only_what_it_was_worked_out_for(file, monkeypatch):
    def seeing(**changes):
        return replace(QUESTION, view=replace(VIEW, **changes))

    assert is_kept(seconds=0.5) and is_kept(seeing(rack="?ERNTCA"))
    assert not is_kept(seconds=2) and not is_kept(count=9)
    assert not is_kept(replace(QUESTION, played=Pass("T")))
    assert not is_kept(seeing(own_score=1)) and not is_kept(seeing(idle_turns=5))
    assert not is_kept(seeing(last_turn=Turn(Seat.HOST, TurnKind.PASS, replaced=1)))
    assert not is_kept(lexicon=Lexicon.from_words({"CAT"}, "test"))
    assert not is_kept(tile_set=bundled_tile_set("en-blanks"))
    with monkeypatch.context() as patch:
        patch.setattr(kept, "do_not_play", lambda language: {"CAT"})
        assert not is_kept()
    monkeypatch.setattr(kept, "_engine_name", lambda: "another engine")
    assert not is_kept()


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("}", ""),
        ('"format": 1', '"format": 2'),
        ('"best": [', '"best": [], "other": ['),
        ("[111, ", "[999, "),
        ("[111, ", "[0, "),
        ("20.5", '"much"'),
        ("20.5", "NaN"),
    ],
)
def test_a_damaged_answer_is_worked_out_again(file, good, bad):
    assert good in file.read_text()
    file.write_text(file.read_text().replace(good, bad))
    assert not is_kept()
    assert Coach(CountingComputer()).refined(QUESTION).cost == 15.25
    assert is_kept()


def test_a_cache_that_cannot_be_written_costs_only_time(home):
    home.mkdir()
    (home / "cache").write_text("in the way")
    assert Coach(CountingComputer()).refined(QUESTION).cost == 15.25


def test_an_answer_that_got_nowhere_is_not_kept():
    turn = Coach(CountingComputer(answer=replace(ANSWER, trials=0))).refined(QUESTION)
    assert turn.depth is Depth.STATIC and not is_kept()


def test_the_answers_unused_for_longest_make_room(file, monkeypatch):
    monkeypatch.setattr(kept, "FILES_MAX", 2)
    unused, newest = (replace(QUESTION, played=Pass(letter)) for letter in "AT")
    Coach(CountingComputer()).refined(unused)
    for path in file.parent.iterdir():
        os.utime(path, (1, 1) if path == file else (2, 2))
    assert is_kept()
    Coach(CountingComputer()).refined(newest)
    assert is_kept() and is_kept(newest) and not is_kept(unused)


def test_a_long_judgement_gives_way_to_a_stop_and_to_a_move():
    with Computer(TILES, WORDS, lazy=True) as computer:
        assert computer.worker_id is None
        assert Coach(computer, seconds=0.05).refined(QUESTION).depth is Depth.SIMULATED
        stop = Event()
        endless = computer.judge(VIEW, 8, None, 3600, stop.is_set)
        stop.set()
        assert trouble(endless) is ComputerTrouble.STOPPED
        endless, move = (
            computer.judge(VIEW, 8, None, 3600),
            computer.choose(VIEW, Level.GREEDY, 1, 0),
        )
        assert trouble(endless) is ComputerTrouble.STOPPED
        assert isinstance(move.result(PATIENCE_SECONDS), Play)
        assert computer.judge(VIEW, 8, None, 0.05).result(PATIENCE_SECONDS).trials
