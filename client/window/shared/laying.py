"""A screen on which tiles are laid outside a game. Its keys are those of a game."""

from collections.abc import Callable, Iterator

from pygame import FRect

from stavrolexo.client.window.board.board_input import BoardInput
from stavrolexo.client.window.shared.guides import shortcut_for
from stavrolexo.client.window.toolkit.geometry import columns
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Widget


class LayingScene(Scene):
    board_input: BoardInput

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """By their names in `guides.SHORTCUTS`."""
        return {"shuffle": self.board_input.shuffle, "sort": self.board_input.sort}

    def rack_tools(self, area: FRect) -> Iterator[Widget]:
        board = self.board_input
        actions = {"recall": board.recall, "shuffle": board.shuffle, "sort": board.sort}
        for (name, action), place in zip(actions.items(), columns(area, 3, 8), strict=True):
            yield Button(self.texts(f"game.{name}"), action, icon=name, icon_only=True).at(place)

    def on_key(self, key: Key) -> bool:
        if action := self.shortcuts().get(shortcut_for(key)):
            action()
        return action is not None

    def on_text(self, text: str) -> None:
        """Letters typed on a button or a list are meant for the board."""
        if text.strip() and self.board_input.type_text(text):
            self.focus = self.board_input
