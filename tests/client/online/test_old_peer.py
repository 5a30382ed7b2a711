"""Whole games on loopback against the first release itself, taken from git's history."""

import io
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from stavrolexo.client.games.records import read_report
from tests.client.online.players import ON_LOOPBACK
from tests.history import FIRST_RELEASE, first_release_zip

LAUNCHER = Path(__file__).with_name("old_launcher.py")


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    if not (archive := first_release_zip()):
        pytest.skip(f"git's history, with the first release at {FIRST_RELEASE}, is absent")
    folder = tmp_path_factory.mktemp("first-release")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    (folder / "stavrolexo" / "__init__.py").touch()
    # Its folder comes before ours on the path, and it runs on the dependencies that we have.
    return [sys.executable, shutil.copy(LAUNCHER, folder)]


@pytest.mark.parametrize("old", ["host", "guest"])
def test_a_game_survives_each_side_restarting(players, first_release, old):
    players.programs[old] = first_release
    pace = ("--pace", "0.3")
    game = ("--tiles", players.tiles, "--words", players.short_words(), "--turn-seconds", "0")
    host = players.bot("host", "host", *ON_LOOPBACK, *game, *pace)
    guest = players.bot("guest", "join", host.wait_for("invite: "), *pace)
    host.wait_for("turn 1 ")
    host.kill()
    host = players.bot("host", "resume", *pace)
    guest.wait_for("turn 4 ")
    guest.kill()
    guest = players.bot("guest", "resume")
    assert players.assert_verified(host=host, guest=guest)["turns"] > 5
    assert any(read_report(players.record("host"), check_proofs=False).replaced)
