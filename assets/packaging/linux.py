"""The Linux download: an archive that runs where it is unpacked."""

from pathlib import Path

from packages import LINUX, PYTHON
from runtime import BASELINE, IMPORT_ALL, PREPARE, assemble, compile_python, draw_icon
from tools import NAME, VERSION, run, say

_START = f"""#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
exec "$here/python/bin/python{PYTHON}" -I -m stavrolexo.client "$@"
"""


def build_linux(scratch: Path) -> Path:
    folder = scratch / f"{NAME}-{VERSION}"
    runtime = assemble(LINUX, folder / "python", folder / "licences")
    compile_python(runtime, runtime)
    run(runtime.python, *IMPORT_ALL)
    say("Making the machine code and the word tables")
    run(runtime.python, *PREPARE, "code", variables=BASELINE)
    run(runtime.python, *PREPARE, "tables", "el", "en", variables=BASELINE)
    draw_icon(runtime, folder / "icon.png")
    start = folder / "stavrolexo"
    start.write_text(_START, encoding="utf-8")
    start.chmod(0o755)
    say("Packing")
    archive = scratch / f"{folder.name}-linux.tar.xz"
    owner = ("--owner=0", "--group=0", "--mode=go+rX")
    run("tar", "-cJf", archive, *owner, "-C", scratch, folder.name, variables={"XZ_OPT": "-3 -T0"})
    return archive
