"""Text to a tree, and a tree to a roll, exact odds or a simulation. Pure and synchronous.

The names exported here are public. The modules below are not.
"""

from bot.engine.chances import odds
from bot.engine.notation import parse
from bot.engine.roller import roll

__all__ = ["odds", "parse", "roll"]
