"""The packages inside each download: fetching them, checking their hashes, and choosing them anew.

python assets/packaging/packages.py    rewrites pins/ with the newest versions that pyproject allows
"""

import json
import re
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools import HERE, ROOT, WORK, BuildError, need_program, run, sha256_of

PYTHON = "3.13"

# Parts of conda-forge's Python that the game never loads.
_UNUSED = re.compile(
    "_openmp_mutex|ca-certificates|icu|ld_impl.*|libgcc|libgomp|libpython|ncurses|pip|python_abi"
    "|readline|tk|tzdata|vc|vcomp14|zstd"
)
_TEST_PACKAGES = (
    "hypothesis",
    "magic-wormhole-transit-relay",
    "pytest",
    "pytest-xdist",
    "colorama",
)


@dataclass(frozen=True)
class System:
    name: str
    conda_platform: str
    wheel_platforms: tuple[str, ...]


_MANYLINUX = (
    *(f"manylinux_2_{minor}_x86_64" for minor in range(28, 4, -1)),
    "manylinux2014_x86_64",
)
LINUX = System("linux", "linux-64", _MANYLINUX)
MACOS = System("macos", "osx-arm64", ("macosx_12_0_arm64",))
WINDOWS = System("windows", "win-64", ("win_amd64",))


def python_packages(system: System) -> Iterator[Path]:
    """Each of the conda packages that make up the system's Python, unpacked for a moment."""
    for line in _lines(f"{system.name}.conda.txt"):
        file_name, sha256 = line.split()
        archive = WORK / "conda" / system.name / file_name
        if not archive.is_file():
            spec = "=".join(file_name.removesuffix(".conda").rsplit("-", 2))
            with tempfile.TemporaryDirectory() as scratch:
                _micromamba(system, Path(scratch), "--download-only", "--no-deps", spec)
                archive.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(next(Path(scratch).rglob(file_name)), archive)
        if sha256_of(archive) != sha256:
            raise BuildError(f"{archive} is not the pinned file. Delete it, and build again.")
        with tempfile.TemporaryDirectory(dir=WORK) as scratch:
            run("micromamba", "package", "extract", archive, Path(scratch) / archive.stem)
            yield Path(scratch) / archive.stem


def install_wheels(pins: str, system: System, folder: Path) -> None:
    """pip checks each wheel against its hash in `pins/`."""
    options = ("--require-hashes", "--no-deps", "--no-compile", "--upgrade", "--target", folder)
    # pip would hold each wheel's least Python against the one that runs the build.
    _pip(
        "install",
        system,
        *options,
        "--ignore-requires-python",
        "-r",
        HERE / "pins" / f"{pins}.wheels.txt",
    )
    shutil.rmtree(folder / "bin", ignore_errors=True)


def _lines(name: str) -> list[str]:
    return (HERE / "pins" / name).read_text(encoding="utf-8").splitlines()


def _micromamba(system: System, scratch: Path, *arguments: str) -> str:
    need_program("micromamba", "It is at https://mamba.readthedocs.io.")
    variables = {
        "CONDA_PKGS_DIRS": str(scratch / "packages"),
        "CONDA_OVERRIDE_OSX": "12.0",
        "CONDA_OVERRIDE_GLIBC": "2.28",
    }
    where = ("-p", scratch / "unused", "--platform", system.conda_platform, "-c", "conda-forge")
    return run("micromamba", "create", "-q", "-y", *where, *arguments, variables=variables)


def _pip(command: str, system: System, *arguments: str | Path) -> None:
    platforms = (f"--platform={each}" for each in system.wheel_platforms)
    options = ("-qq", "--only-binary=:all:", f"--python-version={PYTHON}", *platforms)
    run(sys.executable, "-m", "pip", command, *options, *arguments)


def _pin_python(system: System) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        plan = json.loads(
            _micromamba(system, Path(scratch), "--dry-run", "--json", f"python={PYTHON}")
        )
    used = (each for each in plan["actions"]["LINK"] if not _UNUSED.fullmatch(each["name"]))
    _write(f"{system.name}.conda.txt", [f"{each['fn']} {each['sha256']}" for each in used])


def _newest_wheels(system: System, requirements: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        _pip("download", system, "-d", scratch, *requirements)
        return [
            "{}=={} --hash=sha256:{}".format(*wheel.name.lower().split("-")[:2], sha256_of(wheel))
            for wheel in Path(scratch).iterdir()
        ]


def _write(name: str, lines: list[str]) -> None:
    (HERE / "pins" / name).write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for system in (LINUX, MACOS, WINDOWS):
        _pin_python(system)
        game = _newest_wheels(system, project["dependencies"])
        _write(f"{system.name}.wheels.txt", game)
        if system is WINDOWS:
            tests = _newest_wheels(system, [*(pin.split()[0] for pin in game), *_TEST_PACKAGES])
            _write("windows-tests.wheels.txt", [pin for pin in tests if pin not in game])
    _write("checks.wheels.txt", _newest_wheels(LINUX, ["macholib"]))


if __name__ == "__main__":
    main()
