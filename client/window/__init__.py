"""The game's window: a small toolkit, and the scenes that are built from it."""

import os

# pygame would otherwise greet the terminal as it is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
