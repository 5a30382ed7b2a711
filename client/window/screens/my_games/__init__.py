"""The My games screen."""
