"""Sealing a session, and writing and checking its proof."""
