"""Reads the name of someone's own roll, or that of a spell with its level, DC and bonus to hit."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import systems
from bot.engine.notation.keywords import strikes_in
from bot.engine.notation.names import NameUsed
from bot.engine.notation.scanner import ENGLISH_DIE, WORD_END, Scanner
from bot.engine.notation.spelling import written
from bot.engine.tree import Attack, Part
from bot.text import MAX_NAME, name_key

LEVEL = (
    r"\(?(?:(?:upcast|cast|at|as|with|an?|@) *)*"
    r"(?:(?:level|lvl?|slot|upcast to|upcast|-?l)[.:]? *([0-9]{1,2})"
    r"|([0-9]{1,2})(?:st|nd|rd|th)(?:[- ](?:level|lvl))?)"
    rf"(?: slot)?{WORD_END}\)?"
)
_CASTING = (
    rf"[ ,]*(?:{LEVEL}|(?:save )?dc:? *([0-9]{{1,3}})|([-+] *[0-9]{{1,3}})( to[ -]hit|(?! *(?:damage|dmg))))"
    + WORD_END
)
_NEVER_A_NAME = rf"[\W\d]|$|{ENGLISH_DIE}|m(?:in|ax) *\("
_OWN_DICE = rf":? +[0-9]*{ENGLISH_DIE}"  # in `heal 2d4+2`, the word is only a label
_NAME_END = rf"(?<=\S){WORD_END}"


class Named(NamedTuple):
    end: int
    parts: list[Part]
    used: NameUsed


def name_at(scan: Scanner, at: int, *, spells: bool = False) -> Named | None:
    """The longest name that starts there. Spells count only where asked for: in a label they are words."""
    if scan.peek(_NEVER_A_NAME, at):
        return None
    names = scan.names
    spells = spells and not (systems.word_at(scan.text, at) or scan.text.startswith("stats", at))
    word_ends = re.compile(_NAME_END).finditer(scan.text, at + 1, at + 3 * MAX_NAME)
    for end in reversed([end.start() for end in word_ends]):
        key = name_key(" ".join(scan.typed[at:end].split()))
        if own := names.rolls.get(key):
            if not ((found := scan.peek(_CASTING, end)) and _level(found) and key in names.spells):
                return Named(end, own(), NameUsed(key))
            casting = replace(names.caster, level=_level(found), saved=own())
            return Named(found.end(), names.spells[key](casting), NameUsed(key, casting.level))
        if spells and key in names.spells and not scan.peek(_OWN_DICE, end):
            return _spell(scan, key, at, end)
    return None


def take_name(scan: Scanner, named: Named) -> None:
    scan.named[scan.at] = named.used
    scan.at = named.end


def _spell(scan: Scanner, key: str, start: int, end: int) -> Named:
    cast, casting = scan.names.spells[key], scan.names.caster
    while found := scan.peek(_CASTING, end):
        if found[3]:
            casting = replace(casting, dc=int(found[3]))
            if cast(casting) == cast(replace(casting, dc=None)):
                why = "That spell allows no save against its dice, so it has no DC."
                raise scan.ask(why, *found.span(), "")
        elif not found[4]:
            casting = replace(casting, level=_level(found))
        else:
            own, bonus = casting.to_hit, int(found[4].replace(" ", ""))
            with_bonus = cast(replace(casting, to_hit=bonus))
            attacks = any(strikes_in(part.expression, Attack) for part in with_bonus)
            if not attacks or (own is not None and not found[5]):
                break
            if not found[5]:
                why = "That could be the bonus to hit, or add to the damage."
                raise scan.ask(why, found.end(), found.end(), " to hit", " damage")
            if own not in (None, bonus):
                both = (written(cast(replace(casting, to_hit=each))) for each in (bonus + (own or 0), bonus))
                why = f"That could add to your own {own:+} to hit, or replace it."
                raise scan.ask(why, start, found.end(), *(each.partition(" # ")[0] for each in both))
            casting = replace(casting, to_hit=bonus)
        end = found.end()
    return Named(end, cast(casting), NameUsed(key, casting.level))


def _level(found: re.Match[str]) -> int | None:
    return int(digits) if (digits := found[1] or found[2]) else None
