"""The Windows download: one installer, which needs no administrator."""

import shutil
from pathlib import Path

from packages import PYTHON, WINDOWS
from runtime import (
    BASELINE,
    IMPORT_ALL,
    PREPARE,
    Runtime,
    assemble,
    assemble_helper,
    compile_python,
    draw_icon,
)
from tools import HERE, NAME, VERSION, BuildError, remove, run, say
from wine import in_debian, isolated, set_up_wine

BYTES_MAX = 80_000_000

_UNUSED = (
    *("Library", "DLLs/_test*", "DLLs/_tkinter*", "DLLs/*.ico", "**/*.lib"),
    "DLLs/_wmi.pyd",  # Without it `platform` still answers, and waits for no system service.
)
_COMPILER = "x86_64-w64-mingw32"


def build_windows(scratch: Path) -> Path:
    runtime = assemble_windows(scratch)
    helper = assemble_helper(scratch)
    draw_icon(helper, scratch / "icon.ico")
    draw_icon(helper, scratch / "side.bmp")
    _build_program(scratch, runtime.prefix / f"{NAME}.exe")
    compile_python(helper, runtime)
    say("Making the machine code, under Wine")
    variables = {"WINEPREFIX": str(scratch / "prefix"), **BASELINE}
    for arguments in (IMPORT_ALL, (*PREPARE, "code")):
        python = in_debian("wine", runtime.python, *arguments, folder=scratch, **variables)
        run(*isolated(*python))
    say("Packing")
    installer = scratch / f"{NAME}-{VERSION}-setup.exe"
    values = {"VERSION": VERSION, "SCRATCH": scratch, "INSTALLER": installer}
    defines = (f"-D{name}={value}" for name, value in values.items())
    run(*isolated(*in_debian("makensis", "-V2", "-WX", *defines, HERE / "installer.nsi")))
    if (size := installer.stat().st_size) > BYTES_MAX:
        raise BuildError(f"The installer has {size:,} bytes, and may have {BYTES_MAX:,}.")
    return installer


def assemble_windows(scratch: Path) -> Runtime:
    set_up_wine()
    runtime = assemble(WINDOWS, scratch / "app", scratch / "app" / "licences")
    for library in (runtime.prefix / "Library" / "bin").glob("*.dll"):
        shutil.copyfile(library, runtime.prefix / library.name)
    remove(runtime.prefix, *_UNUSED)
    return runtime


def _build_program(scratch: Path, program: Path) -> None:
    """Python under the game's own name and icon, which the taskbar and the firewall show."""
    numbers = ",".join([*VERSION.split("."), "0"])
    details = (HERE / "program.rc").read_text("utf-8")
    details = details.replace("@VERSION@", VERSION).replace("@NUMBERS@", numbers)
    (scratch / "program.rc").write_text(details, "utf-8")
    shutil.copyfile(HERE / "program.manifest", scratch / "program.manifest")
    resources = (f"{_COMPILER}-windres", "program.rc", "resources.o")
    run(*isolated(*in_debian(*resources, folder=scratch)))
    options = ("-Os", "-s", "-Wall", "-Werror", "-mwindows", "-municode")
    library = f'-DPYTHON_DLL=L"python{PYTHON.replace(".", "")}.dll"'
    sources = (HERE / "program.c", "resources.o")
    link = (f"{_COMPILER}-gcc", *options, library, *sources, "-o", program)
    run(*isolated(*in_debian(*link, folder=scratch)))
