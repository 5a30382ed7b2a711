"""The player's folder, and the settings, key and tile sets that are read from it."""
