"""A small log of our own faults, which a player can send with a report.

An error's text can quote any value, such as a key or a line of chat, so the log holds only its
type and the lines of code that it came through. For the same reason, log no value that a player
typed or that a game keeps secret.
"""

import logging
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from types import TracebackType

from stavrolexo.client.storage.home import home
from stavrolexo.core.problems import Problem, Reason

FILE_BYTES_MAX = 128 * 1024
OLDER_FILES = 1

Teller = Callable[[Problem], object]

_log = logging.getLogger("stavrolexo")


class Mishap(Reason):
    UNEXPECTED = "window.unexpected"


def log_path() -> Path:
    return home() / "stavrolexo.log"


def start_logging(tell: Teller) -> Teller:
    """Log every error that nothing catches, and have `tell` show it, on the thread that met it.

    A later call only changes `tell`. It returns the one before.
    """
    previous, _handler.tell = _handler.tell, tell
    _log.setLevel(logging.INFO)
    # The second is where a future reports an error in one of its callbacks.
    for logger in (_log, logging.getLogger("concurrent.futures")):
        logger.addHandler(_handler)
    # A program that runs us, and has hooks of its own, keeps them.
    if sys.excepthook is sys.__excepthook__:
        sys.excepthook = _on_uncaught
    if threading.excepthook is threading.__excepthook__:
        threading.excepthook = _on_uncaught_in_thread
    return previous


def unexpected(error: BaseException) -> Problem:
    """Log an error that was caught, and return what the caller should tell the player."""
    _log.error("unexpected error", exc_info=error, extra={"is_told": True})
    return _as_problem(error)


def _as_problem(error: BaseException) -> Problem:
    return Problem(Mishap.UNEXPECTED, cause=type(error).__name__, path=log_path())


def _on_uncaught(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
    if issubclass(kind, Exception):
        _log.error("uncaught error", exc_info=error)


def _on_uncaught_in_thread(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_value:
        _on_uncaught(failure.exc_type, failure.exc_value, None)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        where = f"{record.processName}/{record.threadName}"
        head = f"{self.formatTime(record)} {record.levelname} {where}: {record.getMessage()}"
        return "\n".join([head, *_describe(record.exc_info[1] if record.exc_info else None)])


def _describe(error: BaseException | None, causes_max: int = 4) -> Iterator[str]:
    if error is None:
        return
    code = error.reason if isinstance(error, Problem) else getattr(error, "errno", None)
    yield f"{type(error).__name__} {code or ''}".rstrip()
    yield "".join(traceback.format_tb(error.__traceback__, limit=-30)).rstrip()
    if causes_max:
        yield from _describe(error.__cause__ or error.__context__, causes_max - 1)


class _Handler(logging.Handler):
    """Opens the file for each record: on Windows, one that stayed open could not be rotated."""

    tell: Teller = staticmethod(lambda _: None)

    def emit(self, record: logging.LogRecord) -> None:
        from logging.handlers import RotatingFileHandler  # Most runs log nothing.

        with suppress(OSError):  # The player still hears of the error.
            home().mkdir(parents=True, exist_ok=True)
            file = RotatingFileHandler(log_path(), "a", FILE_BYTES_MAX, OLDER_FILES, "utf-8")
            with closing(file):
                file.setFormatter(_Formatter())
                file.emit(record)
        error = record.exc_info[1] if record.exc_info else None
        if error and record.levelno >= logging.ERROR and not hasattr(record, "is_told"):
            self.tell(_as_problem(error))


_handler = _Handler()
