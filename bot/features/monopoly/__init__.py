"""A channel's Monopoly game, and the odds of the board."""
