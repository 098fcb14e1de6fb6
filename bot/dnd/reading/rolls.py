"""The lines that name a roll: `Perception +5`, a row of a table of weapons, or `Name: dice`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from bot.dnd.reading.entries import Entry
from bot.engine import systems
from bot.engine.notation.scanner import DIE, fold
from bot.engine.stat_blocks.paste import ABILITY
from bot.engine.tree import DAMAGE_TYPES
from bot.errors import Refusal

TYPE_BY_INITIAL = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
_BONUS = r"[-+] ?[0-9]+"
_LIST = re.compile(
    rf"(?:(?:(?P<saves>saves|saving throws)|skills):? +(?!{DIE})(?=[^\W\d].*{_BONUS})"
    rf"|(?=(?:[^\W\d][^,;:0-9]*{_BONUS}(?:[,;] *|$)){{2,}}$))(?P<items>.*)"
)
_LISTED = re.compile(r"[^,; ][^,;]*")
_SCORE = re.compile(rf"([^\W\d][^:0-9]*?):? +[0-9]+ *\(({_BONUS})\)")
_BONUS_FIRST = re.compile(rf"({_BONUS}) +([^\W\d][^:0-9]*)")
_DAMAGE = rf"[0-9]*{DIE}|[0-9]+ (?:{'|'.join(DAMAGE_TYPES)})"
_RANGE = r" (?:melee|ranged|reach|range)? ?[0-9]+(?: ?/ ?[0-9]+| \([0-9]+\)| ?ft\.?)(?: ?ft\.?)?(?: reach)?"
_WEAPON = re.compile(rf"(?!{DIE})([^\W\d][^:=]*?)(?:{_RANGE})?:? +({_BONUS}[ ,/]+(?:{_DAMAGE}).*)")
_NAME_FIRST = re.compile(
    rf"(?!{DIE})([^\W\d](?:\([^()]*\)|[^:=(])*?)"
    rf"(?: *[:=] *| +- +(?=[-+\w])(?![0-9]+$)| *(?={_BONUS})| +(?=(?:[0-9]+#)?[0-9]*{DIE}))(.*)"
)
_NAME_AND_COLON = re.compile(rf"(?!{DIE})((?:\([^()]*\)|(?!{DIE}| {_BONUS} \w)[^:=(#])+): *(.*)")
_TO_HIT_AND_DAMAGE = re.compile(rf"{_BONUS}([ ,/]+)(?={_DAMAGE})")
_PROPERTY = "ammunition|finesse|heavy|light|loading|martial|range|reach|simple|thrown|two-handed|versatile"
_PROPERTIES_LAST = re.compile(
    rf"(?:[, (]+(?:{_PROPERTY}|[0-9]+(?:/[0-9]+(?: ?ft\.?)?| ?ft\.?))\)*){{1,9}}$", re.IGNORECASE
)
_DAMAGE_IN_BRACKETS = re.compile(rf"({_BONUS}) to hit \(([0-9]*{DIE}[^()]*)\)")
_INITIAL = re.compile(r"(?<=[0-9] )[BPS]$")
_ITS_ABILITY = re.compile(rf" *\({ABILITY}\)", re.IGNORECASE)  # as in Stealth (Dex)


class RollLine(Struct, frozen=True):
    """The name or the dice are empty where the text has none."""

    text: str
    name: str = ""
    dice: str = ""


def rolls_in(entry: Entry) -> Iterator[RollLine]:
    text = entry.text
    listed = _LIST.fullmatch(fold(text))
    spans = (
        [item.span() for item in _LISTED.finditer(text, listed.start("items"))]
        if listed
        else [(0, len(text))]
    )
    for start, end in spans:
        line = _line(text[start:end])
        is_save = (listed and listed["saves"]) or (
            entry.section == "saves" and re.fullmatch(ABILITY, line.name.lower())
        )
        yield RollLine(line.text, f"{line.name} save", line.dice) if is_save and line.name else line


def _line(text: str) -> RollLine:
    folded = fold(text)
    if found := _BONUS_FIRST.fullmatch(folded):
        name, dice = found.span(2), found.span(1)
    elif start := _system_start(folded):
        name, dice = (0, start), (start, len(text))
    elif found := next(
        filter(None, (each.fullmatch(folded) for each in (_SCORE, _WEAPON, _NAME_AND_COLON, _NAME_FIRST))),
        None,
    ):
        name, dice = found.span(1), found.span(2)
    else:
        return RollLine(text)
    return RollLine(text, _ITS_ABILITY.sub("", text[slice(*name)]).strip(), _dice(text[slice(*dice)]))


def _system_start(folded: str) -> int | None:
    """Of a game's word after a name with no colon, as in `Stealth pf2 +9`."""
    for space in re.finditer(" +", folded.partition("#")[0] if ":" not in folded else ""):
        with suppress(Refusal):
            if systems.read(folded, space.end()):
                return space.end()
    return None


def _dice(text: str) -> str:
    """A bonus is one to a d20, and damage straight after it, as in a sheet's columns, makes an attack."""
    text = _DAMAGE_IN_BRACKETS.sub(r"\1 \2", text)
    folded = fold(text)
    if attack := _TO_HIT_AND_DAMAGE.match(folded):
        damage = _PROPERTIES_LAST.sub("", text[attack.end() :])
        damage = _INITIAL.sub(lambda initial: TYPE_BY_INITIAL[initial[0].lower()], damage)
        return f"d20{text[: attack.start(1)]} for {damage}"
    return f"d20{text}" if re.match(rf"{_BONUS}(?![0-9]|{DIE})", folded) else text
