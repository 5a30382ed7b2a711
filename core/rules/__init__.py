"""The rules of the game. Every value is immutable, and a turn returns a new game."""
