"""The open window: its stack of scenes, its settings, and the loop that feeds and draws them."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

import pygame
from pygame.event import Event

from stavrolexo.client.storage.log_file import unexpected
from stavrolexo.client.storage.settings import Settings, load_settings, save_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.toolkit.geometry import Point, is_tight, pixels_per_unit
from stavrolexo.client.window.toolkit.keys import (
    Key,
    Keyboard,
    forget_dead_key,
    is_full_screen_key,
    without_echoes,
)
from stavrolexo.client.window.toolkit.layer import Layer
from stavrolexo.client.window.toolkit.notices import Toast, draw_tip, draw_toast, reading_time_ms
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import Ruler
from stavrolexo.client.window.toolkit.paint.theme import Theme, chosen_theme
from stavrolexo.client.window.toolkit.sounds import Speaker
from stavrolexo.client.window.toolkit.widgets import TextField
from stavrolexo.client.window.toolkit.window_size import SizeKeeper
from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem

T = TypeVar("T")

WAKE = pygame.event.custom_type()
FRAME_MS = 16
ALERT_MS = 1000  # For this long after an event, the next is seen at once.
DOZE_MS = 20


class App:
    """Only `wake` and `call_soon` may be called from other threads."""

    def __init__(self, window: pygame.Window, settings: Settings) -> None:
        self.window = window
        self.settings = settings
        self.scenes: list[Layer] = []
        self.floating: Layer | None = None  # Above every scene. It never takes the keyboard.
        self.pointer: Point | None = None
        self.is_using_keys = False
        self.size_keeper = SizeKeeper(window, self.change_settings)
        self.now_ms = now_ms()  # When this frame began.
        self.canvas = self._new_canvas()
        self.last_toast: Toast | None = None
        self._pointer_shape = pygame.SYSTEM_CURSOR_ARROW
        self._stirred_ms = self.now_ms
        self._keyboard = Keyboard()
        self._typing_into: tuple[Layer | None, object] = (None, None)
        self._speaker = Speaker()
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._next_frame_ms: int | None = self.now_ms

    @property
    def scene(self) -> Layer | None:
        return self.scenes[-1] if self.scenes else None

    @property
    def visible_scenes(self) -> list[Layer]:
        opaque = (index for index, scene in enumerate(self.scenes) if not scene.is_overlay)
        return self.scenes[max(opaque, default=0) :]

    @property
    def texts(self) -> Texts:
        return Texts(self.settings.language)

    @property
    def theme(self) -> Theme:
        return chosen_theme(self.settings.theme, self.settings.tile_style)

    @property
    def ruler(self) -> Ruler:
        return self.canvas.ruler

    @property
    def is_tight(self) -> bool:
        """Whether large text has left the screens less than their usual room."""
        return is_tight(self.canvas.area)

    def push(self, scene: Layer) -> None:
        self.scenes.append(scene)
        scene.on_show()

    def remove(self, scene: Layer, successor: Layer | None = None) -> None:
        """Close `scene` and every scene above it, and put `successor` in its place."""
        if scene not in self.scenes:
            return
        while scene in self.scenes:
            self.scenes.pop().on_close()
        if successor:
            self.push(successor)
        elif self.scene:
            self.scene.on_show()

    def close_above(self, scene: Layer) -> None:
        if above := self.scenes[self.scenes.index(scene) + 1 :]:
            self.remove(above[0])

    def quit(self) -> None:
        self.size_keeper.settle()
        while self.scenes:
            self.scenes.pop().on_close()
        if floating := self.floating:
            self.floating = None
            floating.on_close()

    def ask_to_quit(self) -> None:
        if all(each.may_quit() for each in self.scenes[::-1]):
            self.quit()

    def change_settings(self, **changes: Any) -> None:
        """Apply and store changes. If they cannot be stored they still hold for this run."""
        self.settings = replace(self.settings, **changes)
        with self._reporting():
            # Only the changes: another window may have stored its own since we read the file.
            save_settings(replace(load_settings()[0], **changes))

    @property
    def is_fullscreen(self) -> bool:
        return self.size_keeper.is_fullscreen

    def toggle_fullscreen(self) -> None:
        self.size_keeper.toggle_fullscreen()

    def toast(self, text: str, *, is_warning: bool = False) -> None:
        self.last_toast = Toast(text, is_warning, now_ms() + reading_time_ms(text))

    def complain(self, problem: Problem) -> None:
        self.toast(self.texts.explain(problem), is_warning=True)

    def play_sound(self, name: str) -> None:
        if self.settings.sound and self.settings.volume:
            self._speaker.play(name, self.settings.volume / 100)

    def ask_attention(self) -> None:
        if not self.window.focused:
            with contextlib.suppress(pygame.error):  # Not every desktop can.
                self.window.flash(pygame.FLASH_UNTIL_FOCUSED)

    def redraw_in(self, delay_ms: int = FRAME_MS) -> None:
        """Ask for another frame. Each frame must ask again."""
        due_ms = self.now_ms + delay_ms
        self._next_frame_ms = min(due_ms, self._next_frame_ms or due_ms)

    def wake(self) -> None:
        with contextlib.suppress(pygame.error):  # The window may have closed.
            pygame.event.post(Event(WAKE))

    def call_soon(self, action: Callable[[], object]) -> None:
        self._calls.put(action)
        self.wake()

    def in_background(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Problem], object] | None = None,
    ) -> None:
        """Run `work` on a thread, then `done` or `failed` on the window's."""

        def fail(problem: Problem) -> None:
            self.call_soon(partial(failed or self.complain, problem))

        def run() -> None:
            try:
                self.call_soon(partial(done, work()))
            except Problem as problem:
                fail(problem)
            except Exception as error:  # Our own bug, but the scene must not wait for ever.
                fail(unexpected(error))

        threading.Thread(target=run, daemon=True).start()

    def run(self) -> None:
        while self.scenes:
            self.step(self._await_frame())

    def _await_frame(self) -> list[Event]:
        """Sleep until there are events, which are returned, or until a frame is due.

        Unlike `pump`, `wait` lets other threads run while Windows holds a dragged window. But it
        polls a thousand times a second, so a window that is left alone dozes between short waits.
        """
        while True:
            due_ms = self._next_frame_ms or now_ms() + ALERT_MS
            until_ms = min(due_ms, self._stirred_ms + ALERT_MS)
            first = pygame.event.wait(max(1, until_ms - now_ms()))
            if first.type != pygame.NOEVENT:
                self._stirred_ms = now_ms()
                # A mouse may report far more often than a screen can show.
                pygame.time.wait(max(0, self.now_ms + FRAME_MS // 2 - now_ms()))
                return [first, *pygame.event.get(pump=False)]
            if now_ms() >= due_ms:
                return []
            pygame.time.wait(min(DOZE_MS, due_ms - now_ms()))

    def step(self, events: list[Event]) -> None:
        """Act on `events` and draw one frame."""
        self.now_ms, self._next_frame_ms = now_ms(), None
        self.canvas = self._new_canvas()
        while not self._calls.empty():
            with self._reporting():
                self._calls.get()()
        for event in without_echoes(events):
            self.size_keeper.notice(event, self.now_ms)
            if event.type in _AIMED_EVENTS:
                self._catch_up()
            with self._reporting():
                self._handle(event)
        self._catch_up()
        self._repeat_held_key()
        self._follow_focus()
        self._keep_size()
        self._draw()

    def _repeat_held_key(self) -> None:
        if self.scene and (key := self._keyboard.repeat(self.now_ms)):
            with self._reporting():
                self.scene.key(key)
            self._catch_up()
        if self._keyboard.repeat_at_ms:
            self.redraw_in(max(self._keyboard.repeat_at_ms - self.now_ms, 0))

    def _keep_size(self) -> None:
        if (due_ms := self.size_keeper.due_ms) is None:
            return
        if due_ms <= self.now_ms:
            self.size_keeper.settle()
        else:
            self.redraw_in(due_ms - self.now_ms)

    def _follow_focus(self) -> None:
        focus = self.scene.focus if self.scene else None
        # Only a field is sure to be the same object in the next layout.
        target = (self.scene, focus if isinstance(focus, TextField) else type(focus))
        if target != self._typing_into:
            self._typing_into = target
            forget_dead_key()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.complain(problem)

    def _new_canvas(self) -> Canvas:
        surface = self.window.get_surface()
        scale = pixels_per_unit(self.window.size, surface.size, self.settings.text_size)
        return Canvas(surface, self.theme, scale)

    def _catch_up(self) -> None:
        self.canvas = self._new_canvas()  # The text size may have changed.
        updated: list[Layer] = []  # An update may open or close other scenes.
        while scene := next((each for each in self.scenes if each not in updated), None):
            updated.append(scene)
            with self._reporting():
                scene.update()
        if self.floating:
            with self._reporting():
                self.floating.update()
        for layer in filter(None, (self.floating, *self.visible_scenes)):
            is_pointed_at = layer is self.floating or layer is self._layer_under_pointer()
            layer.arrange(self.canvas.area, self.pointer if is_pointed_at else None)

    def _layer_under_pointer(self) -> Layer | None:
        widgets = self.floating.widgets if self.floating and self.pointer else ()
        is_covered = any(widget.rect.collidepoint(self.pointer or (0, 0)) for widget in widgets)
        return self.floating if is_covered else self.scene

    def _draw(self) -> None:
        canvas = self.canvas = self._new_canvas()
        canvas.surface.fill(self.theme.page)
        for scene in self.visible_scenes:
            canvas.written.clear()
            scene.draw(canvas)
        if self.floating:
            self.floating.draw(canvas)
        for widget in self.scene.widgets if self.scene else ():
            if widget.tip and (widget.shows_focus if self.is_using_keys else widget.pointer):
                draw_tip(canvas, widget)
        if self.last_toast and self.last_toast.until_ms > self.now_ms:
            draw_toast(canvas, self.last_toast)
            self.redraw_in(self.last_toast.until_ms - self.now_ms)
        self.window.flip()
        self._shape_pointer()

    def _shape_pointer(self) -> None:
        layer = self._layer_under_pointer()
        widget = layer.widget_at(self.pointer) if layer else None
        shape = widget.pointer_shape if widget else pygame.SYSTEM_CURSOR_ARROW
        if shape != self._pointer_shape:
            self._pointer_shape = shape
            with contextlib.suppress(pygame.error):  # Not every driver has pointers to choose from.
                pygame.mouse.set_cursor(shape)

    def _handle(self, event: Event) -> None:
        if not (scene := self.scene):
            return
        if event.type == pygame.QUIT:
            self.ask_to_quit()
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._handle_key(scene, event)
        elif event.type == pygame.TEXTINPUT:
            scene.type_text(event.text)
        elif event.type == pygame.DROPFILE:
            scene.on_drop(Path(event.file))
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = None
        elif event.type == pygame.MOUSEWHEEL:
            # Not `precise_y`: pygame passes on only the steps that complete a whole notch.
            scene.scroll(self.pointer, event.y)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._handle_pointer(scene, event)

    def _handle_key(self, scene: Layer, event: Event) -> None:
        if not (key := self._keyboard.read(event)):
            return
        if is_full_screen_key(event):
            self.toggle_fullscreen()
        elif key == Key(pygame.K_q, command=True):
            if sys.platform != "darwin":  # There the system sends its own request to quit.
                self.ask_to_quit()
        else:
            self.is_using_keys = True
            scene.key(key)

    def _handle_pointer(self, scene: Layer, event: Event) -> None:
        units_per_point = self.canvas.area.w / self.window.size[0]
        self.pointer = point = (event.pos[0] * units_per_point, event.pos[1] * units_per_point)
        under = self._layer_under_pointer() or scene
        if event.type == pygame.MOUSEMOTION:
            scene.drag(point)
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT:
                # A dialog may have opened since the press, which still has to end.
                for each in filter(None, (*self.scenes, self.floating)):
                    each.release(point if each is under else (-1, -1))
        elif event.button == pygame.BUTTON_LEFT:
            self.is_using_keys = False
            under.press(point, getattr(event, "clicks", 1))
        elif event.button == pygame.BUTTON_RIGHT and (widget := under.widget_at(point)):
            widget.right_click(point)


# These act on a widget, so the layout must first reflect the events before them.
_AIMED_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
