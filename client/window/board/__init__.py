"""The board and the rack: drawing them, and moving tiles between them."""
