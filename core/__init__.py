"""The rules, word lists, notation and the computer player. No sockets and no pygame."""

from stavrolexo.core.compat import keep_old_names

keep_old_names()
