"""A channel's fight: its turn order, and all that happens to its fighters."""
