"""The player's word lists: bundled, imported and changed by hand."""
