"""Moves, positions and whole games as text that other programs read and write."""
