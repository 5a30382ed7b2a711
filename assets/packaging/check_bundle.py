"""What can be checked of a macOS app without running it."""

import os
import plistlib
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from packages import LINUX, install_wheels
from tools import BuildError

_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_ARM64 = 0x0100000C
_RPATH, _SIGNATURE, _BUILD_VERSION = 0x8000001C, 0x1D, 0x32
_LOADS = (0xC, 0x20, 0x80000018, 0x8000001F, 0x80000023)  # Each way of naming a library.
_SYSTEM = ("/usr/lib/", "/System/Library/")


def check_bundle(bundle: Path, scratch: Path) -> int:
    """Return how many binaries there are, or raise a BuildError that lists every fault."""
    install_wheels("checks", LINUX, scratch / "checks")
    sys.path.append(str(scratch / "checks"))
    contents = bundle / "Contents"
    properties = plistlib.loads((contents / "Info.plist").read_bytes())
    binaries = [path for path in bundle.rglob("*") if _is_binary(path)]
    oldest = tuple(map(int, properties["LSMinimumSystemVersion"].split(".")))
    faults = [
        *_faults_in_properties(contents, properties),
        *(f"{path}: leads nowhere" for path in bundle.rglob("*") if not path.exists()),
        *(f"{path}: {fault}" for path in binaries for fault in _faults(path, contents, oldest)),
    ]
    if faults:
        raise BuildError("\n".join(faults))
    return len(binaries)


def _faults_in_properties(contents: Path, properties: dict[str, Any]) -> Iterator[str]:
    if not os.access(contents / "MacOS" / properties["CFBundleExecutable"], os.X_OK):
        yield "The bundle's program is missing, or cannot be run."
    if not (contents / "Resources" / properties["CFBundleIconFile"]).is_file():
        yield "The bundle's icon is missing."


def _is_binary(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in _MACH_O or path.suffix in (".so", ".dylib")


def _faults(path: Path, contents: Path, oldest_system: tuple[int, ...]) -> Iterator[str]:
    parts = import_module("macholib.MachO").MachO(str(path), allow_unknown_load_commands=True)
    part = next((each for each in parts.headers if each.header.cputype == _ARM64), None)
    if part is None:
        yield "has no arm64 code"
        return
    commands = [(command.cmd, fields, data) for command, fields, data in part.commands]
    if all(kind != _SIGNATURE for kind, _, _ in commands):
        yield "is unsigned, and Apple silicon runs only signed code"
    for needed in (fields.minos for kind, fields, _ in commands if kind == _BUILD_VERSION):
        if (needed >> 16, needed >> 8 & 0xFF) > oldest_system:
            yield f"needs macOS {needed >> 16}"
    # A library also searches the program's own path, which is lib/.
    searched = [data.rstrip(b"\0").decode() for kind, _, data in commands if kind == _RPATH]
    searched.append(str(contents / "lib"))
    for library in (data.rstrip(b"\0").decode() for kind, _, data in commands if kind in _LOADS):
        places = (library.replace("@rpath", each) for each in searched)
        found = (
            Path(place.replace("@loader_path", str(path.parent))).resolve() for place in places
        )
        is_bundled = any(
            each.is_file() and each.is_relative_to(contents.resolve()) for each in found
        )
        if not is_bundled and not library.startswith(_SYSTEM):
            yield f"loads {library}, which is not in the bundle"
