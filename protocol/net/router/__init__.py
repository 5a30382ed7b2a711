"""Being reachable from outside the home, through a port on the router."""
