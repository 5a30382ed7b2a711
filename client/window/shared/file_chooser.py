"""Picking a file to open, since pygame has no system dialog for it."""

import os
import string
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pygame
from pygame import FRect

from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.clipboard import pasted_text
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_left, cut_right, cut_top
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, STRONG
from stavrolexo.client.window.toolkit.widgets import Button, Label, ListView, TextField, Widget
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import normalise


class Item(NamedTuple):
    path: Path
    is_folder: bool


class FileChooser(Dialog):
    """Lists the files that end in one of `suffixes`. Any other can be typed, or dropped on it."""

    width = 780
    body_height, body_height_min = 350, 280

    def __init__(
        self, app: App, title: str, suffixes: Sequence[str], on_choose: Callable[[Path], object]
    ) -> None:
        self._open = Answer(app.texts("chooser.open"), kind="primary")
        super().__init__(app, title, answers=[Answer(app.texts("window.cancel")), self._open])
        self._suffixes, self._on_choose = tuple(suffixes), on_choose
        self._places = _places()
        self._last_typed = ""  # A drive's letter, if a colon follows.
        self.folder = next(iter(self._places.values()), Path.cwd())
        self.address = TextField("", self.texts("chooser.address"), on_submit=self._visit_typed)
        self.files = ListView(self._draw_item, 34, on_open=lambda item: self.visit(item.path))
        try:
            self.visit(self.folder)
        except Problem as problem:
            app.complain(problem)

    def body(self, area: FRect) -> Iterable[Widget]:
        bar = cut_top(area, CONTROL_HEIGHT)
        side = cut_left(area, 170)
        can_climb = self.folder.parent != self.folder
        climb = partial(self.visit, self.folder.parent)
        up = Button(self.texts("chooser.up"), climb, icon="left", enabled=can_climb)
        yield up.at(cut_left(bar, side.w))
        yield self.address.at(bar)
        for label, folder in self._places.items():
            if side.h >= 34:
                name = label if label == folder.anchor else self.texts(f"chooser.{label}")
                yield Button(name, partial(self.visit, folder), "quiet").at(cut_top(side, 34, 3))
        yield self.files.at(area, focus=True)
        if not self.files.items:
            empty = self.texts("chooser.empty", suffixes=self._suffixes)
            yield Label(empty, colour=self.theme.muted, align="centre").at(area)

    def visit(self, path: Path) -> None:
        """Show a folder, or choose a file."""
        try:
            items = self._list(path)
        except NotADirectoryError:
            self.close()
            self._on_choose(path)
        except (FileNotFoundError, ValueError):
            raise Problem(FileTrouble.MISSING, path=path) from None
        except OSError as error:
            raise Problem(FileTrouble.UNREADABLE, path=path, cause=error.strerror) from None
        else:
            self.folder, self.address.text = path, str(path)
            self.files.items, self.files.index = items, None
            self.files.scroll_to(0)

    def give(self, answer: Answer) -> None:
        if answer is not self._open:
            self.close()
        elif self.focus is self.address or not self.files.activate():
            self._visit_typed(self.address.text)

    def on_drop(self, path: Path) -> None:
        self.visit(path)

    def on_key(self, key: Key) -> bool:
        if key == Key(pygame.K_v, command=True) and (pasted := pasted_text().strip()):
            self.focus, self.address.text = self.address, pasted
            return True
        return super().on_key(key)

    def on_text(self, text: str) -> None:
        """A letter goes to the next name that starts with it, and a path to the address."""
        before, self._last_typed = self._last_typed, text
        if text.startswith(("/", "\\", "~", ":")):
            self.focus, self.address.text = self.address, before * (text == ":") + text
            return
        items, after = self.files.items, self.files.index
        start = normalise(text)
        found = [i for i, item in enumerate(items) if normalise(item.path.name).startswith(start)]
        if found:
            self.files.show(next((i for i in found if after is None or i > after), found[0]))

    def _visit_typed(self, text: str) -> None:
        # Windows' "Copy as path" adds quotation marks. Path's own expanduser raises on `~nobody`.
        self.visit(self.folder / os.path.expanduser(text.strip().strip('"')))  # noqa: PTH111

    def _list(self, folder: Path) -> list[Item]:
        with os.scandir(folder) as entries:
            shown = [entry for entry in entries if not entry.name.startswith(".")]
        items = [Item(Path(entry), os.path.isdir(entry)) for entry in shown]  # noqa: PTH112
        wanted = (x for x in items if x.is_folder or x.path.name.lower().endswith(self._suffixes))
        return sorted(wanted, key=lambda item: (not item.is_folder, normalise(item.path.name)))

    def _draw_item(self, canvas: Canvas, rect: FRect, item: Item) -> None:
        if item.is_folder:
            canvas.icon("right", cut_right(rect, 20).center, canvas.theme.muted, 14)
        canvas.text(item.path.name, rect, STRONG if item.is_folder else BODY)


def _places() -> dict[str, Path]:
    places = {
        "downloads": platformdirs.user_downloads_path(),
        "documents": platformdirs.user_documents_path(),
        "desktop": platformdirs.user_desktop_path(),
        "home": Path.home(),
    }
    if sys.platform == "win32":
        places |= {f"{drive}:\\": Path(f"{drive}:\\") for drive in string.ascii_uppercase[2:]}
    return {label: path for label, path in places.items() if os.path.isdir(path)}  # noqa: PTH112
