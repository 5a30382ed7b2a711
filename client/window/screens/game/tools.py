"""The column to the right of the board: the status card and the buttons."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.window.screens.game import ending, status
from stavrolexo.client.window.screens.game.controller import Desk
from stavrolexo.client.window.screens.game.layout import GAP
from stavrolexo.client.window.toolkit.geometry import (
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG, Style
from stavrolexo.client.window.toolkit.widgets import Button, Card, Drawing, Label, Paragraph, Widget
from stavrolexo.core.rules.placement import IllegalMove, Scored

_NOTE = Style(14)


def turn_buttons(desk: Desk, row: FRect) -> Iterator[Widget]:
    texts, is_ours = desk.app.texts, desk.snapshot.is_our_turn
    can_play = (is_ours or desk.is_turn_coming) and bool(desk.table.draft.laid)
    pass_place = cut_left(row, row.w * 0.4, GAP)
    yield Button(texts("game.play"), desk.submit, "primary", icon="check", enabled=can_play).at(row)
    yield Button(texts("game.pass.button"), desk.offer_pass, enabled=is_ours).at(pass_place)


def aid_buttons(desk: Desk, row: FRect) -> Iterator[Widget]:
    texts, is_ours = desk.app.texts, desk.snapshot.is_our_turn
    buttons = [Button(texts("game.checker.button"), desk.check_words, icon="search")]
    if desk.match.computer and not desk.is_over:
        buttons.append(
            Button(texts("game.hints.button"), desk.toggle_hints, icon="hint", enabled=is_ours)
        )
    for button, place in zip(buttons, columns(row, len(buttons), GAP), strict=True):
        yield button.at(place)


def rack_buttons(desk: Desk) -> Iterator[Widget]:
    texts, table = desk.app.texts, desk.table
    board, rack = table.board_rect, table.rack_rect
    row = inset(FRect(board.x, rack.y, board.w, rack.h), 0, 5)
    side = rack.x - board.x - 6
    shuffle, sort = columns(cut_left(row, side), 2, 4)
    can_recall = bool(table.draft.laid)
    yield Button(texts("game.shuffle"), table.shuffle, icon="shuffle", icon_only=True).at(shuffle)
    yield Button(texts("game.sort"), table.sort, icon="sort", icon_only=True).at(sort)
    yield Button(texts("game.recall"), table.recall, icon="recall", enabled=can_recall).at(
        cut_right(row, side)
    )


def status_widgets(desk: Desk, rect: FRect) -> Iterator[Widget]:
    texts, theme, snapshot = desk.app.texts, desk.app.theme, desk.snapshot
    room, move = inset(rect, 12, 10), desk.building
    header = cut_top(room, 26, 4)
    yield Card().at(rect)
    if desk.is_over:
        yield Label(texts(f"game.end.{ending.outcome(snapshot)}"), HEADING).at(header)
        yield Paragraph(ending.cause(snapshot, texts), _NOTE, theme.muted).at(room)
    elif refusal := desk.table.refusal:
        yield from _refusal_widgets(desk, refusal, header.union(room))
    elif desk.hints:
        yield Label(texts("game.hints.title"), STRONG).at(header)
        yield desk.hints.at(inset(room, -6, 0))
    elif isinstance(move, Scored):
        yield Label(texts("game.status.points", count=move.score), HEADING).at(header)
        yield Drawing(partial(status.draw_words, move=move, words=desk.side, texts=texts)).at(room)
    else:
        colour = theme.accent if snapshot.is_our_turn else theme.text
        note = texts.explain(move) if move else _latest_news(desk)
        yield Label(status.headline(snapshot, texts), HEADING, colour).at(header)
        yield Paragraph(note, _NOTE, theme.muted).at(room)


def _latest_news(desk: Desk) -> str:
    snapshot, computer = desk.snapshot, desk.match.computer
    if computer and not computer.ready and not snapshot.is_our_turn:
        return desk.app.texts("game.status.warming_up")
    return status.last_turn(snapshot, desk.app.texts)


def _refusal_widgets(desk: Desk, refusal: IllegalMove, room: FRect) -> Iterator[Widget]:
    app, snapshot = desk.app, desk.snapshot
    request = snapshot.word_request
    can_ask = (
        snapshot.is_our_turn and snapshot.is_connected and (not request or request.is_declined)
    )
    if refusal.words and can_ask:
        label = app.texts("game.allow_anyway" if snapshot.level else "game.ask_friend")
        yield Button(label, partial(desk.match.ask_words, refusal.words)).at(
            cut_bottom(room, 34, 4)
        )
    text = app.texts.explain(refusal)
    style = STRONG if app.ruler.height(text, room.w, STRONG) <= room.h else SMALL
    yield Paragraph(text, style, app.theme.bad).at(room)
