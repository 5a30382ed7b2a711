import os
import signal
import subprocess
import sys
import time
from concurrent.futures import wait

import pytest

from stavrolexo.client.computer.computer import Computer, ComputerTrouble
from stavrolexo.client.storage.log_file import log_path
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import Illegal
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass, View
from stavrolexo.core.words.lexicon import Lexicon

EN = bundled_tile_set("en")
WORDS = Lexicon.from_words({"CAT", "AT"}, "test")
VIEW = View(EN, Board(), "ACT")
PATIENCE_SECONDS = 300  # A first run compiles.

ORPHAN = """
import time
from stavrolexo.client.computer.computer import Computer
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.rules.tiles import bundled_tile_set
import sys
computer = Computer(bundled_tile_set("en"), Lexicon.from_words({"AT"}, "test"))
while computer.worker_id is None:
    time.sleep(0.01)
print("numba" in sys.modules, flush=True)
time.sleep(300)
"""


def spelled(future):
    return "".join(tile.letter for _, tile in future.result(PATIENCE_SECONDS).tiles)


def trouble(future):
    with pytest.raises(Problem) as caught:
        future.result(PATIENCE_SECONDS)
    return caught.value.reason


def test_it_answers_and_outlives_its_worker_and_bad_questions():
    with Computer(EN, WORDS) as computer:
        assert not computer.ready
        assert spelled(computer.choose(VIEW, Level.GREEDY, 1, 0)) == "CAT"
        assert computer.ready

        first_worker = computer.worker_id
        os.kill(first_worker, signal.SIGTERM)
        assert spelled(computer.choose(VIEW, Level.GREEDY, 1, 0)) == "CAT"
        assert computer.worker_id != first_worker

        assert trouble(computer.rank(VIEW, 1, Pass("Z"))) is Illegal.NOT_ON_RACK
        assert trouble(computer.rank(View(EN, Board(), "ΩΩ"), 1)) is ComputerTrouble.FAILED
        assert "KeyError" in log_path().read_text(encoding="utf-8")
        assert computer.rank(VIEW, 3, Pass("C")).result(PATIENCE_SECONDS).played.leave == "AT"

        # The master was not prepared, and has no time to be: a move still comes.
        expert = computer.choose(VIEW, Level.EXPERT, 0, 0).result(PATIENCE_SECONDS)
        assert computer.choose(VIEW, Level.MASTER, 0, 0).result(PATIENCE_SECONDS) == expert


def test_on_a_first_run_a_move_comes_before_the_engine_is_compiled(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "code"))
    with Computer(EN, WORDS, Level.MASTER) as computer:
        assert spelled(computer.choose(VIEW, Level.MASTER, 0, 0)) == "CAT"
        assert not list((tmp_path / "code").rglob("*find_moves*.nbc"))


def test_a_worker_that_keeps_dying_is_reported():
    with Computer(EN, WORDS) as computer:
        answer, killed = computer.choose(VIEW, Level.GREEDY, 1, 0), {None}
        while wait([answer], 0.005).not_done:
            if (worker := computer.worker_id) not in killed:
                killed.add(worker)
                os.kill(worker, signal.SIGTERM)
        assert trouble(answer) is ComputerTrouble.FAILED


def test_a_fault_in_starting_the_worker_is_reported(monkeypatch):
    monkeypatch.setattr("stavrolexo.client.computer.computer.work", lambda pipe: None)  # No pickle.
    with Computer(EN, WORDS) as computer:
        assert trouble(computer.rank(VIEW, 1)) is ComputerTrouble.FAILED


def test_closing_fails_open_questions_and_later_ones():
    with Computer(EN, WORDS) as computer:
        waiting = computer.choose(VIEW, Level.GREEDY, 1, 0)
    assert computer.worker_id is None
    assert trouble(waiting) is ComputerTrouble.CLOSED
    assert trouble(computer.rank(VIEW, 1)) is ComputerTrouble.CLOSED


def test_the_parent_never_loads_numba_and_the_worker_ends_with_it():
    with subprocess.Popen([sys.executable, "-c", ORPHAN], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"False"
        time.sleep(0.3)
        parent.kill()
        # The worker shares the pipe, which closes only when the last of them is gone.
        assert parent.communicate(timeout=30)[0] == b""
