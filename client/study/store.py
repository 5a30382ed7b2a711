"""The progress file. It is written whole, twice, under a lock, from what was there a moment ago."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from stavrolexo.client.storage.home import FileTrouble, home, unwritable, write_atomically
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.client.study.progress import Progress
from stavrolexo.client.study.progress_format import FORMAT, decode, encode
from stavrolexo.core.problems import Problem, Reason

Change = Callable[[Progress], Progress]

FILE_BYTES_MAX = 64 * 1024 * 1024
LOCK_SECONDS = 5

_LOST = (FileTrouble.MISSING, FileTrouble.DAMAGED, FileTrouble.TOO_BIG)


class StudyTrouble(Reason):
    SET_ASIDE = "study.set_aside"
    BUSY = "study.busy"


def progress_paths() -> tuple[Path, Path]:
    """The file, and the copy that stands in for it when it is damaged or missing."""
    folder = home() / "study"
    return folder / "progress.json", folder / "progress.copy.json"


def read_progress() -> Progress:
    """For those who only look. Raises Problem if there is progress that cannot be read."""
    damage = None
    for path in progress_paths():
        try:
            return read_json(path, decode, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX)
        except Problem as problem:
            if problem.reason not in _LOST:
                raise
            damage = damage if problem.reason is FileTrouble.MISSING else problem
    if damage:
        raise damage
    return Progress()


class ProgressStore:
    """For one thread. Changes that cannot be saved hold for now, and are saved with the next."""

    def __init__(self, tell: Callable[[Problem], object]) -> None:
        self.progress = Progress()
        self._tell = tell
        self._unsaved: list[Change] = []
        self._told: Reason | None = None

    def refresh(self) -> None:
        """Take in what other windows and threads have saved."""
        try:
            self.progress = self._with_unsaved(read_progress())
        except Problem as problem:
            if problem.reason in _LOST:
                self._save()
            else:
                self._tell_once(problem)

    def change(self, change: Change) -> None:
        self._unsaved.append(change)
        self.progress = change(self.progress)
        self._save()

    def _save(self) -> None:
        try:
            with _locked():
                self.progress = self._with_unsaved(self._read_or_set_aside())
                data, (path, copy) = encode(self.progress), progress_paths()
                write_atomically(path, data)
                self._unsaved, self._told = [], None
                write_atomically(copy, data)
        except Problem as problem:
            self._tell_once(problem)

    def _read_or_set_aside(self) -> Progress:
        """With both files damaged, carry on from what this window last read."""
        try:
            return read_progress()
        except Problem as problem:
            if problem.reason not in _LOST:
                raise
        kept = [_set_aside(path) for path in progress_paths() if path.exists()]
        if self.progress == self._with_unsaved(Progress()):
            self._tell(Problem(StudyTrouble.SET_ASIDE, path=kept))
        known = self.progress
        self._unsaved = [lambda _: known]  # Until it is written, nothing else holds it.
        return known

    def _with_unsaved(self, progress: Progress) -> Progress:
        for change in self._unsaved:
            progress = change(progress)
        return progress

    def _tell_once(self, problem: Problem) -> None:
        if problem.reason is not self._told:
            self._told = problem.reason
            self._tell(problem)


@contextmanager
def _locked() -> Iterator[None]:
    path = progress_paths()[0]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise Problem(StudyTrouble.BUSY) from None
    except OSError as error:
        raise unwritable(path, error) from None


def _set_aside(path: Path) -> Path:
    names = (path.with_suffix(f".damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
