"""What a person sees of a word list before it is kept: its first words, or its columns."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import FRect

from stavrolexo.client.text.word_report import reading_report
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_top
from stavrolexo.client.window.toolkit.paint.fonts import BODY, STRONG
from stavrolexo.client.window.toolkit.widgets import Button, TextView, Widget
from stavrolexo.core.words.word_layout import EVERY_COLUMN
from stavrolexo.core.words.word_reader import Reading

GAP = 8


class ReportDialog(Dialog):
    width = 760
    body_height_min = 200

    def __init__(
        self, app: App, reading: Reading, keep: Callable[[], object] | None = None
    ) -> None:
        texts = app.texts
        answers = [
            Answer(texts("window.cancel")),
            Answer(texts("word_preview.keep"), keep, "primary"),
        ]
        super().__init__(app, texts("word_preview.title"), answers=answers if keep else ())
        taken, *notes = reading_report(reading, texts)
        self.report = TextView()
        self.report.passages = [(taken, STRONG, None), *((note, BODY, None) for note in notes)]
        self.body_height = min(30 + 48 * len(notes), 340)

    def body(self, area: FRect) -> Iterable[Widget]:
        yield self.report.at(area)


class ColumnDialog(Dialog):
    """Asks which column holds the words, showing the start of each."""

    width = 620

    def __init__(
        self,
        app: App,
        columns: Sequence[tuple[int, Sequence[str]]],
        choose: Callable[[str], object],
    ) -> None:
        texts = app.texts
        cancel = Answer(texts("window.cancel"))
        super().__init__(app, texts("word_preview.which_column"), answers=[cancel])
        labels = {
            str(number): texts("word_preview.column", number=number, words=cells)
            for number, cells in columns
        }
        labels[EVERY_COLUMN] = texts("word_preview.every_column")
        self._choices = [Answer(label, partial(choose, key)) for key, label in labels.items()]
        self.body_height = len(self._choices) * (CONTROL_HEIGHT + GAP) - GAP

    def body(self, area: FRect) -> Iterable[Widget]:
        for choice in self._choices:
            button = Button(choice.label, partial(self.give, choice))
            yield button.at(cut_top(area, CONTROL_HEIGHT, GAP))
