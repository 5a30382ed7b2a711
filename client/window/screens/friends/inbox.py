"""What friends send while the player is on any screen: invitations, and news of their games."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.online.friends import Friend
from stavrolexo.client.online.joining import Joining
from stavrolexo.client.online.presence.happenings import Happened, Happening
from stavrolexo.client.online.presence.invitations import is_as_invited, join
from stavrolexo.client.online.presence.service import Circle, FriendNow, Presence
from stavrolexo.client.window.screens.friends.card import Notice, notice_widgets
from stavrolexo.client.window.screens.game.resume import resume_game
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.online.meeting import tiles_label
from stavrolexo.client.window.shared.terms import clock_label
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import clean_name
from stavrolexo.protocol.net.presence.messages import Invitation

NOTICE_MS = 20_000
EXCERPT_LENGTH = 70


class NotJoined(Reason):
    WITHDRAWN = "friends.withdrawn"
    OTHER_TERMS = "friends.other_terms"


@dataclass
class _Accepted:
    friend: Friend
    invitation: Invitation
    joining: Joining


class Inbox:
    """One notice shows at a time, and an invitation before any other."""

    def __init__(self, app: App, *, lan: bool) -> None:
        self.app = app
        self.presence = Presence(app.settings, app.wake, lan=lan)
        self.news_count = 0  # Goes up whenever a game has moved on in the background.
        self._settings = app.settings
        self._matches: list[Match] = []
        self._handled: set[tuple[bytes, int]] = set()
        self._rung: set[tuple[bytes, int]] = set()
        self._accepted: _Accepted | None = None
        self._happenings: dict[Path, Happening] = {}
        self._shown: tuple[Happening, int] | None = None

    @property
    def circle(self) -> Circle:
        return self.presence.circle

    def update(self) -> None:
        if self.app.settings != self._settings:
            self._settings = self.app.settings
            self.presence.configure(self._settings)
        games = (scene.match for scene in self.app.scenes if isinstance(scene, GameScene))
        if (matches := [each for each in games if each.snapshot.is_with_friend]) != self._matches:
            self._matches = matches
            self.presence.show(matches)
        self._take_happenings()
        if (asker := self._asker()) and _id(asker) not in self._rung:
            self._rung.add(_id(asker))
            self._ring()
        if self._accepted:
            self._follow_joining(self._accepted)

    def layout(self, area: FRect) -> Iterable[Widget]:
        notice = self._joining_notice() or self._invitation_notice() or self._game_notice()
        return notice_widgets(notice, area, self.app.ruler, self.app.theme) if notice else ()

    def close(self) -> None:
        if self._accepted:
            self._accepted.joining.abandon()
        self.presence.close()

    def accept(self, now: FriendNow) -> None:
        if not now.invitation or self._accepted:
            return
        key, invitation = now.friend.key, now.invitation
        try:
            joining = join(key, invitation, self.app.settings)
        except Problem:
            self.decline(now)
            raise
        self._handled.add(_id(now))
        self.presence.answer(key, invitation, accepts=True)
        self._accepted = _Accepted(now.friend, invitation, joining)
        joining.proposal.add_done_callback(lambda _: self.app.wake())
        joining.match.add_done_callback(lambda _: self.app.wake())

    def decline(self, now: FriendNow) -> None:
        if now.invitation:
            self._handled.add(_id(now))
            self.presence.answer(now.friend.key, now.invitation, accepts=False)

    def open_game(self, record: Path) -> None:
        self._happenings.pop(record, None)
        self.app.close_above(self.app.scenes[0])
        resume_game(self.app, record)

    def _asker(self) -> FriendNow | None:
        asking = (each for each in self.circle.friends if each.invitation)
        return next((each for each in asking if _id(each) not in self._handled), None)

    def _ring(self) -> None:
        self.app.play_sound("chat")
        self.app.ask_attention()

    def _take_happenings(self) -> None:
        while not self.presence.happenings.empty():
            happening = self.presence.happenings.get()
            self._happenings[happening.record] = happening
            self.news_count += 1
            self._ring()
        for match in self._matches:
            self._happenings.pop(match.snapshot.record, None)
        if not (first := next(iter(self._happenings.values()), None)):
            return
        if not self._shown or self._shown[0] is not first or self._asker():
            self._shown = first, self.app.now_ms + NOTICE_MS
        if first.what is not Happened.TIMED_TURN:  # That one stays, since time is being lost.
            self.app.redraw_in(max(self._shown[1] - self.app.now_ms, 0))
            if self.app.now_ms >= self._shown[1]:
                del self._happenings[first.record]

    def _follow_joining(self, accepted: _Accepted) -> None:
        joining, now = accepted.joining, self.circle.find(accepted.friend.key)
        if joining.match.done():
            if joining.match.exception():
                self._give_up()
            self._accepted = None
            match = joining.match.result()
            self.app.close_above(self.app.scenes[0])
            self.app.push(GameScene(self.app, match))
        elif not joining.proposal.done():
            if not (now and now.is_inviting):
                self._give_up()
                raise Problem(NotJoined.WITHDRAWN, name=accepted.friend.name)
        elif is_as_invited(joining.proposal.result().terms, accepted.invitation):
            joining.agree()
        else:
            self._give_up()
            raise Problem(NotJoined.OTHER_TERMS, name=accepted.friend.name)

    def _give_up(self) -> None:
        if accepted := self._accepted:
            self._accepted = None
            accepted.joining.abandon()
            self.presence.answer(accepted.friend.key, accepted.invitation, accepts=False)

    def _joining_notice(self) -> Notice | None:
        if not self._accepted:
            return None
        texts = self.app.texts
        cancel = Answer(texts("window.cancel"), self._give_up)
        friend = self._accepted.friend
        return Notice(texts("friends.starting", name=friend.name), "", [cancel], friend.shown_face)

    def _invitation_notice(self) -> Notice | None:
        if not ((now := self._asker()) and now.invitation):
            return None
        texts, invitation = self.app.texts, now.invitation
        tiles = tiles_label(texts, clean_name(invitation.tiles))
        terms = f"{tiles} · {clock_label(texts, invitation.turn_seconds or 0)}"
        answers = [
            Answer(texts("friends.decline"), partial(self.decline, now)),
            Answer(texts("friends.accept"), partial(self.accept, now), "primary"),
        ]
        title = texts("friends.invited", name=now.friend.name)
        return Notice(title, self._with_warning(terms), answers, now.friend.shown_face)

    def _game_notice(self) -> Notice | None:
        happening = next(iter(self._happenings.values()), None)
        if not (happening and (now := self.circle.find(happening.friend))):
            return None
        texts, record = self.app.texts, happening.record
        answers = [
            Answer(texts("friends.later"), partial(self._happenings.pop, record, None)),
            Answer(texts("friends.open"), partial(self.open_game, record), "primary"),
        ]
        excerpt = happening.text[:EXCERPT_LENGTH] + "…" * (len(happening.text) > EXCERPT_LENGTH)
        title = texts(happening.what, name=now.friend.name)
        return Notice(title, self._with_warning(excerpt), answers, now.friend.shown_face)

    def _with_warning(self, detail: str) -> str:
        """Saying yes leaves the game on the screen, and a friend's clock does not wait."""
        clocks = (match.snapshot.clock for match in self._matches)
        runs_on = any(clock and clock.is_running for clock in clocks)
        warning = self.app.texts("friends.clock_runs_on") if runs_on else ""
        return "\n".join(filter(None, (detail, warning)))


def _id(now: FriendNow) -> tuple[bytes, int]:
    return now.friend.key, now.invitation.number if now.invitation else 0
