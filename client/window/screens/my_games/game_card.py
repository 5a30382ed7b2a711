"""The card beside the list: the board, who won, and whether the game was fair."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.games.game_index import IndexedGame, Outcome
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import fairness_of, winner_sentence
from stavrolexo.client.window.screens.my_games.game_row import draw_small_board, game_name
from stavrolexo.client.window.shared.fairness import in_short, show_details
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred, cut_right, cut_top
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Label, Paragraph, Widget
from stavrolexo.protocol.log.report import Report

DETAILS_SIDE = 32


def card_widgets(
    app: App, room: FRect, entry: IndexedGame, report: Report | None
) -> Iterator[Widget]:
    """`report` is None until the game has been read."""
    texts, ruler = app.texts, app.ruler
    # The report was read without its proofs, so the index has the last word on the verdict.
    settled = report if report and report.status is entry.status and entry.is_checked else None
    verdict = in_short(settled, texts) if settled else _verdict_by_index(entry, texts)
    result = _result(entry, report, texts)
    # Room for two lines of each, so that the board keeps its size from one game to the next.
    least = 2 * SMALL.line_height
    verdict_height = max(least, ruler.height(verdict, room.w - 38, SMALL))
    result_height = max(least, ruler.height(result, room.w, SMALL))
    board = cut_top(room, min(room.w, room.h - verdict_height - result_height - 32), 4)
    name_row, result_row = cut_top(room, 24, 2), cut_top(room, result_height, 2)
    verdict_row = cut_top(room, verdict_height)
    yield Drawing(partial(draw_small_board, game=report.game if report else None)).at(board)
    yield Label(game_name(entry, texts), STRONG).at(name_row)
    yield Paragraph(result, SMALL).at(result_row)
    place = centred(cut_right(verdict_row, DETAILS_SIDE, 6), DETAILS_SIDE, DETAILS_SIDE)
    yield Paragraph(verdict, SMALL, app.theme.muted).at(verdict_row)
    if settled and entry.origin not in (Origin.IMPORTED, Origin.ONE_SCREEN):
        explain = partial(show_details, app, settled, is_assisted=entry.is_assisted)
        yield Button(texts("library.details"), explain, icon="help", icon_only=True).at(place)


def _verdict_by_index(entry: IndexedGame, texts: Texts) -> str:
    if not entry.is_checked:
        return texts("review.checking")
    is_judged = entry.origin is Origin.SIGNED and entry.outcome is not Outcome.IN_PLAY
    return fairness_of(entry.status, texts) if is_judged else ""


def _result(entry: IndexedGame, report: Report | None, texts: Texts) -> str:
    is_shared = entry.origin is Origin.ONE_SCREEN
    facts = [texts("library.turns", count=entry.turns)] if entry.tiles else []
    if entry.best_word:
        key = "library.best_word_of_two" if is_shared else "library.best_word"
        facts.append(texts(key, word=entry.best_word, points=entry.best_score))
    lines = [" · ".join(facts)]
    if report and report.is_over and entry.outcome is not Outcome.VOID:
        lines.insert(0, winner_sentence(report, texts, None if is_shared else entry.seat))
    return "\n".join(lines)
