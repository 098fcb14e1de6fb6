"""Reads the faces of real dice, as someone at the table types them."""

import re
from collections import deque
from collections.abc import Sequence

from bot.engine.limits import MAX_DICE
from bot.engine.notation import reading
from bot.engine.notation.scanner import fold
from bot.engine.roller import Roll, roll
from bot.engine.tree import FATE, Expression
from bot.errors import Refusal
from bot.text import one_line

_FACE = re.compile(r"(?:nat(?:ural)?)?([-+]?[0-9]{1,16})")
_FATE_SIGNS = {"+": "1", "-": "-1"}


def read_faces(expression: Expression, typed: str) -> list[Roll]:
    """One roll for each full set of faces. Where commas group the faces, a roll cannot span two groups."""
    text = re.sub(r"(nat(?:ural)?) +", r"\1", fold(typed.replace("\n", ",")))
    if all(pool.die != FATE for pool in expression.pools()):
        text = text.replace("+", " ")
    groups = [words for group in re.split("[,;、]", text) if (words := group.split())]
    if not groups:
        raise Refusal("Give the faces that came up, such as `3 4`.")
    if sum(map(len, groups)) > MAX_DICE:
        raise Refusal(f"The limit is {MAX_DICE:,} faces at once.")
    if all(len(words) == 1 for words in groups):
        groups = [[word for (word,) in groups]]
    return [rolled for words in groups for rolled in _rolls(expression, words)]


def _rolls(expression: Expression, words: list[str]) -> list[Roll]:
    waiting = deque(words)

    def next_face(faces: Sequence[int]) -> int:
        if not waiting:
            group = one_line(" ".join(words), 40)
            raise Refusal(f"`{group}` stops part of the way through a roll of `{reading(expression)}`.")
        word = waiting.popleft()
        found = _FACE.fullmatch(_FATE_SIGNS.get(word, word))
        if not found or int(found[1]) not in faces:
            zero = (
                f" Type {faces[-1]} for the face marked {word}."
                if (word, len(faces)) in (("0", 10), ("00", 100))
                else ""
            )
            raise Refusal(f"`{one_line(word, 20)}` cannot come up on a die of `{reading(expression)}`.{zero}")
        return int(found[1])

    rolls = []
    while waiting:
        rolls.append(roll(expression, next_face))
    return rolls
