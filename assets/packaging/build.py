"""Build the download for one system, on x86-64 Linux. docs/downloads.md says what each needs."""

import argparse
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from linux import build_linux
from macos import build_macos
from tools import WORK, BuildError, say
from windows import build_windows

BUILDERS = {"windows": build_windows, "macos": build_macos, "linux": build_linux}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", metavar="TARGET", choices=BUILDERS, help=", ".join(BUILDERS))
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where the download goes")
    args = parser.parse_args()
    try:
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            raise BuildError("Downloads are built on x86-64 Linux.")
        args.folder.mkdir(parents=True, exist_ok=True)
        WORK.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=WORK, prefix="build-") as scratch:
            built = BUILDERS[args.target](Path(scratch))
            download = Path(shutil.move(built, args.folder / built.name))
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    say(f"{download}: {download.stat().st_size / 1e6:.1f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
