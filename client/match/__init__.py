"""A game in progress: the session joined to a transport, a disk and a clock."""
