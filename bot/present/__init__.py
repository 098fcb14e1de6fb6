"""Results as words, charts and JSON, for Discord and the terminal alike. Nothing here imports discord."""
