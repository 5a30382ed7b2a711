"""Copied into an installed game, to tell a test where the window's controls are. It only looks."""

import json
import os
import sys
import threading
import time
from pathlib import Path
from queue import SimpleQueue

APP_MODULE = "stavrolexo.client.window.toolkit.app"


def what_is_shown(app):
    zoom, (left, top) = app.window.size[0] / app.canvas.area.w, app.window.position
    scene = app.scene
    widgets = [widget for widget in scene.widgets if widget.takes_input and widget.enabled]
    places = {name: rect for widget in widgets for name, rect in parts_of(widget)}
    boards = [widget.draft for widget in widgets if hasattr(widget, "draft")]
    return {
        "process": os.getpid(),
        "scene": type(scene).__name__,
        "language": app.texts.language,
        "text": " ".join(line.text for line in app.canvas.written),
        "rack": [piece and piece.letter for draft in boards for piece in draft.slots],
        "controls": {
            name: [round(left + rect.centerx * zoom), round(top + rect.centery * zoom)]
            for name, rect in places.items()
        },
    }


def parts_of(widget):
    from stavrolexo.client.window.board.draw_tiles import rack_slots
    from stavrolexo.core.rules.board import SQUARES

    yield widget.name, widget.rect
    if hasattr(widget, "segments"):
        yield from ((widget.options[key], rect) for key, rect in widget.segments().items())
    if hasattr(widget, "draft"):
        yield from ((f"slot {at}", rect) for at, rect in enumerate(rack_slots(widget.rack_rect)))
        yield from ((str(square), widget.grid.cell(square)) for square in SQUARES)


def watch(report):
    while not (kind := getattr(sys.modules.get(APP_MODULE), "App", None)):
        time.sleep(0.01)
    step, frames = kind.step, SimpleQueue()

    def step_and_look(app, events):
        step(app, events)
        if app.scenes:
            frames.put(what_is_shown(app))

    kind.step = step_and_look
    while shown := frames.get():
        if frames.empty():
            report.write_text(json.dumps(shown), encoding="utf-8")


if "stavrolexo.client.desktop" in sys.orig_argv:
    threading.Thread(target=watch, args=(Path(os.environ["PROBE_REPORT"]),), daemon=True).start()
