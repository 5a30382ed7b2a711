"""What the host and the guest do from the first hello until the game starts."""
