"""Copied into an installed game, to tell a test where the window's controls are. It only looks."""

import gc
import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

APP_MODULE = "stavrolexo.client.window.toolkit.app"


def what_is_shown(app):
    zoom, (left, top) = app.window.size[0] / app.canvas.area.w, app.window.position
    scene = app.scene
    controls = [widget for widget in scene.widgets if widget.takes_input and widget.enabled]
    return {
        "process": os.getpid(),
        "scene": type(scene).__name__,
        "text": " ".join(line.text for line in app.canvas.written),
        "controls": {
            each.name: [
                round(left + each.rect.centerx * zoom),
                round(top + each.rect.centery * zoom),
            ]
            for each in controls
        },
    }


def watch(report):
    app = None
    while True:
        time.sleep(0.1)
        with suppress(Exception):  # The window may be in the middle of a frame.
            kind = sys.modules[APP_MODULE].App
            app = app or next(each for each in gc.get_referrers(kind) if isinstance(each, kind))
            report.write_text(json.dumps(what_is_shown(app)), encoding="utf-8")


if "stavrolexo.client.desktop" in sys.orig_argv:
    threading.Thread(target=watch, args=(Path(os.environ["PROBE_REPORT"]),), daemon=True).start()
