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
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import columns, cut_bottom, cut_top, inset, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Paragraph, Widget
from stavrolexo.core.rules.game import TurnKind

BUTTON_HEIGHT = 34
TEXT_HEIGHT_MAX = 10 * SMALL.line_height


class Banner(NamedTuple):
    text: str
    answers: tuple[Answer, ...] = ()
    is_warning: bool = False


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
    texts, answers = app.texts, []
    if is_cut_off(snapshot):
        answers.append(Answer(texts("resume.new_address"), partial(_ask_for_address, app, match)))
    if snapshot.can_claim:
        confirm = partial(_confirm_claim, app, match, their_name(snapshot, texts))
        answers.append(Answer(texts("game.banner.claim"), confirm))
    if text := describe_trouble(snapshot, texts, app.now_ms):
        if snapshot.claim_at_ms and snapshot.is_overdue:
            app.redraw_in(60_000)
        yield Banner(text, tuple(answers), is_warning=not is_just_away(snapshot))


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
        yield Banner(texts(key, words=request.words, name=name), is_warning=request.is_declined)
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


def _ask_for_address(app: App, match: Match) -> None:
    # It loads the network code, which practice does without.
    from stavrolexo.client.window.screens.game.address import ask_for_address

    ask_for_address(app, match)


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
    text_height = min(app.ruler.height(banner.text, column.w - 24, SMALL), TEXT_HEIGHT_MAX)
    count = len(banner.answers)
    widest = max((app.ruler.width(each.label, STRONG) for each in banner.answers), default=0)
    is_stacked = (widest + 20) * count > column.w - 24
    buttons_height = (BUTTON_HEIGHT + 6) * (count if is_stacked else min(count, 1))
    card = cut_top(column, text_height + 20 + buttons_height, 8)
    colour = app.theme.warning if banner.is_warning else app.theme.accent

    def paint(canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, mix(canvas.theme.card, colour, 0.1), 12)
        canvas.outline(rect, colour, 12, 1.5)

    room = inset(card, 12, 10)
    buttons = cut_bottom(room, buttons_height, 0)
    cut_top(buttons, 6, 0)
    yield Drawing(paint).at(card)
    yield Paragraph(banner.text, SMALL).at(room)
    for answer, place in zip(
        banner.answers, (rows if is_stacked else columns)(buttons, count, 6), strict=True
    ):
        assert answer.action
        yield Button(answer.label, answer.action, answer.kind).at(place)
