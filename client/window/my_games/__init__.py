"""The parts of the My games scene."""
