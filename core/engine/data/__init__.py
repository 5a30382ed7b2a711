"""Tiles, squares and word lists as the numbers and arrays that compiled code reads."""
