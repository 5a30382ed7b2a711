"""The Windows build under Wine. It takes root, and sets Wine up the first time.

python -m tests.windows tests [PYTEST ARGUMENTS]   the test suite, on the download's own Python
python -m tests.windows journey [INSTALLER]        install, play, crash, upgrade and uninstall
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.history import ARCHIVE_VARIABLE, first_release_zip
from tests.needs import ROOT

sys.path.append(str(ROOT / "assets" / "packaging"))

from packages import WINDOWS, install_wheels
from tools import WORK, BuildError
from windows import assemble_windows, build_windows
from wine import in_debian, isolated, set_up_wine

# A test that hangs ends its process, and xdist goes on with another.
OPTIONS = (
    *("-p", "no:cacheprovider", "-n", "1"),
    *("-o", "faulthandler_timeout=300", "-o", "faulthandler_exit_on_timeout=true"),
)


def run_tests(scratch, arguments):
    runtime = assemble_windows(scratch)
    install_wheels("windows-tests", WINDOWS, runtime.packages)
    # Downloads leave out the scripts that make the word lists, which have tests too.
    shutil.copytree(ROOT / "assets/scripts", runtime.packages / "stavrolexo/assets/scripts")
    return run_pytest(runtime, scratch, arguments)


def run_pytest(runtime, scratch, arguments):
    (scratch / "first-release.zip").write_bytes(first_release_zip())
    pytest = in_debian(
        *("wine", runtime.python, "-m", "pytest", *OPTIONS, *arguments),
        WINEPREFIX=str(scratch / "prefix"),
        NUMBA_CACHE_DIR=f"Z:{WORK}/compiled-for-tests",
        PYTHONPYCACHEPREFIX=f"Z:{scratch}/byte-code",
        **{ARCHIVE_VARIABLE: f"Z:{scratch}/first-release.zip"},
    )
    # Wine's programs need a pipe for their output.
    with subprocess.Popen(
        isolated(*pytest),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while printed := process.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    return process.returncode


def run_journey(scratch, arguments):
    set_up_wine()
    built = Path(arguments[0]) if arguments else build_windows(scratch)
    installer = scratch / "setup.exe"
    installer.write_bytes(built.read_bytes())
    journey = (sys.executable, "-m", "tests.windows.journey", installer, WORK / "screenshots")
    return subprocess.run(isolated(*journey), cwd=ROOT).returncode


def main():
    runs = {"tests": run_tests, "journey": run_journey}
    if len(sys.argv) < 2 or sys.argv[1] not in runs:
        sys.exit(__doc__)
    WORK.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK, prefix="wine-") as scratch:
        try:
            sys.exit(runs[sys.argv[1]](Path(scratch), sys.argv[2:]))
        except BuildError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
