"""The signed log of a game: its entries, how they are judged, and the record file."""
