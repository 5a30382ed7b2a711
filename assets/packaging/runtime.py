"""A Python of its own with the game installed in it, which is the bulk of every download."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from packages import LINUX, PYTHON, WINDOWS, System, install_wheels, python_packages
from tools import HERE, ROOT, VERSION, BuildError, remove, run, say

# numba's name for the oldest processor that numpy runs on. See core/engine/jit/code_cache.py.
BASELINE = {"NUMBA_CPU_NAME": "x86-64-v2", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": ""}
PREPARE = ("-I", "-B", "-m", "stavrolexo.core.engine.preparing")
IMPORT_ALL = ("-I", "-B", HERE / "import_all.py")

_UNUSED = (
    *("info", "include", "share", "man", "ssl", "etc", "libs", "Tools", "Scripts", "conda-meta"),
    *("*compiler_compat", "lib/pkgconfig", "lib/cmake", "lib/*.a", "lib/engines-3", "**/*.pdb"),
)
_UNUSED_IN_LIBRARY = (
    *("config-*", "ensurepip", "idlelib", "pydoc_data", "test", "tkinter", "turtledemo", "venv"),
    *("**/__pycache__", "lib-dynload/_test*", "lib-dynload/xx*"),
    *(f"lib-dynload/{name}*" for name in ("_curses", "_dbm", "_tkinter", "readline")),
)
_UNUSED_IN_PACKAGES = (
    *("numba/np/ufunc/omppool*", "numba/np/ufunc/tbbpool*"),  # They need libraries that we lack.
    *("numpy/**/tests", "numba/**/tests", "llvmlite/tests", "numpy/_core/include"),
    *("pygame/docs", "pygame/examples", "pygame/tests", "**/*.pyi", "**/*.pxd", "**/*.pyx"),
)
_LICENCE_NAMES = ("*licen[cs]e*", "*LICEN[CS]E*", "*COPYING*", "*LGPL*", "*NOTICE*")


@dataclass(frozen=True)
class Runtime:
    system: System
    prefix: Path

    @property
    def library(self) -> Path:
        return self.prefix / ("Lib" if self.system is WINDOWS else f"lib/python{PYTHON}")

    @property
    def packages(self) -> Path:
        return self.library / "site-packages"

    @property
    def python(self) -> Path:
        return self.prefix / ("python.exe" if self.system is WINDOWS else f"bin/python{PYTHON}")

    @property
    def ready_made(self) -> Path:
        return self.packages / "stavrolexo" / "assets" / "ready"


def assemble(system: System, prefix: Path, licences: Path) -> Runtime:
    say(f"Assembling Python and the game for {system.name}")
    runtime = Runtime(system, prefix)
    for package in python_packages(system):
        _keep_licences(package.name, list((package / "info" / "licenses").rglob("*")), licences)
        # Copied as it is: conda would write its own path into binaries, and void their signatures.
        shutil.copytree(package, prefix, symlinks=True, dirs_exist_ok=True, ignore=_no_info)
    remove(prefix, *_UNUSED)
    remove(runtime.library, *_UNUSED_IN_LIBRARY)
    for program in (prefix / "bin").glob("*"):
        if program != runtime.python:
            program.unlink()
    install_wheels(system.name, system, runtime.packages)
    _keep_wheel_licences(runtime.packages, licences)
    remove(runtime.packages, *_UNUSED_IN_PACKAGES)
    _install_game(runtime.packages, licences)
    return runtime


def assemble_helper(scratch: Path) -> Runtime:
    """The Linux runtime, which does for other systems' downloads what needs the game to run."""
    return assemble(LINUX, scratch / "helper", scratch / "helper-licences")


def compile_python(helper: Runtime, runtime: Runtime) -> None:
    """Byte code that needs no source dates, which archives and installers do not all keep."""
    say("Compiling byte code")
    options = ("-q", "-f", "--invalidation-mode", "unchecked-hash", "-s", runtime.prefix)
    run(helper.python, "-I", "-B", "-m", "compileall", *options, runtime.library)


def draw_icon(helper: Runtime, path: Path) -> None:
    run(helper.python, "-I", "-B", HERE / "draw_icon.py", path)


def _no_info(folder: str, names: list[str]) -> list[str]:
    return ["info"] if (Path(folder) / "info" / "index.json").is_file() else []


def _install_game(packages: Path, licences: Path) -> None:
    unwanted = shutil.ignore_patterns("__pycache__", ".*", "scripts", "packaging", "ready")
    for top in ("assets", "client", "core", "protocol"):
        shutil.copytree(ROOT / top, packages / "stavrolexo" / top, ignore=unwanted)
    about = packages / f"stavrolexo-{VERSION}.dist-info" / "METADATA"
    about.parent.mkdir()
    about.write_text(f"Metadata-Version: 2.1\nName: stavrolexo\nVersion: {VERSION}\n", "utf-8")
    assets = packages / "stavrolexo" / "assets"
    _keep_licences("Stavrolexo", [ROOT / "LICENSE", ROOT / "docs" / "notices.md"], licences)
    for folder in assets.iterdir():
        if files := [*_licence_files(folder), *folder.glob("OFL.txt")]:
            _keep_licences(f"Stavrolexo/{folder.name}", files, licences)


def _keep_wheel_licences(packages: Path, licences: Path) -> None:
    for about in packages.glob("*.dist-info"):
        name = about.name.partition("-")[0]
        files = [*_licence_files(about), *(about / "licenses").rglob("*")]
        if name == "pygame_ce":
            files += _licence_files(packages / "pygame" / "docs")
        _keep_licences(about.stem, files, licences)


def _licence_files(folder: Path) -> list[Path]:
    return [path for pattern in _LICENCE_NAMES for path in folder.rglob(pattern)]


def _keep_licences(package: str, paths: list[Path], licences: Path) -> None:
    left_out = (HERE / "licences" / package.partition("-")[0]).glob("*")
    files = sorted({path for path in (*paths, *left_out) if path.is_file()})
    if not files:
        raise BuildError(f"{package} comes with no licence, so it cannot be shipped.")
    folder = licences / package
    folder.mkdir(parents=True)
    for number, file in enumerate(files):
        is_taken = (folder / file.name).exists()
        shutil.copyfile(file, folder / (f"{number}-{file.name}" if is_taken else file.name))
