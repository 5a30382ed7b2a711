"""Carrying a game between two seated players, across reconnections."""
