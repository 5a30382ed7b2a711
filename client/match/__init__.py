"""A game in progress: the session joined to a line, a disk and a clock."""
