"""The Settings screen, and the pages for word lists that it opens."""
