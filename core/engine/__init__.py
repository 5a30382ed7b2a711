"""The computer player. `player.Player` is the way in; docs/engine.md is the tour.

Importing this package does not import numba. Neither does `selfplay_result`.
"""
