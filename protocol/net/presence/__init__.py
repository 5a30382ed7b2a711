"""Finding the friends who have the game open, and talking to them outside any one game."""
