"""Wine 10 and the Windows build tools, in a Debian 13 folder of their own. It takes root.

Older Wines cannot load `cryptography`. Everything runs in private mount, network and process
namespaces, so nothing reaches the machine's own network or outlives the command.
"""

import os
import shlex
import shutil
import sys
from pathlib import Path

from tools import ROOT, WORK, BuildError, run, say

SYSTEM = WORK / "debian-13"

_PACKAGES = (
    "wine,wine64,libfreetype6,libxext6,libxrender1,libxcursor1,libxi6,libxrandr2,libxfixes3,"
    "fonts-liberation,locales,iproute2,nsis,gcc-mingw-w64-x86-64-win32"
)
_FINISHED = SYSTEM / "finished"
_VARIABLES = {
    "PATH": "/usr/sbin:/usr/bin",
    "HOME": "/root",
    "LC_ALL": "en_US.UTF-8",
    "WINEDEBUG": "-all",
    # Wine's own C runtime lacks functions that numpy needs, so the one beside Python is used.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=;ucrtbase=n,b",
}


def set_up_wine() -> None:
    if sys.platform == "win32" or os.geteuid() != 0:
        raise BuildError("Wine runs in a Debian folder of its own, which takes root. Use sudo.")
    if _FINISHED.is_file() and _FINISHED.read_text("utf-8") == _PACKAGES:
        return
    if not shutil.which("debootstrap"):
        say("Installing debootstrap")
        run("apt-get", "update", "-q")
        run("apt-get", "install", "-y", "-q", "--no-install-recommends", "debootstrap")
    say("Setting up Wine, which takes a few minutes the first time")
    shutil.rmtree(SYSTEM, ignore_errors=True)
    options = ("--variant=minbase", f"--include={_PACKAGES}", "trixie", SYSTEM)
    run("unshare", "--mount", "debootstrap", *options)
    for language in ("el_GR", "en_US"):
        run("chroot", SYSTEM, "localedef", "-i", language, "-f", "UTF-8", f"{language}.UTF-8")
    (SYSTEM / "etc" / "hosts").write_text("127.0.0.1 localhost\n::1 localhost\n", "utf-8")
    _FINISHED.write_text(_PACKAGES, "utf-8")


def isolated(*command: str | Path) -> list[str]:
    """`command` in new namespaces, in which the Debian folder has the checkout and the builds."""
    shared = [each for each in (WORK, ROOT, ROOT.parent / "shared") if each.is_dir()]
    steps: list[tuple[str | Path, ...]] = [
        ("mount", "-t", "proc", "proc", SYSTEM / "proc"),
        *(("mount", "--rbind", f"/{name}", SYSTEM / name) for name in ("dev", "sys")),
        *(("mkdir", "-p", f"{SYSTEM}{folder}") for folder in shared),
        *(("mount", "--bind", folder, f"{SYSTEM}{folder}") for folder in shared),
        # A display's number is free in our network, but its socket file may be another's.
        ("mkdir", "-p", "/tmp/.X11-unix"),
        ("mount", "-t", "tmpfs", "tmpfs", "/tmp/.X11-unix"),
        ("chroot", SYSTEM, "ip", "link", "set", "lo", "up"),
        command,
    ]
    script = " && ".join(shlex.join(map(str, step)) for step in steps)
    spaces = ("--mount", "--net", "--pid", "--fork", "--kill-child", "--mount-proc")
    return ["unshare", *spaces, "sh", "-c", f"{script}; exit $?"]


def in_debian(*command: str | Path, folder: Path = ROOT, **variables: str) -> list[str]:
    """`command` inside the Debian folder. It is for use within `isolated`."""
    settings = (f"{name}={value}" for name, value in (_VARIABLES | variables).items())
    return ["chroot", str(SYSTEM), "env", "-i", "-C", str(folder), *settings, *map(str, command)]
