"""Boxcars, a Discord dice bot. `bot.engine` and `bot.fairness` export the public Python interface."""
