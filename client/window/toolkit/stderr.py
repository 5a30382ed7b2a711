"""X11, Wayland and ALSA print complaints of their own while SDL tries each in turn."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

STDERR = 2


@contextmanager
def silence_stderr() -> Iterator[None]:
    if sys.platform != "linux" or sys.stderr is None:
        yield
    else:
        kept = os.dup(STDERR)
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        try:
            yield
        finally:
            os.dup2(kept, STDERR)
            os.close(kept)
