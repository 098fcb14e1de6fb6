"""Rolls of real dice: typed, tapped in on a keypad, or counted for a planned test."""
