"""The commands and buttons of a fight."""
