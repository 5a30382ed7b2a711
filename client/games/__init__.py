"""Stored games: records, seat files, their index, and import and export."""
