"""The game's entry in the desktop's application menu, for this user alone."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from stavrolexo.client.icon_files import mac_icon, windows_icon
from stavrolexo.client.storage.home import home, unwritable, write_atomically
from stavrolexo.client.text.texts import FALLBACK_LANGUAGE, Texts, languages
from stavrolexo.core.problems import Problem, Reason

NAME = "Stavrolexo"
ICON_SIDE_PX = 256

# -P keeps the folder that the desktop starts us in off the import path.
_ARGUMENTS = ("-P", "-m", "stavrolexo.client")
# Shell.Application keeps Greek letters in paths, which WScript.Shell loses. The paths arrive in
# the environment, so that no quoting can go wrong.
_FILL_SHORTCUT = (
    "$ErrorActionPreference = 'Stop'; $shell = New-Object -ComObject Shell.Application; "
    "$link = $shell.NameSpace($env:LINK_FOLDER).ParseName($env:LINK_NAME).GetLink; "
    "$link.Path = $env:LINK_TARGET; $link.Arguments = $env:LINK_ARGUMENTS; "
    "$link.SetIconLocation($env:LINK_ICON, 0); $link.Save()"
)
_SHORTCUT_SECONDS_MAX = 60


class NoLauncher(Reason):
    SHORTCUT = "launcher.shortcut"


def is_download() -> bool:
    """Whether a download's installer or bundle already gives the game its entry."""
    prefix = Path(sys.prefix)
    return (prefix / f"{NAME}.exe").is_file() or (prefix / "MacOS" / NAME).is_file()


def launcher_path(platform: str = sys.platform) -> Path:
    if platform == "win32":
        roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
        return roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs" / f"{NAME}.lnk"
    if platform == "darwin":
        return Path.home() / "Applications" / f"{NAME}.app"
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return data / "applications" / "stavrolexo.desktop"


def add_launcher(icon_png: bytes, platform: str = sys.platform) -> None:
    """Make an entry that starts this installation. `icon_png` is ICON_SIDE_PX square."""
    writers: dict[str, Callable[[Path, bytes], None]] = {"win32": _shortcut, "darwin": _bundle}
    writers.get(platform, _desktop_entry)(launcher_path(platform), icon_png)


def remove_launcher(platform: str = sys.platform) -> None:
    path = launcher_path(platform)
    try:
        if platform == "darwin":
            _remove_bundle(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def _desktop_entry(path: Path, icon_png: bytes) -> None:
    icon = home() / "icon.png"
    write_atomically(icon, icon_png, private=False)
    fields = {
        "Type": "Application",
        "Name": NAME,
        "Comment": Texts(FALLBACK_LANGUAGE)("menu.motto"),
        **{f"Comment[{code}]": Texts(code)("menu.motto") for code in languages()},
        "Exec": " ".join([_quoted(sys.executable), *_ARGUMENTS]),
        "Icon": str(icon),
        "Terminal": "false",
        "Categories": "Game;BoardGame;",
        "StartupWMClass": "stavrolexo",
    }
    lines = ["[Desktop Entry]", *(f"{key}={_escaped(value)}" for key, value in fields.items()), ""]
    write_atomically(path, "\n".join(lines).encode(errors="surrogateescape"), private=False)


def _quoted(argument: str) -> str:
    """A desktop entry quotes in its own way, not a shell's."""
    return '"' + re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%") + '"'


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


def _shortcut(path: Path, icon_png: bytes) -> None:
    icon = home() / "icon.ico"
    write_atomically(icon, windows_icon({ICON_SIDE_PX: icon_png}), private=False)
    windowless = Path(sys.executable).with_name("pythonw.exe")
    details = {
        "LINK_FOLDER": str(path.parent),
        "LINK_NAME": path.name,
        "LINK_TARGET": str(windowless) if windowless.exists() else sys.executable,
        "LINK_ARGUMENTS": " ".join(_ARGUMENTS),
        "LINK_ICON": str(icon),
    }
    write_atomically(path, b"", private=False)  # The shell fills in a file, but makes none.
    try:
        subprocess.run(
            ["powershell", "-NoProfile", "-NonInteractive", "-Command", _FILL_SHORTCUT],
            env=os.environ | details,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_SHORTCUT_SECONDS_MAX,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.SubprocessError):
        remove_launcher("win32")
        raise Problem(NoLauncher.SHORTCUT) from None


def _bundle_files(bundle: Path) -> tuple[Path, Path, Path]:
    contents = bundle / "Contents"
    return contents / "Info.plist", contents / "MacOS" / NAME, contents / "Resources" / "icon.icns"


def _bundle(path: Path, icon_png: bytes) -> None:
    info, script, icon = _bundle_files(path)
    write_atomically(icon, mac_icon({ICON_SIDE_PX: icon_png}), private=False)
    command = shlex.join([sys.executable, *_ARGUMENTS])
    write_atomically(script, os.fsencode(f'#!/bin/sh\nexec {command} "$@"\n'))
    try:
        script.chmod(0o755)
    except OSError as error:
        raise unwritable(script, error) from None
    properties = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": "stavrolexo.game",
        "CFBundleExecutable": script.name,
        "CFBundleIconFile": icon.name,
        "CFBundlePackageType": "APPL",
        "NSHighResolutionCapable": True,
        # Without this, a bundle whose program is a script asks for Rosetta on Apple silicon.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    write_atomically(info, plistlib.dumps(properties), private=False)


def _remove_bundle(bundle: Path) -> None:
    """Remove only what we wrote, in case the player has put something of their own inside."""
    files = _bundle_files(bundle)
    for file in files:
        file.unlink(missing_ok=True)
    for folder in (*(file.parent for file in reversed(files)), bundle):
        with suppress(OSError):
            folder.rmdir()
