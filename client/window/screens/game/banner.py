"""Whatever holds the game up or awaits an answer, with the buttons that deal with it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game.status import their_name
from stavrolexo.client.window.screens.game.trouble import describe_trouble, is_cut_off, is_just_away
from stavrolexo.client.window.shared.guides import RulesCard
from stavrolexo.client.window.shared.link import Link
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    columns,
    cut_bottom,
    cut_left,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG, Ruler
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Paragraph, Widget
from stavrolexo.core.rules.game import TurnKind

BUTTON_HEIGHT = 34
TEXT_HEIGHT_MAX = 10 * SMALL.line_height
PADDING_ACROSS, PADDING_DOWN = 12, 8


class Banner(NamedTuple):
    text: str
    answers: tuple[Answer, ...] = ()
    is_warning: bool = False
    link: Answer | None = None


def banner_for(app: App, snapshot: Snapshot, match: Match) -> Banner | None:
    """The most pressing one."""
    texts = app.texts
    if not match.is_running:
        return Banner(texts("game.banner.stopped"), is_warning=True)
    if snapshot.phase is Phase.OVER:
        return next(_afterwards(app, snapshot, match), None)
    urgent = [*_troubles(app, snapshot, match), *_requests(texts, snapshot, match)]
    if urgent or app.settings.knows_rules:
        return next(iter(urgent), None)
    teach = Answer(texts("menu.rules"), lambda: app.push(RulesCard(app, snapshot.terms.tile_set)))
    return Banner(texts("game.banner.newcomer"), (teach,))


def _troubles(app: App, snapshot: Snapshot, match: Match) -> Iterator[Banner]:
    texts, answers, link = app.texts, [], None
    if is_cut_off(snapshot):
        link = Answer(texts("resume.help"), partial(_help_to_reconnect, app, match))
    if snapshot.can_claim:
        confirm = partial(_confirm_claim, app, match, their_name(snapshot, texts))
        answers.append(Answer(texts("game.banner.claim"), confirm))
    if text := describe_trouble(snapshot, texts, app.now_ms):
        if snapshot.claim_at_ms and snapshot.is_overdue:
            app.redraw_in(60_000)
        yield Banner(text, tuple(answers), not is_just_away(snapshot), link)


def _requests(texts: Texts, snapshot: Snapshot, match: Match) -> Iterator[Banner]:
    request, yes, no = snapshot.word_request, texts("game.banner.yes"), texts("game.banner.no")
    name, turns = their_name(snapshot, texts), snapshot.game.turns
    if request and request.seat is not snapshot.seat and not request.is_declined:
        allow = Answer(yes, partial(match.answer_words, True), "primary")
        words = request.words
        text = texts("game.banner.words_asked", words=words, count=len(words), name=name)
        yield Banner(text, (Answer(no, partial(match.answer_words, False)), allow))
    if snapshot.is_paused:
        resume = Answer(texts("game.resume"), match.end_pause, "primary")
        has_walked_away = snapshot.is_practice and turns and turns[-1].kind is TurnKind.TIMEOUT
        key = "game.banner.walked_away" if has_walked_away else "game.banner.paused"
        yield Banner(texts(key), (resume,))
    elif snapshot.pause_asked_by is snapshot.seat.other:
        accept = Answer(yes, partial(match.answer_pause, True), "primary")
        decline = Answer(no, partial(match.answer_pause, False))
        yield Banner(texts("game.banner.pause_asked", name=name), (decline, accept))
    elif snapshot.pause_asked_by is snapshot.seat and snapshot.is_with_friend:
        yield Banner(texts("game.banner.pause_sent"))
    if request and request.seat is snapshot.seat and snapshot.is_with_friend:
        key = "game.banner.words_declined" if request.is_declined else "game.banner.words_sent"
        text = texts(key, words=request.words, name=name)
        if snapshot.terms.turn_seconds and not request.is_declined:
            text += " " + texts("game.banner.clock_runs")
        yield Banner(text, is_warning=request.is_declined)
    if snapshot.phase in (Phase.OPENING, Phase.SHUFFLING):
        yield Banner(texts("game.banner.shuffling"))


def _afterwards(app: App, snapshot: Snapshot, match: Match) -> Iterator[Banner]:
    texts, name = app.texts, their_name(snapshot, app.texts)
    if snapshot.is_settled and not snapshot.is_connected:
        yield Banner(texts("game.banner.left", name=name))
    yield from _troubles(app, snapshot, match)
    if snapshot.rematch_asked_by is snapshot.seat.other:
        accept = Answer(texts("game.banner.yes"), match.ask_rematch, "primary")
        decline = Answer(texts("game.banner.no"), match.decline_rematch)
        yield Banner(texts("game.banner.rematch_asked", name=name), (decline, accept))
    elif snapshot.rematch_asked_by is snapshot.seat:
        yield Banner(texts("game.banner.rematch_sent"))
    elif snapshot.is_rematch_declined:
        yield Banner(texts("game.banner.rematch_declined", name=name))


def _help_to_reconnect(app: App, match: Match) -> None:
    # It loads the network code, which practice does without.
    from stavrolexo.client.window.screens.game.reconnecting import ReconnectDialog

    app.push(ReconnectDialog(app, match))


def _confirm_claim(app: App, match: Match, name: str) -> None:
    texts = app.texts
    answers = [
        Answer(texts("game.claim.wait")),
        Answer(texts("game.claim.end"), match.claim, "danger"),
    ]
    detail = texts("game.claim.detail", name=name)
    app.push(Dialog(app, texts("game.claim.title"), detail, answers))


def banner_widgets(app: App, banner: Banner, column: FRect) -> Iterator[Widget]:
    """Take the room that `banner` needs from the top of `column`."""
    ruler, width, count = app.ruler, column.w - 2 * PADDING_ACROSS, len(banner.answers)
    widest = max((ruler.width(each.label, STRONG) for each in banner.answers), default=0)
    is_stacked = (widest + 20) * count > width
    buttons_height = (BUTTON_HEIGHT + 6) * (count if is_stacked else min(count, 1))
    text, link, around = banner.text, banner.link, 2 * PADDING_DOWN + buttons_height
    text_height_max = min(TEXT_HEIGHT_MAX, column.h - around - Link.HEIGHT)
    if ruler.height(text, width, SMALL) > text_height_max + (0 if link else Link.HEIGHT):
        text = _beginning(ruler, text, width, text_height_max)
        link = Answer(app.texts("meeting.more"), partial(_show_whole, app, banner))
    height = around + ruler.height(text, width, SMALL) + Link.HEIGHT * bool(link)
    card = cut_top(column, height, 8)
    colour = app.theme.warning if banner.is_warning else app.theme.accent

    def paint(canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, mix(canvas.theme.card, colour, 0.1), 12)
        canvas.outline(rect, colour, 12, 1.5)

    room = inset(card, PADDING_ACROSS, PADDING_DOWN)
    buttons = cut_bottom(room, buttons_height, 0)
    cut_top(buttons, 6, 0)
    yield Drawing(paint).at(card)
    places = (rows if is_stacked else columns)(buttons, count, 6)
    for answer, place in zip(banner.answers, places, strict=True):
        assert answer.action
        yield Button(answer.label, answer.action, answer.kind).at(place)
    if link and link.action:
        button, row = Link(link.label, link.action), cut_bottom(room, Link.HEIGHT, 0)
        yield button.at(cut_left(row, button.width(ruler)).move(-7, 2))
    yield Paragraph(text, SMALL).at(room)


def _beginning(ruler: Ruler, text: str, width: float, height: float) -> str:
    *lines, last = ruler.wrap(text, width, SMALL)[: max(1, int(height / SMALL.line_height))]
    return "\n".join([*lines, last[: ruler.count_fitting(last, width, SMALL, "…")] + "…"])


def _show_whole(app: App, banner: Banner) -> None:
    close = Answer(app.texts("window.close"), kind="primary")
    app.push(Dialog(app, "", banner.text, [banner.link, close] if banner.link else ()))
