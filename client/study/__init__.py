"""What the player studies: their puzzles, their cards, and the file that keeps both."""
