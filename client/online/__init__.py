"""Hosting, joining and resuming, for the terminal and the window alike."""
