"""Words in a label that name a rule, and the rolls that they may have asked for.

A rule is only a label where it is about other dice, or where the roll has it already, as `d20+d4 bless` does.
"""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import TypeAlias

from msgspec.structs import replace

from bot.engine.notation.keywords import apply_keywords, on_d20_rolls, on_damage, rolls_a_d20
from bot.engine.notation.notes import DAMAGE_TYPE
from bot.engine.notation.scanner import WORD_END, WORD_START
from bot.engine.rewriting import add, each_pool
from bot.engine.tree import (
    D20,
    Attack,
    Dice,
    Explode,
    Expression,
    Keep,
    Negate,
    Node,
    Number,
    Product,
    Quotient,
    Reroll,
    SystemRoll,
    Trigger,
    Turn,
    numbered_die,
    pools,
)
from bot.errors import Refusal

# The readings to offer, or None if the words cannot be about this roll.
_Meant: TypeAlias = list[Expression] | None

# An everyday word counts only where it ends its phrase: `8d6 half`, but not `d20 half-orc`.
_LAST = (
    rf"(?=(?: +(?:damage|dmg|hit|roll|dice|die|please|{DAMAGE_TYPE}){WORD_END})*"
    r" *(?:$|[,.!)\]&]|(?:on|if|for|to|vs\.?|against|round(?:ed)?) ))"
)
_LEAD_IN = r"(?:(?:with|w/|at|using|and|for|con|com|mit|avec|met|med|с|z) +)?"
_BEFORE_A_NOUN = re.compile(
    rf"{WORD_START}(?:an?|the|of|to|vs\.?|against|cast|casting|casts|maintain|other"
    r"|(?!it['’]|that['’])\w+['’]s|(?:ask|pray|concentration) (?:for|on)) +$"
)
_SLIP_LIKENESS = 0.77  # two wrong letters in nine, which leaves out `adventure` and `advance`
_DIGITS = re.compile("[0-9]+")
_DROPS = ("drop", "discard", "remove", "ignore", "without", "minus")
_HIGH_OR_LOW = r"(?:high(?:est|er)?|best|better|top|low(?:est|er)?|worst|worse|bottom)"
_D4 = numbered_die(4)


def _d20_with(roll: Expression, **fields: object) -> _Meant:
    def change(node: Node) -> Node:
        return each_pool(node, lambda pool: replace(pool, **fields) if pool.die == D20 else pool)

    return [changed] if rolls_a_d20(roll) and (changed := on_d20_rolls(roll, change)) != roll else None


def _with_a_d4(roll: Expression, word: str) -> _Meant:
    total = roll.total
    rolls = [s.to_hit for s in total.strikes if isinstance(s, Attack)] if isinstance(total, Turn) else [total]
    if not rolls_a_d20(roll) or any(pool.die == _D4 for pool in pools(add(rolls))):
        return None
    d4 = Negate(Dice(1, _D4)) if word == "bane" else Dice(1, _D4)
    return [on_d20_rolls(roll, lambda node: add([node, d4]))]


def _scaled(roll: Expression, word: str) -> _Meant:
    if not _is_damage(roll) or isinstance(roll.total, Quotient):
        return None
    scale = Product if word.startswith(("double", "triple", "vuln")) else Quotient
    return [on_damage(roll, lambda node: scale(node, Number({"t": 3, "q": 4}.get(word[0], 2))))]


def _rounded_up(roll: Expression, _: str) -> _Meant:
    match roll.total:
        case Quotient(left, Number(divisor) as right) if divisor > 1:
            return [replace(roll, total=Quotient(add([left, Number(divisor - 1)]), right))]
    return None


def _rerolled(roll: Expression, words: str) -> _Meant:
    if any(pool.reroll for pool in roll.pools()):
        return None
    faces = _numbers(words) or [1, 2]  # of Great Weapon Fighting

    def rerolling(*, once: bool) -> Expression:
        return _with_pools(
            roll, lambda pool: replace(pool, reroll=Reroll(Trigger(min(faces), max(faces)), once))
        )

    return [rerolling(once=True), rerolling(once="roll" not in words)]


def _exploding(roll: Expression, words: str) -> _Meant:
    def explodes(pool: Dice) -> Dice:
        top = pool.die.faces[-1]
        return replace(pool, explode=Explode(Trigger(min([*_numbers(words), top]), top), compound=False))

    return None if any(pool.explode for pool in roll.pools()) else [_with_pools(roll, explodes)]


def _kept(roll: Expression, words: str) -> _Meant:
    drop, count = words.startswith(_DROPS), [*_numbers(words.partition(" of ")[0]), 1][0]
    high, low = (
        any(stem in words for stem in stems) for stems in (("hi", "be", "top"), ("low", "wor", "bot"))
    )
    if not (first := next((pool for pool in roll.pools() if pool.count > count), None)):
        return [] if words.startswith(("keep", "drop")) else None
    keep = Keep(count, high or not (drop or low), drop)
    if first.keep and first.keep.ranks(first.count) == keep.ranks(first.count):
        return None
    return [_with_pools(roll, lambda pool: replace(pool, keep=keep) if pool == first else pool)]


def _maximized(roll: Expression, _: str) -> _Meant:
    return [_with_pools(roll, lambda p: replace(p, minimum=p.die.faces[-1]))] if _is_damage(roll) else None


def _misspelt(roll: Expression, word: str) -> _Meant:
    meant = get_close_matches(word, ("advantage", "disadvantage"), 1, _SLIP_LIKENESS)
    return [apply_keywords(roll, meant)] if meant else None


_RULES: tuple[tuple[str, Callable[[Expression, str], _Meant]], ...] = (
    (
        r"eadv|ea$|elven accuracy|(?:super|triple|double) ?adv(?:antage)?",
        lambda roll, _: _d20_with(roll, count=3, keep=Keep(1, highest=True, drop=False)),
    ),
    (
        r"d[ée]savantage|desvantagem|desventaja|nachteil|svantaggio|nadeel|nackdel|ulempe|utrudnieni\w+"
        r"|помех\w+|劣势|劣勢|不利|dis[- ]adv\w*|disa|disad|disadvan|disadvant|disavd|disv|dadv|dsadv|dsi|diss",
        lambda roll, _: [apply_keywords(roll, ["dis"])],
    ),
    (
        r"avantage|vantagem|ventaja|vorteil|vantaggio|voordeel|fördel|fordel|ułatwieni\w+|przewag\w"
        r"|преимуществ\w+|перевага|优势|優勢|有利|advan|advant|advv|addv|avd|adb|adc|dav|vad",
        lambda roll, _: [apply_keywords(roll, ["adv"])],
    ),
    (
        rf"crti|cirt|critt|(?:critical|crits|critted|critting|cr[ií]tico|critique|kritisch|крит){_LAST}",
        lambda roll, _: [apply_keywords(roll, ["crit"])] if _is_damage(roll) else None,
    ),
    (
        rf"halved|(?:half|halve|quarter(?:ed)?|resist(?:ed|ant|ance)|doubled?|tripled?|vulnerable){_LAST}",
        _scaled,
    ),
    (r"(?!advantageous)(?=[a-z]*(?:v|ntage))(?:a[dv]|s?d[ais]|sd)[a-z]{5,12}", _misspelt),
    (r"round(?:ed|ing)? up", _rounded_up),
    (rf"(?:bless(?:ed)?|guidance|bane){_LAST}", _with_a_d4),
    (r"halfling luck", lambda roll, _: _d20_with(roll, reroll=Reroll(Trigger(1, 1), once=True))),
    (r"reliable talent", lambda roll, _: _d20_with(roll, minimum=10)),
    (r"gwf|great weapon fighting|re-?roll\w*(?: all| any| on)?(?:(?:,| and| or| &)? [0-9]+'?s?)+", _rerolled),
    (rf"explod(?:e|es|ing)(?:(?: on)? [0-9]+'?s?|{_LAST})", _exploding),
    (
        rf"(?:keep|take|pick|use|{'|'.join(_DROPS)})(?:p?ing)? (?:the )?(?:[0-9]+ )?{_HIGH_OR_LOW}"
        rf"(?: [0-9]+)?|(?:keep|drop|{_HIGH_OR_LOW}) [0-9]+"
        rf"|(?<![a-z] )(?:[0-9]+ )?(?:(?:high|low)(?:est|er)|best|worst)(?: of [0-9]+|{_LAST}|(?= wins))",
        _kept,
    ),
    (rf"maximi[sz]ed?|max(?:ed| damage| dmg){_LAST}", _maximized),
    (
        r"count(?:ing)? (?:successes|hits)|(?<![a-z] )(?:plus|minus) [a-z]+|(?:bonus|penalty) dic?e",
        lambda *_: [],
    ),
)
_PATTERNS = [re.compile(rf"{WORD_START}{_LEAD_IN}({words}){WORD_END}") for words, _ in _RULES]
_ANY = re.compile(rf"{WORD_START}(?:{'|'.join(words for words, _ in _RULES)}){WORD_END}")


def rules_named(words: str, roll: Expression) -> Iterator[tuple[re.Match[str], list[Expression]]]:
    """The words that may be about this roll, each with what they would make of it."""
    for (_, rule), pattern in zip(_RULES, _PATTERNS, strict=True) if _ANY.search(words) else ():
        if not (found := pattern.search(words)) or _BEFORE_A_NOUN.search(words, 0, found.start(1)):
            continue
        try:
            meant = rule(replace(roll, label=None), found[1])
        except Refusal:  # a rule that this roll cannot take is still no label
            meant = []
        if meant is not None or (isinstance(roll.total, SystemRoll) and rule is not _misspelt):
            yield found, meant or []


def names_a_rule(words: str) -> bool:
    return bool(_ANY.search(words))


def _is_damage(roll: Expression) -> bool:
    return isinstance(roll.total, Turn) or not any(p.die.name in ("d20", "d100") for p in pools(roll.total))


def _with_pools(roll: Expression, change: Callable[[Dice], Node]) -> Expression:
    return on_damage(roll, lambda node: each_pool(node, change))


def _numbers(words: str) -> list[int]:
    return [int(digits) for digits in _DIGITS.findall(words)]
