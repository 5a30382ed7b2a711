"""Finding words, the daily puzzle and the decks. Nothing here needs the compiled engine."""
