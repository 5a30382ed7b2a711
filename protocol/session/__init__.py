"""One player's side of a game in progress. Nothing here does I/O or reads a clock."""
