"""Importing a word list: its name, the wait, and a look at it before it is kept."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar, cast

from pygame import FRect

from stavrolexo.client.window.screens.settings.word_preview import ColumnDialog, ReportDialog
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_top
from stavrolexo.client.window.toolkit.paint.fonts import SMALL
from stavrolexo.client.window.toolkit.widgets import Label, ProgressBar, TextField, Widget
from stavrolexo.client.words.word_job import WordJob
from stavrolexo.client.words.wordlists import (
    install_words,
    installed_names,
    read_word_file,
    suggested_name,
)
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import NAME_LENGTH_MAX, clean_line, clean_name
from stavrolexo.core.words.lexicon import Lexicon, Progress
from stavrolexo.core.words.word_layout import BadLayout
from stavrolexo.core.words.word_reader import Reading

T = TypeVar("T")
Columns = list[tuple[int, tuple[str, ...]]]

POLL_MS = 50


class JobDialog(Dialog, Generic[T]):
    """Shows a job's progress, then hands over its result. Closing it cancels the job."""

    body_height = 10

    def __init__(self, app: App, title: str, job: WordJob[T], done: Callable[[T], object]) -> None:
        super().__init__(app, title, answers=[Answer(app.texts("window.cancel"))])
        self._job, self._done = job, done

    def body(self, area: FRect) -> Iterable[Widget]:
        yield ProgressBar(self._job.done_share).at(cut_top(area, self.body_height))

    def update(self) -> None:
        try:
            result = self._job.poll()
        except Problem as problem:
            failure = Dialog(
                self.app, self.texts("word_import.failed"), self.texts.explain(problem)
            )
            self.app.remove(self, failure)
            return
        if result is None:
            self.app.redraw_in(POLL_MS)
        else:
            self.close()
            self._done(result)

    def on_close(self) -> None:
        self._job.close()


class ImportDialog(Dialog):
    body_height = CONTROL_HEIGHT + 26

    def __init__(self, app: App, path: Path, on_imported: Callable[[Lexicon], object]) -> None:
        texts = app.texts
        start = Answer(texts("word_import.start"), self._start, "primary")
        question = texts("word_import.question", file=clean_line(path.name, 80))
        super().__init__(
            app, texts("word_import.title"), question, [Answer(texts("window.cancel")), start]
        )
        self._path, self._on_imported = path, on_imported
        self._taken = {name.casefold() for name in installed_names()}
        self.name = TextField(
            suggested_name(path),
            suggested_name(path),
            NAME_LENGTH_MAX,
            on_submit=lambda _: self.give(start),
        )

    @property
    def _chosen_name(self) -> str:
        return clean_name(self.name.text) or suggested_name(self._path)

    def body(self, area: FRect) -> Iterable[Widget]:
        yield self.name.at(cut_top(area, CONTROL_HEIGHT, 4), focus=True)
        if self._chosen_name.casefold() in self._taken:
            warning = Label(self.texts("word_import.replaces"), SMALL, self.theme.warning)
            yield warning.at(cut_top(area, 22))

    def _start(self, column: str | None = None) -> None:
        job = WordJob(partial(_read_or_ask, self._path, self._chosen_name, column))
        self.app.push(JobDialog(self.app, self.texts("word_import.working"), job, self._show))

    def _show(self, found: Reading | Columns) -> None:
        if isinstance(found, Reading):
            self.app.push(ReportDialog(self.app, found, partial(self._keep, found.lexicon)))
        else:
            self.app.push(ColumnDialog(self.app, found, self._start))

    def _keep(self, lexicon: Lexicon) -> None:
        try:
            install_words(lexicon)
        except Problem as problem:
            self.app.complain(problem)
        else:
            self._on_imported(lexicon)


def _read_or_ask(
    path: Path, name: str, column: str | None, progress: Progress
) -> Reading | Columns:
    try:
        return read_word_file(path, name, progress, column=column)
    except Problem as problem:
        cause = problem.details.get("cause")
        if isinstance(cause, Problem) and cause.reason is BadLayout.UNCLEAR:
            return cast(Columns, cause.details["columns"])
        raise
