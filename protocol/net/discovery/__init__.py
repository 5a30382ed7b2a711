"""Finding open games, and a disconnected opponent, on the local network."""
