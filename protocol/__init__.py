"""How two peers play one fair game: the locked bag, the signed log and the network edge."""
