"""Boxcars, a Discord dice bot. `bot.engine` and `bot.fairness` export the public Python interface."""

__version__ = "2.0.0"
