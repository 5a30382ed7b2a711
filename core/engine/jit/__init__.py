"""Compiling with numba, and the records and bit operations that compiled code uses."""
