"""Programs written against an earlier release. Each runs in its own process, as it would."""

import subprocess
import sys
from pathlib import Path

from tests.needs import ROOT

SURFACE = Path(__file__).with_name("surface.py")
FIXTURES = ROOT / "tests" / "fixtures"


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_every_module_and_name_imports_and_takes_the_calls_that_it_took():
    """When this fails, add what moved to core/compat/table.py."""
    assert python(SURFACE, "check", FIXTURES / "release-1" / "names.txt") == []


def test_the_api_has_all_that_the_second_release_declared():
    assert python(SURFACE, "check", FIXTURES / "release-2" / "names.txt") == []


def test_that_check_notices_a_lost_name_and_a_changed_call(tmp_path):
    lines = [
        "core.nowhere",
        "core.game nothing",
        "core.game new_game first tile_set",
        "core.game play game",
    ]
    (tmp_path / "names.txt").write_text("\n".join(lines))
    found = python(SURFACE, "check", tmp_path / "names.txt")
    assert [line.split(":")[0] for line in found] == ["missing", "missing", "changed", "changed"]


def test_old_keywords_attributes_patches_and_pickles_reach_todays_code():
    program = """
import dataclasses, pickle
from stavrolexo.client.computer.worker import work
from stavrolexo.client.computer_worker import work as old_work
assert all(pickle.loads(pickle.dumps(each)) is each for each in (work, old_work))
from unittest import mock
from stavrolexo.protocol.net.route import Route, read_route
from stavrolexo.protocol.net.trouble import *
from stavrolexo.protocol.net import channel, trouble
from stavrolexo.protocol.net.link import channel as today
route = dataclasses.replace(read_route({}, table=b"one"), table=b"two")
print(route.table, route.series_id, route == Route(table=b"two"), Link is trouble.LinkTrouble)
with mock.patch("stavrolexo.protocol.net.channel.SILENCE_MS", 5):
    print(today.SILENCE_MS)
print(today.SILENCE_MS, channel.SILENCE_MS, channel.Channel is today.Channel)
import pytest
from stavrolexo.protocol.net import discovery
with pytest.MonkeyPatch.context() as patch:
    patch.setattr(discovery, "GAMES_MAX", 1)
    print(discovery.open_games.GAMES_MAX)
print(discovery.open_games.GAMES_MAX)
print(pickle.loads(b"cstavrolexo.protocol.line\\nLine\\n.").__name__)
"""
    assert python("-c", program) == [
        "b'two' b'two' True True",
        "5",
        "10000 10000 True",
        "1",
        "32",
        "Transport",
    ]


def test_our_own_code_never_loads_the_table():
    program = """
import importlib, pkgutil, sys
for top in ("client", "core", "protocol"):
    package = importlib.import_module(f"stavrolexo.{top}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if ".compat." not in module.name:
            importlib.import_module(module.name)
print([name for name in sys.modules if ".compat." in name])
"""
    assert python("-c", program) == ["[]"]
