"""Finding and valuing the moves of one position, without looking ahead."""
