"""Renaming, removing and blocking one friend."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.online.friends import Friend, block_friend, remove_friend, rename_friend
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, columns, cut_top
from stavrolexo.client.window.toolkit.widgets import Button, TextField, Widget
from stavrolexo.core.text import NAME_LENGTH_MAX


class FriendDialog(Dialog):
    body_height = 2 * CONTROL_HEIGHT + 14

    def __init__(self, app: App, friend: Friend, on_change: Callable[[], object]) -> None:
        save = Answer(app.texts("friends.save"), self._rename, "primary")
        answers = [Answer(app.texts("window.cancel")), save]
        super().__init__(app, friend.name, app.texts("friends.rename"), answers)
        self.nickname = TextField(
            friend.name, friend.own_name, NAME_LENGTH_MAX, on_submit=lambda _: self.give(save)
        )
        self.nickname.line = self.nickname.line.all_selected()
        self._friend = friend
        self._on_change = on_change

    def body(self, area: FRect) -> Iterable[Widget]:
        yield self.nickname.at(cut_top(area, CONTROL_HEIGHT, 14), focus=True)
        left, right = columns(cut_top(area, CONTROL_HEIGHT), 2, 10)
        remove = partial(self._confirm, "remove", remove_friend)
        yield Button(self.texts("friends.remove"), remove, icon="delete").at(left)
        block = partial(self._confirm, "block", block_friend)
        yield Button(self.texts("friends.block"), block, icon="shield").at(right)

    def _rename(self) -> None:
        nickname = self.nickname.text
        rename_friend(self._friend.key, "" if nickname == self._friend.own_name else nickname)
        self._on_change()

    def _confirm(self, verb: str, act: Callable[[bytes], None]) -> None:
        def go_ahead() -> None:
            act(self._friend.key)
            self._on_change()

        texts = self.texts
        title = texts(f"friends.{verb}_title", name=self._friend.name)
        answers = [
            Answer(texts("window.cancel")),
            Answer(texts(f"friends.{verb}"), go_ahead, "danger"),
        ]
        self.app.remove(self, Dialog(self.app, title, texts(f"friends.{verb}_message"), answers))
