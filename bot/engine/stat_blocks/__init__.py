"""A monster's actions, pasted in the 2014 or the 2024 wording, rewritten as notation.

The patterns that read them are slow to compile, so they are loaded with the first paste.
"""

import re

from bot.engine.stat_blocks.paste import looks_pasted

MAX_PASTE = 1500
MAX_DICE_NAMED = 40

_SIGN_OF_PROSE = re.compile("attack|hit|sav|damage", re.IGNORECASE)  # spares most rolls any more work


def to_notation(text: str) -> str | None:
    """None if this is no stat block. Raises Refusal, with each reading, where dice count only sometimes."""
    if not is_paste(text):
        return None
    from bot.engine.stat_blocks import readings

    return readings.the_only_one(text)


def every_reading(text: str) -> list[str] | None:
    """All that a paste lets its monster roll, for a menu to choose from. None if this is no stat block."""
    if not is_paste(text):
        return None
    from bot.engine.stat_blocks import readings

    return readings.each_of_them(text)


def is_paste(text: str) -> bool:
    """Whether it holds one, with or without typed rolls beside it."""
    return bool(_SIGN_OF_PROSE.search(text)) and any(
        map(looks_pasted, [text[: 2 * MAX_PASTE], *text[: 2 * MAX_PASTE].split(";")[1:MAX_DICE_NAMED]])
    )
