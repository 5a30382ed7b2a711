import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.needs import ROOT, SHARED

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A shell starts a background job deaf to Ctrl+C, which the programs that we interrupt inherit.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# Compiled code is kept between tests and runs: each test's own home would compile it afresh.
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".pytest_cache" / "compiled"))
# Without bytecode, each of the many programs that tests start takes twice as long to start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["LANGUAGE"] = "en"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


@pytest.fixture(autouse=True, scope="session")
def _never_the_real_home(tmp_path_factory):
    """Fixtures wider than one test run before `home` does."""
    os.environ["STAVROLEXO_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a player's folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("STAVROLEXO_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of other programs' answers, which lies beside the repository."""
    if not SHARED.is_dir():
        pytest.skip("the folder of outside answers, ../shared, is absent")
    return SHARED


@pytest.fixture(autouse=True, scope="session")
def _only_todays_names():
    yield
    assert "stavrolexo.core.compat.table" not in sys.modules, "a test asked for an old name"
