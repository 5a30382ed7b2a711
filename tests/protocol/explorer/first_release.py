"""The same search over the first release's own code, taken from git's history.

python -m tests.protocol.explorer.first_release DEPTH [--start NAME]
"""

import runpy
import sys
import zipfile
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from tests.history import first_release_zip

ROOT = Path(__file__).parents[3]
NEEDED = ("core.rules.", "core.words.lexicon", "protocol.log.", "protocol.session.")


def load_under_todays_names(folder):
    (folder / "stavrolexo" / "__init__.py").touch()
    sys.path.insert(0, str(folder))
    # The `tests` package has loaded a little of today's code, with its finder of old names.
    sys.meta_path[:] = [each for each in sys.meta_path if "stavrolexo." not in each.__module__]
    for loaded in [name for name in sys.modules if name.startswith("stavrolexo")]:
        del sys.modules[loaded]
    moves = runpy.run_path(str(ROOT / "core" / "compat" / "table.py"))["MODULES"]
    modules = {
        f"stavrolexo.{new}": import_module(f"stavrolexo.{old}")
        for old, new in moves.items()
        if new.startswith(NEEDED)
    }
    assert all(Path(module.__file__).is_relative_to(folder) for module in modules.values())
    for package in {name.rpartition(".")[0] for name in modules}:
        sys.modules[package] = ModuleType(package)
    sys.modules.update(modules)
    messages = modules["stavrolexo.protocol.session.messages"]
    messages.Checkpoint = messages.Memory
    session = modules["stavrolexo.protocol.session.session"].Session
    session.checkpoint = session.memory
    import_module("stavrolexo.protocol.terms").NEWEST_RULES = None
    modules["stavrolexo.protocol.log.report"].Report.leaver = leaver_as_it_showed


def leaver_as_it_showed(report, seat):
    """Its list of games said "You left" to whoever had not claimed."""
    if report.claimants:
        return seat.other if seat in report.claimants else seat
    return None


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        zipfile.ZipFile(BytesIO(first_release_zip())).extractall(name)
        load_under_todays_names(Path(name))
        sys.argv += ["--rules", "zoo-1"]
        sys.exit(import_module("tests.protocol.explorer.search").main())
