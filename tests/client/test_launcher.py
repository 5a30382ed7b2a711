import configparser
import plistlib
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from stavrolexo.client.launcher import NoLauncher, add_launcher, launcher_path, remove_launcher
from stavrolexo.core.problems import Problem
from tests.needs import need

ICON = b"\x89PNG picture"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    folder = tmp_path / "Νίκος Π"
    monkeypatch.setattr(Path, "home", lambda: folder)
    for name in ("XDG_DATA_HOME", "APPDATA"):
        monkeypatch.delenv(name, raising=False)
    return folder


def test_the_desktop_entry_quotes_an_awkward_path(user, monkeypatch):
    monkeypatch.setattr(sys, "executable", '/ά b/$x"100%/python')
    add_launcher(ICON, "linux")
    path = user / ".local" / "share" / "applications" / "stavrolexo.desktop"
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(path.read_text(encoding="utf-8"))
    entry = parser["Desktop Entry"]
    assert entry["Exec"] == r'"/ά b/\\$x\\"100%%/python" -P -m stavrolexo.client'
    assert Path(entry["Icon"]).read_bytes() == ICON
    assert entry["Comment[el]"] != entry["Comment"]
    remove_launcher("linux")
    assert not path.exists()


def test_the_mac_bundle_starts_the_game(user):
    need(shutil.which("sh"), "there is no shell")
    add_launcher(ICON, "darwin")
    contents = user / "Applications" / "Stavrolexo.app" / "Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    script = contents / "MacOS" / info["CFBundleExecutable"]
    assert subprocess.check_output([script, "--version"], text=True).startswith("stavrolexo ")
    icon = (contents / "Resources" / info["CFBundleIconFile"]).read_bytes()
    assert struct.unpack(">4sI4sI", icon[:16]) == (b"icns", len(icon), b"ic08", len(icon) - 8)
    remove_launcher("darwin")
    assert not contents.parent.exists()


def test_windows_gets_its_paths_outside_the_command(user, monkeypatch):
    calls = []
    monkeypatch.setattr(subprocess, "run", lambda command, env, **_: calls.append((command, env)))
    add_launcher(ICON, "win32")
    ((command, env),) = calls
    assert " ".join(command).isascii()
    assert Path(env["LINK_FOLDER"], env["LINK_NAME"]) == launcher_path("win32")
    icon = Path(env["LINK_ICON"]).read_bytes()
    size, offset = struct.unpack_from("<2I", icon, 14)
    assert icon[offset : offset + size] == ICON


def test_a_failed_shortcut_leaves_nothing_in_the_start_menu(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Problem) as caught:
        add_launcher(ICON, "win32")
    assert caught.value.reason is NoLauncher.SHORTCUT
    assert not launcher_path("win32").exists()
