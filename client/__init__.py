"""The window, the command line, settings and stored games."""
