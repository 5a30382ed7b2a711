"""A game that is open in the background gives way when the player wants its record."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from stavrolexo.client.match.match import Match

# One for the whole program, like the file locks that a match holds.
_lock = threading.Lock()
_in_background: dict[Path, Match] = {}
_wanted: list[Path] = []


@contextmanager
def released(record: Path) -> Iterator[None]:
    """Keep this game out of the background for a while. It may block for a second or two."""
    record = record.resolve()
    with _lock:
        _wanted.append(record)
        match = _in_background.pop(record, None)
    try:
        if match:
            match.close()
        yield
    finally:
        with _lock:
            _wanted.remove(record)


def open_in_background(record: Path, open_match: Callable[[], Match]) -> Match | None:
    """What `open_match` gives, or None while the player wants the record."""
    record = record.resolve()
    with _lock:
        for closed in [path for path, match in _in_background.items() if not match.is_running]:
            del _in_background[closed]
        if record in _wanted:
            return None
        _in_background[record] = open_match()
        return _in_background[record]
