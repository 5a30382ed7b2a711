"""Word lists: how they are stored and read from files, and what their words mean."""
