"""The amounts that an action's text mentions, and the ways in which a run of them can add up."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.tree import DAMAGE_TYPES

DICE = r"\d*d\d+(?: ?[-+] ?\d+(?:d\d+)?)*"
_TYPE = "|".join(DAMAGE_TYPES)
_KIND = rf" ?(?:points of )?(?:(?:non)?magical )?(?P<types>(?:(?:{_TYPE}),? (?:or )?)*)"
_AMOUNT = re.compile(
    rf"(?<![\w/])(?:(?:\d+ ?)?\( ?(?P<bracketed>{DICE}) ?\)|(?P<bare>{DICE})\b|(?P<flat>\d+)"
    rf"(?= (?:{_TYPE}|damage)\b))(?:{_KIND}(?P<damage>damage|(?<=[a-z] )(?=plus))| (?P<short>{_TYPE})\b)?"
    r"(?: \([a-z' ]*choice\))?"
)
_CONDITION = re.compile(
    r",? ?\(?((?:if|while|when|unless|against|with|in|at|for (?:each|every)|per|on an? (?:crit|miss)|only)\b"
    r"(?:(?! (?:or|plus) \d)[^.,;()])*)"
)
_JOINT = re.compile(
    r"(?P<between>[^.]*?)[,;) ]*\(?(?P<joint>\b(?:plus|and|or)|\+|,)(?: an? (?:extra|additional))? ?"
)
_NEW_CLAUSE = re.compile(r"saving throw|\b(?:takes?|taking|must)\b")
_DEALT = re.compile(r"(?:^|[.:] ?|\b(?:takes?|taking|plus|and|or|extra|additional) |, )$")
_MOST_WAYS = 8


class Amount(Struct, frozen=True):
    dice: str
    type: str  # empty if there is none, or a choice of several
    is_damage: bool
    start: int
    end: int


Damage: TypeAlias = tuple[Amount, ...]


class _Phrase(Struct):
    """Amounts that count together, in place of what came before or on top of it."""

    amounts: Damage
    instead: bool
    conditional: bool


def amounts_in(text: str) -> list[Amount]:
    """All dice, and any flat damage that is dealt."""
    amounts = []
    for found in _AMOUNT.finditer(text):
        if found["flat"] and not _DEALT.search(text[max(found.start() - 12, 0) : found.start()]):
            continue  # as in "dealing 5 slashing damage to the net frees it"
        types = re.findall(_TYPE, found["types"] or found["short"] or "")
        dice = (found["bracketed"] or found["bare"] or found["flat"]).replace(" ", "")
        is_damage = bool(types or found["damage"])
        amounts.append(Amount(dice, types[0] if len(types) == 1 else "", is_damage, *found.span()))
    return amounts


def spell(damage: Damage) -> str:
    """What has no type goes last, where it cannot be taken for part of the next type."""
    in_order = sorted(damage, key=lambda amount: not amount.type)
    # A number needs a word after it to be damage.
    words = ("damage" if each.dice.isdecimal() and not each.type else each.type for each in in_order)
    return " + ".join(f"{each.dice} {word}".strip() for each, word in zip(in_order, words, strict=True))


def read_run(text: str, amounts: Sequence[Amount]) -> tuple[list[Damage], Sequence[Amount]]:
    """The ways to read the first amount with those that "plus" and "or" join to it, and the amounts left."""
    phrases = [_Phrase((amounts[0],), False, bool(condition(text, amounts[0])))]
    taken = 1
    for amount in amounts[1:]:
        last = phrases[-1]
        gap = _JOINT.fullmatch(text, last.amounts[-1].end, amount.start)
        if gap and gap["joint"] == "or" and not amount.is_damage:  # as in "or 5 (1d8 + 1) with two hands"
            amount = replace(amount, type=last.amounts[-1].type, is_damage=True)
        if not (gap and amount.is_damage) or _NEW_CLAUSE.search(gap[0]):
            break
        if gap["between"] and not last.conditional:
            break
        conditional = bool(condition(text, amount))
        instead = gap["joint"] == "or" or (gap["joint"] == "," and conditional)
        if last.instead and not last.conditional and not instead:
            phrases[-1] = _Phrase((*last.amounts, amount), True, conditional)
        else:
            phrases.append(_Phrase((amount,), instead, conditional))
        taken += 1
    return _ways(phrases), amounts[taken:]


def condition(text: str, amount: Amount) -> str:
    """The words after it that say when it counts, such as "if it is angry", or nothing."""
    found = _CONDITION.match(text, amount.end)
    return found[1] if found else ""


def _ways(phrases: Sequence[_Phrase]) -> list[Damage]:
    first, *others = phrases
    ways = [first.amounts]
    for phrase in others:
        changed = [_replaced(way, phrase.amounts) if phrase.instead else way + phrase.amounts for way in ways]
        ways = (
            list(dict.fromkeys(ways + changed))[:_MOST_WAYS]
            if phrase.instead or phrase.conditional
            else changed
        )
    if first.conditional and not any(phrase.instead for phrase in others):
        ways.append(ways[0][1:])
    return ways


def _replaced(way: Damage, new: Damage) -> Damage:
    """A lone amount takes the place of the first of its type. Anything else stands for the whole."""
    place = next((place for place, old in enumerate(way) if old.type == new[0].type), None)
    return new if len(new) > 1 or place is None else (*way[:place], *new, *way[place + 1 :])
