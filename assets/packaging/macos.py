"""The macOS download: an app bundle for Apple silicon, in a zip file."""

import plistlib
import shutil
import stat
import zipfile
from pathlib import Path

from check_bundle import check_bundle
from packages import MACOS, PYTHON
from runtime import PREPARE, assemble, assemble_helper, compile_python, draw_icon
from tools import NAME, VERSION, run, say

# Python itself lies in MacOS/, so that the system takes the running program for this app.
_START = f"""#!/bin/sh
exec "$(dirname "$0")/python{PYTHON}" -I -B -m stavrolexo.client.desktop
"""
_WHY_LOCAL_NETWORK = {
    "en": "Stavrolexo looks for your friends and their games on your own network.",
    "el": "Το Stavrolexo ψάχνει τους φίλους σου και τις παρτίδες τους στο δικό σου δίκτυο.",
}
_PROPERTIES = {
    "CFBundleName": NAME,
    "CFBundleDisplayName": NAME,
    "CFBundleIdentifier": "stavrolexo.game",
    "CFBundleExecutable": NAME,
    "CFBundleIconFile": "icon.icns",
    "CFBundlePackageType": "APPL",
    "CFBundleInfoDictionaryVersion": "6.0",
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "CFBundleDevelopmentRegion": "en",
    "LSApplicationCategoryType": "public.app-category.word-games",
    "LSMinimumSystemVersion": "12.0",
    # Without this, a bundle whose program is a script asks for Rosetta.
    "LSArchitecturePriority": ["arm64"],
    "NSHighResolutionCapable": True,
    "NSLocalNetworkUsageDescription": _WHY_LOCAL_NETWORK["en"],
    "NSBonjourServices": ["_stavrolexo._tcp", "_stavrolexo-f._tcp", "_stavrolexo-r._tcp"],
}


def build_macos(scratch: Path) -> Path:
    bundle = scratch / f"{NAME}.app"
    contents = bundle / "Contents"
    resources = contents / "Resources"
    runtime = assemble(MACOS, contents, resources / "licences")
    helper = assemble_helper(scratch)
    compile_python(helper, runtime)
    say("Making the word tables")
    run(helper.python, *PREPARE, "tables", "el", "en", variables={"NUMBA_CACHE_DIR": ""})
    shutil.copytree(helper.ready_made, runtime.ready_made, ignore=shutil.ignore_patterns("code-*"))
    start = runtime.python.parent.rename(contents / "MacOS") / NAME
    start.write_text(_START, encoding="utf-8")
    start.chmod(0o755)
    draw_icon(helper, resources / "icon.icns")
    (contents / "Info.plist").write_bytes(plistlib.dumps(_PROPERTIES))
    for language, why in _WHY_LOCAL_NETWORK.items():
        strings = resources / f"{language}.lproj" / "InfoPlist.strings"
        strings.parent.mkdir()
        strings.write_text(f'"NSLocalNetworkUsageDescription" = "{why}";\n', encoding="utf-16")
    say(f"Checked {check_bundle(bundle, scratch)} binaries, and the property list")
    return _zipped(bundle, scratch / f"{NAME}-{VERSION}-macos.zip")


def _zipped(bundle: Path, archive: Path) -> Path:
    """`shutil.make_archive` would store a copy for each symbolic link."""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(bundle.rglob("*")):
            name = str(path.relative_to(bundle.parent))
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                zipped.writestr(link, str(path.readlink()))
            else:
                zipped.write(path, name)
    return archive
