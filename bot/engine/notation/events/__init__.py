"""Reads and writes questions about dice, such as `2d6 no 8 in 20 rolls`. Start from `asking`."""
