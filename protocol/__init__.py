"""How two peers play one fair game: the locked bag, the signed log and the network edge."""

from stavrolexo.core.compat import keep_old_names

keep_old_names()
