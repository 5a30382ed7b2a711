"""The window, the command line, settings and stored games."""

from stavrolexo.core.compat import keep_old_names

keep_old_names()
