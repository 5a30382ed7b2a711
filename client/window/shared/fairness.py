"""Whether a game was fair: one sentence, and the detail behind a click."""

from stavrolexo.client.games.local_file import Unsigned
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import detail_sentences, fairness_sentence
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Dialog
from stavrolexo.protocol.log.report import Report, Status


def is_unsigned(report: Report) -> bool:
    """Then there was nothing to check, and there is no more to tell."""
    return report.problem is not None and isinstance(report.problem.reason, Unsigned)


def in_short(report: Report, texts: Texts) -> str:
    if report.problem and is_unsigned(report):
        return texts.explain(report.problem)
    is_in_play = report.status is Status.UNFINISHED and not report.is_over
    return texts("library.in_play") if is_in_play else fairness_sentence(report, texts)


def show_details(app: App, report: Report, *, is_assisted: bool) -> None:
    texts = app.texts
    sentences = [in_short(report, texts)]
    sentences += [] if is_unsigned(report) else detail_sentences(report, texts)
    sentences += [texts("library.assisted")] if is_assisted else []
    app.push(Dialog(app, texts("library.details_title"), "\n\n".join(sentences)))
