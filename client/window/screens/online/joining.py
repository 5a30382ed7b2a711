"""The guest's way in: dialling, being accepted, the host's offer, perhaps its word list."""

from collections.abc import Iterable, Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.online.friends import key_code
from stavrolexo.client.online.joining import Joining, JoinStep, Proposal
from stavrolexo.client.online.relay_choice import with_relays
from stavrolexo.client.online.wording import turn_length
from stavrolexo.client.window.screens.online.meeting import (
    FACE_SIDE,
    MeetingPage,
    is_in_doubt,
    tiles_label,
)
from stavrolexo.client.window.shared.faces import Portrait, own_face
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_left,
    cut_top,
)
from stavrolexo.client.window.toolkit.page import LABEL_WIDTH, note, prose
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Label, ProgressBar, Widget
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.discovery.announcement import Announcement
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.trouble import LinkTrouble

_WANT_A_RELAY = (LinkTrouble.CODE_NOT_NEARBY, LinkTrouble.NEEDS_RELAY)
_WANT_ANOTHER_CODE = (LinkTrouble.WRONG_CODE, LinkTrouble.CODE_DEAD, LinkTrouble.NO_SUCH_CODE)


class JoiningScene(MeetingPage):
    """An offer needs no second click after a code, or if it is what the LAN list showed, `seen`.

    `given` is the target as the player gave it, with any relays that the settings then took out.
    """

    width_max = 660

    def __init__(
        self,
        app: App,
        joining: Joining,
        opener: Scene | None = None,
        seen: Announcement | None = None,
        given: Target | None = None,
    ) -> None:
        super().__init__(app, joining, opener)
        self.joining = joining
        self._seen = seen
        self._given = given or joining.target
        self._step = JoinStep.DIALLING
        # Whoever typed an address wants to know what became of it.
        self.shows_more = not (seen or self._given.code or self._given.fingerprint)

    def title(self) -> str:
        return self.texts("menu.join")

    def update(self) -> None:
        step = self.joining.step
        if step is JoinStep.CHOOSING and self._step is not step:
            if self._holds_no_surprise(self.joining.proposal.result()):
                self.joining.agree()
                step = self.joining.step
            else:
                self.app.play_sound("turn")
                self.app.ask_attention()
        self._step = step
        super().update()

    def body(self, area: FRect) -> Iterable[Widget]:
        return self.cards(area, (area.copy(), self._card))

    def _card(self, room: FRect) -> Iterator[Widget]:
        texts, way_on = self.texts, None
        if self.problem:
            yield Label(texts("joining.failed"), HEADING).at(cut_top(room, 28, 8))
            yield prose(self, room, self.explain(self.problem))
            way_on = self._way_on(self.problem)
        elif self._step is JoinStep.CHOOSING:
            proposal = self.joining.proposal.result()
            yield from self._offer(room, proposal)
            label = texts("joining.play" if proposal.has_words else "joining.fetch_and_play")
            way_on = Button(label, self.joining.agree, "primary")
        else:
            yield from self._progress(room)
        cut_top(room, 8, 0)
        left, right = columns(cut_top(room, CONTROL_HEIGHT), 2)
        if way_on:
            yield way_on.at(right, focus=True)
        yield Button(texts("window.cancel"), self.close).at(left)

    def _way_on(self, problem: Problem) -> Button:
        """There is no “try again” for a wrong code: each time would spend one of its tries."""
        texts = self.texts
        if problem.reason in _WANT_ANOTHER_CODE:
            return Button(texts("joining.other_code"), self.close, "primary")
        if problem.reason in _WANT_A_RELAY:
            ask = partial(ask_consent, self.app, self._try_again, self._given.relays, again=True)
            return Button(texts("relay.yes"), ask, "primary")
        return Button(texts("joining.again"), self._try_again, "primary")

    def _offer(self, room: FRect, proposal: Proposal) -> Iterator[Widget]:
        texts, terms = self.texts, proposal.terms
        is_bundled = terms.words_name == terms.tile_set.language and proposal.has_words
        yield from self.introduce(room, proposal.key, proposal.name, texts("joining.offer"))
        yield from self.who(room, proposal.key, proposal.recognition)
        for key, value in (
            ("host.tiles", tiles_label(texts, terms.tile_set.name)),
            ("joining.words", texts("settings.bundled") if is_bundled else terms.words_name),
            ("host.turn", turn_length(terms.turn_seconds, texts)),
        ):
            row = cut_top(room, 26, 2)
            yield Label(texts(key), colour=self.theme.muted).at(cut_left(row, LABEL_WIDTH))
            yield Label(value, STRONG).at(row)
        if proposal.words_differ:
            cut_top(room, 10, 0)
            key = "joining.words_differ" if proposal.has_words else "joining.words_missing"
            yield prose(self, room, texts(key), colour=self.theme.warning)

    def _progress(self, room: FRect) -> Iterator[Widget]:
        texts, joining = self.texts, self.joining
        row = cut_top(room, FACE_SIDE)
        yield Portrait(own_face(self.app)).at(cut_left(row, FACE_SIDE, 14))
        yield Label(texts(f"joining.{self._step.name.lower()}"), HEADING).at(row)
        if self._step is JoinStep.DIALLING and self.shows_more:
            places = (*joining.target.addresses, *joining.target.relays)
            yield note(self, room, ", ".join(map(str, places)))
        elif self._step is JoinStep.KNOCKING and self.shows_more:
            yield note(self, room, texts("meeting.own_key", code=key_code(joining.identity.public)))
        elif self._step is JoinStep.FETCHING:
            yield ProgressBar(joining.words_fraction).at(cut_top(room, 8))

    def _holds_no_surprise(self, proposal: Proposal) -> bool:
        terms = proposal.terms
        is_as_seen = self._seen == Announcement(
            proposal.name, terms.tile_set.name, terms.turn_seconds
        )
        is_wanted = is_as_seen or self.joining.target.code is not None
        return is_wanted and not is_in_doubt(proposal.recognition) and not proposal.words_differ

    def _try_again(self) -> None:
        app, target = self.app, self.joining.target
        target = target if target.relays else with_relays(self._given, app.settings)
        joining = Joining(target, self.joining.options)
        app.remove(self, JoiningScene(app, joining, self.opener, self._seen, self._given))
