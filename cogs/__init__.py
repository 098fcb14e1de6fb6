"""The slash commands and their buttons: read the options, call the table, respond."""
