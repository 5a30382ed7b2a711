"""An error that nothing expects is logged, and the player is told where."""

import subprocess
import sys

import pytest

from stavrolexo.client.storage import log_file
from stavrolexo.client.storage.log_file import Mishap, log_path, start_logging, unexpected
from stavrolexo.client.text.texts import Texts

PROGRAM = """
import sys, threading
from concurrent.futures import Future
from stavrolexo.client.cli import main
from stavrolexo.client.cli.commands import check

def stumble(*_):
    raise KeyError(sys.argv[1])

def in_a_thread(*_):
    thread = threading.Thread(target=stumble)
    thread.start()
    thread.join()
    return 0

def in_a_callback(*_):
    future = Future()
    future.add_done_callback(stumble)
    future.set_result(sys.argv[1])
    return 0

check.run = globals()[sys.argv[2]]
sys.exit(main.main(["check", "cat"]))
"""


@pytest.mark.parametrize(
    ("where", "code"), [("stumble", 1), ("in_a_thread", 0), ("in_a_callback", 0)]
)
def test_the_terminal_gets_one_line_and_the_log_gets_the_stack_but_no_values(where, code):
    command = [sys.executable, "-c", PROGRAM, "my-secret", where]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, str(log_path()) in line) == (code, True)
    logged = log_path().read_text(encoding="utf-8")
    assert ("KeyError" in logged, "in stumble" in logged, "my-secret" in logged) == (
        True,
        True,
        False,
    )


@pytest.fixture
def logging_on():
    before = start_logging(lambda _: None)
    yield
    start_logging(before)


def test_the_log_stays_small(home, logging_on, monkeypatch):
    monkeypatch.setattr(log_file, "FILE_BYTES_MAX", 1000)
    for _ in range(100):
        unexpected(ValueError())
    sizes = [each.stat().st_size for each in home.iterdir()]
    assert len(sizes) == 2 and 0 < min(sizes) <= max(sizes) <= 1000


def test_a_log_that_cannot_be_written_still_leaves_the_player_told(home, logging_on):
    home.write_text("a file where the folder should be")
    problem = unexpected(ValueError())
    assert problem.reason is Mishap.UNEXPECTED
    assert "ValueError" in Texts("el").explain(problem)
