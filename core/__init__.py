"""The rules, word lists, notation and the computer player. No sockets and no pygame."""
