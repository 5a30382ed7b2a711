"""What the engine reports, and what that says about a game. Nothing here imports numba."""
