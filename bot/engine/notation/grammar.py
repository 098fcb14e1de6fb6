"""Reads a whole command, by recursive descent.

command = part {";" part}
part    = (turn | [repeat] name of several saved rolls) [label]

A turn is in `joined_steps`, its steps in `steps`, attacks and saves in `strikes`, and arithmetic in `terms`.
"""

from bot.engine.limits import MAX_CHARACTERS, check_length, check_repeats
from bot.engine.notation.asides import KEYWORD
from bot.engine.notation.events.asking import read_question
from bot.engine.notation.joined_steps import read_turn
from bot.engine.notation.keywords import relabelled
from bot.engine.notation.labels import read_label
from bot.engine.notation.modifiers import POOL
from bot.engine.notation.named import name_at, take_name
from bot.engine.notation.scanner import SIGN, WORD_END, Scanner
from bot.engine.notation.spelling import reading
from bot.engine.notation.steps import read_repeat
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.text import MAX_LABEL, name_key, one_line

_GOES_ON = rf" *(?:[-+*/\[]|{SIGN}|{KEYWORD}{WORD_END})"
_TOO_SHORT_TO_OUTGROW = MAX_CHARACTERS // 10


def read_command(scan: Scanner) -> list[Part]:
    parts: list[Part] = []
    while scan.at < len(scan.text) and scan.take("[ ;]*+(?=.)"):
        parts += (not scan.peek(POOL) and _several_saved(scan)) or [_part(scan)]
        check_repeats(parts)
    if not parts:
        raise Refusal("Say which dice to roll.")
    return parts


def labelled(parts: list[Part], label: str | None) -> list[Part]:
    """The same rolls, with this label before any other that they have."""
    if not (label := one_line(label or "", MAX_LABEL)):
        return parts

    def before(own: str | None) -> str:
        return f"{label}: {own}" if own and name_key(own) != name_key(label) else label

    return [relabelled(part, before(part.expression.label)) for part in parts]


def _part(scan: Scanner) -> Part:
    start = scan.at
    step = read_question(scan) or read_turn(scan)
    part = Part(step.expression, step.times)
    if not scan.stored and (scan.named or len(scan.text) > _TOO_SHORT_TO_OUTGROW):
        check_length(reading(part.expression))
    if scan.at == len(scan.text) or not (words := read_label(scan, start, part).strip()):
        return part
    return relabelled(part, f"{part.expression.label} {words}" if step.noted else words)


def _several_saved(scan: Scanner) -> list[Part] | None:
    """A saved `attack; damage`, standing alone or with a label."""
    start = scan.at
    times = read_repeat(scan)
    if (named := name_at(scan, scan.at, spells=True)) and len(named.parts) > 1:
        take_name(scan, named)
        if not scan.peek(_GOES_ON):
            return labelled(named.parts, read_label(scan, start, None)) * times
    scan.at = start
    return None
