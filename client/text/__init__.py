"""Everything that a player reads, in their language."""
