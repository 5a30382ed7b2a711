"""The column to the right of the board: the status card and the buttons."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.text.verdict import winner_sentence
from stavrolexo.client.window.screens.game import ending, status
from stavrolexo.client.window.screens.game.controller import GameController
from stavrolexo.client.window.screens.game.layout import GAP
from stavrolexo.client.window.toolkit.geometry import (
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.client.window.toolkit.widgets import Button, Card, Drawing, Label, Paragraph, Widget
from stavrolexo.core.rules.placement import IllegalMove, Scored

_NOTE = TextStyle(14)


def turn_buttons(controller: GameController, row: FRect) -> Iterator[Widget]:
    texts, is_ours = controller.app.texts, controller.snapshot.is_our_turn
    can_play = (is_ours or controller.is_turn_coming) and bool(controller.board_input.draft.laid)
    pass_place = cut_left(row, row.w * 0.4, GAP)
    yield Button(
        texts("game.play"), controller.submit, "primary", icon="check", enabled=can_play
    ).at(row)
    yield Button(texts("game.pass.button"), controller.offer_pass, enabled=is_ours).at(pass_place)


def aid_buttons(controller: GameController, row: FRect) -> Iterator[Widget]:
    texts, is_ours = controller.app.texts, controller.snapshot.is_our_turn
    buttons = [Button(texts("game.checker.button"), controller.check_words, icon="search")]
    if controller.match.computer and not controller.is_over:
        buttons.append(
            Button(
                texts("game.hints.button"), controller.toggle_hints, icon="hint", enabled=is_ours
            )
        )
    for button, place in zip(buttons, columns(row, len(buttons), GAP), strict=True):
        yield button.at(place)


def practice_widgets(controller: GameController, column: FRect) -> Iterator[Widget]:
    """Take the room for them from the bottom of `column`."""
    app, snapshot = controller.app, controller.snapshot
    if not controller.is_over:
        label, enabled = app.texts("game.take_back.button"), snapshot.can_take_back
        button = Button(label, controller.take_back, icon="undo", enabled=enabled)
        yield button.at(cut_bottom(column, 38, GAP))
        finder = Button(app.texts("finder.title"), controller.find_words, icon="search")
        yield finder.at(cut_bottom(column, 38, GAP))
    if snapshot.is_assisted:
        note = app.texts("game.assisted")
        place = cut_bottom(column, app.ruler.height(note, column.w, SMALL), GAP)
        yield Paragraph(note, SMALL, app.theme.muted, "centre").at(place)


def rack_buttons(controller: GameController) -> Iterator[Widget]:
    texts, board_input = controller.app.texts, controller.board_input
    board, rack = board_input.board_rect, board_input.rack_rect
    row = inset(FRect(board.x, rack.y, board.w, rack.h), 0, 5)
    side = rack.x - board.x - 6
    shuffle, sort = columns(cut_left(row, side), 2, 4)
    can_recall = bool(board_input.draft.laid)
    yield Button(texts("game.shuffle"), board_input.shuffle, icon="shuffle", icon_only=True).at(
        shuffle
    )
    yield Button(texts("game.sort"), board_input.sort, icon="sort", icon_only=True).at(sort)
    label = texts("game.recall")
    is_narrow = controller.app.ruler.width(label, STRONG) + 16 > side
    recall = Button(
        label, board_input.recall, icon="recall", icon_only=is_narrow, enabled=can_recall
    )
    yield recall.at(cut_right(row, side))


def status_widgets(
    controller: GameController, rect: FRect, *, is_counting: bool = False
) -> Iterator[Widget]:
    texts, theme, snapshot = controller.app.texts, controller.app.theme, controller.snapshot
    room, move = inset(rect, 12, 10), controller.building
    header = cut_top(room, 26, 4)
    yield Card().at(rect)
    if is_counting:
        yield Label(texts("game.end.counting"), STRONG).at(header)
    elif controller.is_over:
        yield _heading(controller, texts(f"game.end.{ending.outcome(snapshot)}"), header)
        yield Paragraph(_how_it_ended(controller), _NOTE, theme.muted).at(room)
    elif refusal := controller.board_input.refusal:
        yield from _refusal_widgets(controller, refusal, header.union(room))
    elif controller.hints:
        yield Label(texts("game.hints.title"), STRONG).at(header)
        yield controller.hints.at(inset(room, -6, 0))
    elif isinstance(move, Scored):
        yield Label(texts("game.status.points", count=move.score), HEADING).at(header)
        yield Drawing(
            partial(status.draw_words, move=move, words=controller.predicted, texts=texts)
        ).at(room)
    else:
        colour = theme.accent if snapshot.is_our_turn else theme.text
        note = texts.explain(move) if move else _latest_news(controller)
        yield _heading(controller, status.headline(snapshot, texts), header, colour)
        yield Paragraph(note, _NOTE, theme.muted).at(room)


def _heading(
    controller: GameController, text: str, row: FRect, colour: Colour | None = None
) -> Widget:
    fits = controller.app.ruler.width(text, HEADING) <= row.w
    return Label(text, HEADING if fits else STRONG, colour).at(row)


def _how_it_ended(controller: GameController) -> str:
    snapshot, texts = controller.snapshot, controller.app.texts
    cause = ending.cause(snapshot, texts)
    if snapshot.is_at_one_screen and snapshot.report and snapshot.report.winner is not None:
        return f"{winner_sentence(snapshot.report, texts)} {cause}"
    return cause


def _latest_news(controller: GameController) -> str:
    snapshot, computer = controller.snapshot, controller.match.computer
    if computer and not computer.ready and not snapshot.is_our_turn:
        return controller.app.texts("game.status.warming_up")
    news = status.last_turn(snapshot, controller.app.texts)
    if snapshot.is_covered and snapshot.clock and not snapshot.clock.is_running:
        news += "\n" + controller.app.texts("one_screen.clock_waits")
    return news


def _refusal_widgets(
    controller: GameController, refusal: IllegalMove, room: FRect
) -> Iterator[Widget]:
    app, snapshot = controller.app, controller.snapshot
    request = snapshot.word_request
    can_ask = (
        snapshot.is_our_turn and snapshot.is_connected and (not request or request.is_declined)
    )
    if refusal.words and can_ask:
        label = app.texts("game.allow_anyway" if snapshot.is_practice else "game.ask_friend")
        yield Button(label, partial(controller.ask_words, refusal.words)).at(
            cut_bottom(room, 34, 4)
        )
    text = app.texts.explain(refusal)
    style = STRONG if app.ruler.height(text, room.w, STRONG) <= room.h else SMALL
    yield Paragraph(text, style, app.theme.bad).at(room)
