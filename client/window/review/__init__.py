"""The parts of the Review scene."""
