"""Looking ahead: simulation while tiles are hidden, and the endgame search."""
