"""The downloads keep up with the code. Building them is slow, and has commands of its own."""

import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.needs import ROOT

PACKAGING = ROOT / "assets" / "packaging"


@pytest.mark.parametrize("system", ["linux", "macos", "windows"])
def test_every_dependency_is_pinned_with_a_hash_at_a_version_that_is_allowed(system):
    lines = (PACKAGING / "pins" / f"{system}.wheels.txt").read_text("utf-8").splitlines()
    pins = dict(re.fullmatch(r"(\w+)==(\S+) --hash=sha256:\w{64}", x).groups() for x in lines)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert needed.marker or pins[needed.name.replace("-", "_")] in needed.specifier


def test_the_mac_bundle_declares_every_service_that_the_game_looks_for():
    def services(*files):
        return {
            x for file in files for x in re.findall(r'"(_[\w-]+\._tcp)', file.read_text("utf-8"))
        }

    used = services(*(ROOT / "protocol").rglob("*.py"))
    assert used
    assert services(PACKAGING / "macos.py") == used


def test_a_target_that_does_not_exist_is_a_wrong_call(tmp_path):
    command = [sys.executable, PACKAGING / "build.py", "amiga", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "windows" in done.stderr
