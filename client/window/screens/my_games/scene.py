"""My games: carry one on, review, export or delete it, and see how they add up."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from stavrolexo.client.games import library
from stavrolexo.client.games.game_file import SUFFIXES, open_game
from stavrolexo.client.games.game_index import IndexedGame, Need
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.player_record import HeadToHead
from stavrolexo.client.online.presence.holds import released
from stavrolexo.client.window.screens.game.resume import resume_game
from stavrolexo.client.window.screens.my_games.form_panel import FormPanel
from stavrolexo.client.window.screens.my_games.game_card import card_widgets
from stavrolexo.client.window.screens.my_games.game_row import (
    ROW_HEIGHT,
    date_played,
    draw_game_row,
    game_name,
)
from stavrolexo.client.window.screens.my_games.loader import GameListLoader
from stavrolexo.client.window.screens.my_games.record import (
    TALLY_HEIGHT,
    draw_head_to_head,
    record_widgets,
)
from stavrolexo.client.window.screens.review.saving import export_gcg, export_picture
from stavrolexo.client.window.screens.review.scene import open_review
from stavrolexo.client.window.shared.file_chooser import FileChooser
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.page import Page
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Choice,
    Label,
    ListView,
    Paragraph,
    Widget,
)
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.protocol.log.report import Report, Status

RECORD_HEIGHT_MIN = 460  # For its two charts.


def _delete(record: Path) -> None:
    with released(record):
        library.delete(record)


class LibraryScene(Page):
    height_min = 0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tab = "games"
        self.loader = GameListLoader(app, self._relist)
        self.games: ListView[IndexedGame] = ListView(self._draw_row, ROW_HEIGHT, on_open=self._open)
        self.tallies: ListView[HeadToHead] = ListView(
            partial(draw_head_to_head, texts=self.texts), TALLY_HEIGHT
        )
        self.form = FormPanel(app)
        self._report: Report | None = None  # Of the selected game.

    def title(self) -> str:
        return self.texts("menu.library")

    def on_show(self) -> None:
        self.loader.start()

    def on_close(self) -> None:
        self.loader.stop()
        self.form.follow(None)

    def on_drop(self, path: Path) -> None:
        open_review(self.app, path)

    def update(self) -> None:
        is_record_shown = self.app.scene is self and self.tab == "record"
        self.form.follow(self.loader.record if is_record_shown else None)
        if self.app.scene is not self:
            self.loader.stop()  # A game or a review needs the processor more.
        elif entry := self.games.selected:
            self._report = self.loader.preview(entry)

    def on_key(self, key: Key) -> bool:
        entry = self.games.selected if self.tab == "games" else None
        if key == Key(pygame.K_o, command=True):
            self._choose_file()
        elif entry and key == Key(pygame.K_DELETE):
            self._ask_delete(entry)
        else:
            return False
        return True

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        texts, padding = self.texts, 20 if self.app.is_tight else 52
        label = texts("library.open_file")
        place = cut_right(bar, self.app.ruler.width(label, STRONG) + padding)
        tabs = {name: texts(f"library.{name}") for name in ("games", "record")}
        yield Choice(tabs, self.tab, self._choose_tab).at(cut_right(bar, 230))
        yield Button(label, self._choose_file, icon="plus").at(place)

    def body(self, area: FRect) -> Iterable[Widget]:
        texts, record = self.texts, self.loader.record
        done, total = self.loader.progress or (0, 0)
        if total:
            reading, line = texts("library.reading", done=done, total=total), SMALL.line_height
            yield Label(reading, SMALL, self.theme.muted, "centre").at(cut_bottom(area, line, 4))
        if self.tab == "games" and (entry := self.games.selected):
            details = cut_right(area, area.w * 0.4)
            yield Card().at(area)
            yield self.games.at(inset(area, 6), focus=True)
            yield Card().at(details)
            room = inset(details, 14, 12)
            buttons = cut_bottom(room, 2 * CONTROL_HEIGHT + 4, 8)
            yield from card_widgets(self.app, room, entry, self._report)
            yield from self._buttons(buttons, entry)
        elif self.tab == "record" and record and record.opponents:
            yield from record_widgets(area, record, self.tallies, texts, self.form)
        else:
            yield from self._nothing(area, "empty" if self.tab == "games" else "no_record")

    def _nothing(self, area: FRect, key: str) -> Iterator[Widget]:
        yield Card().at(area)
        if self.loader.progress is None:  # Until then, there may yet be something.
            room, detail = centred(area, 520, 110), self.texts(f"library.{key}_detail")
            if key == "no_record" and self.loader.record and self.loader.record.assisted:
                key, detail = "none_count", self.texts("library.only_assisted")
            yield Label(self.texts(f"library.{key}"), HEADING, align="centre").at(cut_top(room, 28))
            yield Paragraph(detail, colour=self.theme.muted, align="centre").at(room)

    def _buttons(self, area: FRect, entry: IndexedGame) -> Iterator[Widget]:
        texts, is_readable = self.texts, entry.status is not Status.DAMAGED
        top = cut_top(area, CONTROL_HEIGHT - 2, 8)
        if entry.need:
            label = texts("library.resume" if entry.need is Need.MOVES else "library.finish_check")
            resume = Button(label, partial(resume_game, self.app, entry.record), "primary")
            yield resume.at(cut_left(top, top.w * 0.56, 8))
        review = partial(open_review, self.app, entry.record)
        yield Button(
            texts("library.review"),
            review,
            "plain" if entry.need else "primary",
            enabled=is_readable,
        ).at(top)
        export = Button(
            texts("library.export"),
            partial(self._ask_export, entry),
            icon="save",
            enabled=is_readable,
        )
        yield export.at(cut_left(area, area.w * 0.56, 8))
        yield Button(texts("library.delete"), partial(self._ask_delete, entry), icon="delete").at(
            area
        )

    def _relist(self) -> None:
        """Keep the same game selected, or else the one that took its place."""
        before, entries = self.games.selected, self.loader.entries
        same = (at for at, entry in enumerate(entries) if before and entry.record == before.record)
        self.games.items = entries
        self.games.index = next(same, max(0, min(self.games.index or 0, len(entries) - 1)))

    def _choose_tab(self, tab: str) -> None:
        self.tab, self.height_min = tab, RECORD_HEIGHT_MIN if tab == "record" else 0

    def _draw_row(self, canvas: Canvas, rect: FRect, entry: IndexedGame) -> None:
        draw_game_row(canvas, rect, entry, self.texts, self.loader.faces)

    def _choose_file(self) -> None:
        title = self.texts("library.open_title")
        self.app.push(FileChooser(self.app, title, SUFFIXES, partial(open_review, self.app)))

    def _open(self, entry: IndexedGame) -> None:
        (resume_game if entry.need is Need.MOVES else open_review)(self.app, entry.record)

    def _ask_export(self, entry: IndexedGame) -> None:
        def export(save: Callable[[App, Transcript], None]) -> None:
            read = partial(open_game, entry.record)
            self.app.in_background(read, lambda game: save(self.app, game.transcript))

        texts = self.texts
        answers = [
            Answer(texts("window.cancel")),
            Answer(texts("library.as_picture"), partial(export, export_picture)),
            Answer(texts("library.as_gcg"), partial(export, export_gcg), "primary"),
        ]
        is_set = entry.origin is Origin.POSITION
        detail = texts("library.export_position" if is_set else "library.export_detail")
        self.app.push(Dialog(self.app, texts("library.export_title"), detail, answers))

    def _ask_delete(self, entry: IndexedGame) -> None:
        texts = self.texts
        kinds = {Origin.IMPORTED: "imported", Origin.ONE_SCREEN: "shared"}
        warning = texts(
            f"library.delete_{kinds.get(entry.origin, 'detail')}",
            name=game_name(entry, texts),
            date=date_played(entry, texts),
        )
        if entry.need is Need.MOVES:
            warning += " " + texts("library.delete_unfinished")
        delete = partial(
            self.app.in_background,
            partial(_delete, entry.record),
            lambda _: self.loader.start(),
        )
        answers = [
            Answer(texts("window.cancel")),
            Answer(texts("library.delete"), delete, "danger"),
        ]
        self.app.push(Dialog(self.app, texts("library.delete_title"), warning, answers))
