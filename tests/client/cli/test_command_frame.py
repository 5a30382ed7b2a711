"""What every command does alike."""

import os
import subprocess
from importlib.metadata import version

import pytest

from stavrolexo.client.cli.commands import score
from stavrolexo.client.cli.main import COMMANDS
from stavrolexo.client.storage.settings import Settings, save_settings
from tests.commands import STAVROLEXO, run

WATER = ["score", "15/" * 14 + "15 ΝΕΡΟ/ 0/0 0", "8G", "ΝΕΡΟ"]
CALLS = [(), *((name,) for name in COMMANDS)]


@pytest.mark.parametrize("language", ["en", "el"])
@pytest.mark.parametrize("call", CALLS, ids=" ".join)
def test_every_command_has_help(call, language):
    save_settings(Settings(language=language))
    outcome = run(*call, "--help")
    assert (outcome.code, outcome.err) == (0, "")
    assert " ".join(["stavrolexo", *call]) in outcome.out
    assert all(option in outcome.out for option in ("--version", "--tiles", "--words"))


@pytest.mark.parametrize("call", CALLS, ids=" ".join)
def test_every_command_has_a_version(call):
    outcome = run(*call, "--version")
    assert (outcome.code, outcome.out) == (0, f"stavrolexo {version('stavrolexo')}\n")


@pytest.mark.parametrize("call", [*CALLS, ("no\nsuch",)], ids=" ".join)
def test_a_wrong_call_is_one_line_and_exit_code_2(call):
    outcome = run(*call, "--no-such-option")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert outcome.err.startswith("stavrolexo: ")


def test_the_main_help_lists_every_command():
    listed = {line.split()[0] for line in run("--help").out.splitlines() if line.strip()}
    assert set(COMMANDS) <= listed


def test_an_option_may_come_before_the_command():
    assert "no letter" in run("--tiles", "en", *WATER).err


@pytest.mark.parametrize(
    ("error", "code", "lines"), [(KeyboardInterrupt(), 130, 0), (OSError(28, "Disk full"), 2, 1)]
)
def test_an_interruption_or_a_system_error_leaves_no_traceback(monkeypatch, error, code, lines):
    def fail(*_):
        raise error

    monkeypatch.setattr(score, "run", fail)
    outcome = run(*WATER)
    assert (outcome.code, outcome.err.count("\n")) == (code, lines)


def test_greek_is_printed_whatever_the_terminals_encoding():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*STAVROLEXO, *WATER], capture_output=True, env=environment, check=True)
    assert "ΝΕΡΟ" in done.stdout.decode()
