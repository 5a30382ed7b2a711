"""Study: the daily puzzle, and the cards."""
