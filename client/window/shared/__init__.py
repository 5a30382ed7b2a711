"""Dialogs and panels that more than one screen uses."""
