"""The computer player, which runs in a worker process."""
