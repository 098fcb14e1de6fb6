"""Real dice that are entered by their total, as a Catan or a craps table reads them."""

import re
from contextlib import suppress

from bot.engine.bounds import span
from bot.engine.limits import MAX_DICE, MAX_WRITTEN
from bot.engine.notation import reading
from bot.engine.notation.scanner import fold
from bot.engine.rolled import Roll
from bot.engine.roller import replay
from bot.engine.tree import FATE, Dice, Expression, Negate, Node, Number, Sum, children, single_die
from bot.engine.typed_faces import read_faces
from bot.errors import Refusal, Remedy
from bot.text import one_line, quoted, shorten

_TOTAL = re.compile(r"([-+]?[0-9]{1,16})(?::([0-9]{1,9}))?")  # in a paper tally, with how often
_IN_A_LABEL = 30  # characters of what was typed


def possible_totals(expression: Expression) -> range | None:
    """None unless the dice simply add up, so that every total from the least to the most can come up."""
    if expression.test or not expression.pools() or not _adds_up(expression.total):
        return None
    low, high = span(expression.total)
    assert low is not None
    assert high is not None
    return range(low, high + 1)


def roll_of_total(expression: Expression, total: int) -> Roll:
    """It has no faces, unless only one die was thrown, whose face follows from the total."""
    first, *others = expression.pools()
    if others or first.count > 1 or not first.plain:
        return Roll(expression, [], total)
    faces = first.die.faces
    if single_die(expression.total):
        return replay(expression, [total])
    lowest = replay(expression, faces[:1]).total
    return replay(expression, [faces[abs(total - lowest)]])


def read_totals(expression: Expression, typed: str) -> list[Roll]:
    dice = reading(expression)
    if (possible := possible_totals(expression)) is None:
        raise Refusal(
            f"`totals` is for dice that simply add up, such as `2d6`. Give the `faces` of `{dice}`."
        )
    counted = []
    for word in _words(typed):
        if not (found := _TOTAL.fullmatch(word)) or int(found[1]) not in possible:
            raise Refusal(
                f"{quoted(one_line(word, 20))} is not a total of `{dice}`, "
                f"which gives {possible[0]} to {possible[-1]}."
            )
        counted.append((int(found[1]), int(found[2] or 1)))
    rolls, most = sum(times for _, times in counted), min(MAX_DICE, MAX_WRITTEN // len(dice))
    if not rolls:
        raise Refusal("Give the totals that came up, such as `8 5 11`.")
    if rolls > most:
        raise Refusal(f"Record at most {most:,} rolls of these dice at once.")
    return [roll for total, times in counted for roll in [roll_of_total(expression, total)] * times]


def check_are_faces(expression: Expression, typed: str) -> None:
    """Asks where every number could be a total, unless they read as they stand, one face to a number."""
    pools, words = expression.pools(), _words(typed)
    if sum(pool.count for pool in pools) < 2:
        return
    try:
        read_totals(expression, typed)
    except Refusal:
        return
    remedies = [Remedy(f"Totals: {shorten(' '.join(words), _IN_A_LABEL)}", {"faces": None, "totals": typed})]
    with suppress(Refusal):
        throws = [[str(face) for _, face in roll.faces()] for roll in read_faces(expression, typed)]
        if sum(map(len, throws)) == len(words):
            return
        faces = ", ".join(map(" ".join, throws))
        remedies.append(Remedy(f"Faces: {shorten(faces, _IN_A_LABEL)}", {"faces": faces}))
    otherwise = ", or its faces?" if len(remedies) > 1 else "? They cannot be its faces."
    raise Refusal(f"Are those the totals of `{reading(expression)}`{otherwise}", remedies=remedies)


def _adds_up(node: Node) -> bool:
    if isinstance(node, Dice):
        return (node.die.numbered or node.die == FATE) and not (node.reroll or node.explode or node.counting)
    return isinstance(node, Number | Sum | Negate) and all(map(_adds_up, children(node)))


def _words(typed: str) -> list[str]:
    text = re.sub(r" ?[:=] ?", ":", fold(typed.replace("\n", " ")))
    return re.sub(r"[,;、&]|\band\b", " ", text).split()
