"""The words that may stand among dice, and what gives away that a label or a [note] was meant to count."""

import re

from bot.engine.notation.scanner import DIE, SIGN, WORD_END, WORD_START
from bot.engine.notation.secrecy import secret_in
from bot.engine.tree import DAMAGE_TYPES

DAMAGE_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
# `damage` alone ends a run of terms that has no type.
TYPE_WORD = rf"(?:({DAMAGE_TYPE})(?: +(?:damage|dmg))?|damage|dmg){WORD_END}(?!-[a-z]{{2}}|['’])"
TYPE = rf" *(?:{TYPE_WORD}|[(\[] *{TYPE_WORD} *[)\]])"
KEYWORD = r"(?:advantage|disadvantage|disadv|adv|dis|crit)"

# With no count and odd sides, another language's die is more likely a name: w2 is the second wolf.
STRAY_DICE = rf"(?<![^\W\d_])(?!(?<![0-9])[wкд][123579](?![0-9])){DIE}"
STRAY_KEYWORD = rf"[-(\[]?{WORD_START}({KEYWORD}){WORD_END}[)\]]?"
_STRAY_ARITHMETIC = rf"((?:[-+*/^]|{SIGN}|{WORD_START}(?:x|vs\.?|[ad]c:?|plus|minus|times)) *\(?[0-9]+)"


def is_note(text: str) -> bool:
    """Whether what stands in square brackets, as in `1d8[slashing]`, is a label: `[2d6]` is not."""
    return has_words(re.sub(STRAY_DICE, "", text)) and not secret_in(text)


def is_plain(text: str) -> bool:
    """Whether these words would be a label with nothing to mark them as one."""
    return is_note(text) and not re.search(f"{STRAY_DICE}|{STRAY_KEYWORD}|{_STRAY_ARITHMETIC}", text)


def has_words(text: str) -> bool:
    """Letters, or emoji and other signs beyond ASCII."""
    return any(char.isalpha() or not (char.isascii() or char.isnumeric()) for char in text)
