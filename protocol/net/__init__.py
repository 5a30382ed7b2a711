"""Everything between a game and the wire. docs/channel.md describes the bytes."""
