"""What words in a label may have asked for. A number asks whatever stands beside it: its rules only offer.

In a rule's readings, `{n}` is its number, `{dice}` the whole roll, `{check}` a d20 with its bonus, and
`{die}` each die that it is about. A reading that starts with a space goes after the dice as they were typed.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from bot.engine.notation.asides import DAMAGE_TYPE
from bot.engine.notation.keywords import rolls_a_d20
from bot.engine.notation.modifiers import ONE_MODIFIER
from bot.engine.notation.scanner import SIGN, WORD_END, WORD_START
from bot.engine.notation.spelling import reading
from bot.engine.tree import D20, Expression, SystemRoll, Turn


def _is_damage(roll: Expression) -> bool:
    return isinstance(roll.total, Turn) or not any(pool.die.name in ("d20", "d100") for pool in roll.pools())


def _keeps_all(roll: Expression) -> bool:
    return any(pool.count > 1 and not pool.keep for pool in roll.pools())


class Wording(NamedTuple):
    words: str
    readings: tuple[str, ...] = ()
    about: Callable[[Expression], bool] = lambda _: True  # of other rolls, the words are only a label
    unless: str | None = None  # the dice have this already, as `d20+d4 bless` does


# An everyday word counts only where it ends its phrase: `8d6 half`, but not `d20 half-orc`.
_LAST = (
    rf"(?=(?: +(?:damage|dmg|hit|roll|dice|die|please|{DAMAGE_TYPE}){WORD_END})*"
    r" *(?:$|[,.!)\]&]|(?:on|if|for|to|vs\.?|against|round(?:ed)?) ))"
)
_ADVANTAGE = (
    r"avantage|vantagem|ventaja|vorteil|vantaggio|voordeel|fördel|fordel|ułatwieni\w+|przewag\w"
    r"|преимуществ\w+|перевага|优势|優勢|有利|advan|advant|advv|addv|avd|adb|dav|vad"
)
_DISADVANTAGE = (
    r"d[ée]savantage|desvantagem|desventaja|nachteil|svantaggio|nadeel|nackdel|ulempe|utrudnieni\w+|помех\w+"
    r"|劣势|劣勢|不利|dis[- ]adv\w*|disa|disad|disadvan|disadvant|disavd|disv|dadv|dsadv|dsi|diss"
)
_CRITICAL = "critical|crits|critt(?:ed|ing)?|crti|cirt|cr[ií]tico|critique|kritisch|крит"
_N = "([0-9]+)"
_HIGH, _LOW = "(?:high(?:est|er)?|best|better|top)", "(?:low(?:est|er)?|worst|worse|bottom)"
_KEEP = rf"(?:keep(?:ing)?|take|pick|use) (?:the )?(?:{_N} )?"
_DROP = rf"(?:drop(?:ping)?|discard|remove|ignore|without|minus|less|no) (?:the )?(?:{_N} )?"
_ALONE, _ENDS = rf"(?<![a-z] )(?:{_N} )?", rf"(?: {_N}| of [0-9]+|{_LAST}|(?= wins))"
_AT_LEAST = r"at least|(?:to )?beats?|needs?(?: an?)?|target|tn|diff?(?:iculty)?|dc of|cd|dd|sg|сл|hits? on"

_WORDS = (
    Wording(r"eadv|ea$|elven accuracy|(?:super|triple|double) ?adv\w*", ("3d20kh1",), rolls_a_d20, "3d20"),
    Wording(_DISADVANTAGE, (" dis",)),
    Wording(_ADVANTAGE, (" adv",)),
    Wording(rf"(?:{_CRITICAL}){_LAST}", (" crit",), _is_damage),
    Wording(rf"halved|(?:half|halve|resist(?:ed|ant|ance)){_LAST}", ("({dice})/2",), _is_damage, "/"),
    Wording(rf"quarter(?:ed)?{_LAST}", ("({dice})/4",), _is_damage, "/"),
    Wording(rf"(?:doubled?|vuln(?:erable)?){_LAST}", ("({dice})*2",), _is_damage),
    Wording(rf"tripled?{_LAST}", ("({dice})*3",), _is_damage),
    Wording(r"round(?:ed|ing)? up", ("ceil({dice})",), lambda roll: "/" in reading(roll)),
    Wording(rf"(?:bless(?:ed)?|guidance){_LAST}", ("{check}+d4",), rolls_a_d20, r"^\S*d4"),
    Wording(rf"bane{_LAST}", ("{check}-d4",), rolls_a_d20, r"^\S*d4"),
    Wording("halfling luck", ("{die}ro1",), rolls_a_d20, "d20ro"),
    Wording("reliable talent", ("{die}mi10",), rolls_a_d20, "d20mi"),
    Wording("gwf|great weapon fighting", ("{die}ro<=2",), unless="r[or]"),
    Wording(rf"(?:explod(?:e|es|ing)|acing|aces|open[- ]ended){_LAST}", ("{die}!",), unless="!"),
    Wording(rf"maximi[sz]ed?|max(?:imum|ed)?{_LAST}", ("{die}mi{sides}",), _is_damage),
    Wording(rf"{_DROP}{_HIGH}(?: {_N})?", ("{die}dh{n}",), unless="dh|kl"),
    Wording(rf"{_DROP}{_LOW}(?: {_N})?", ("{die}dl{n}",), unless="dl|kh"),
    Wording(rf"{_KEEP}{_HIGH}(?: {_N})?", ("{die}kh{n}",), unless="dl|kh"),
    Wording(rf"{_KEEP}{_LOW}(?: {_N})?", ("{die}kl{n}",), unless="dh|kl"),
    Wording(rf"{_ALONE}(?:high(?:est|er)|best|top(?= [0-9])){_ENDS}", ("{die}kh{n}",), _keeps_all),
    Wording(rf"{_ALONE}(?:low(?:est|er)|worst){_ENDS}", ("{die}kl{n}",), _keeps_all),
    Wording(r"(?:on|if) (?:an? )?(?:critical|miss)|successes$|rote$", about=_is_damage),
    Wording(r"count(?:ing)? (?:successes|hits)|(?<![a-z] )(?:plus|minus) [a-z]+|(?:bonus|penalty) dic?e"),
)
_NUMBERS = (
    Wording(rf"{_N}(?: times| rolls| attacks|x)|repeat {_N}", ("{n}#{dice}",)),
    Wording(rf"(?:x|times) ?{_N}", ("{n}#{dice}", "({dice})*{n}")),
    Wording(rf"re-?roll\w*(?: [a-z]+)?(?:(?:,| and| or| &)? {_N}'?s?)+", ("{die}ro<={n}", "{die}rr<={n}")),
    Wording(rf"explod\w+(?: on)? {_N}'?s?|{_N}[- ]again", ("{die}!>={n}",)),
    Wording(rf"keep {_N}", ("{die}kh{n}",)),
    Wording(rf"drop {_N}", ("{die}dl{n}",)),
    Wording(rf"min(?:imum)?(?: of)? {_N}", ("max({n},{dice})", "{die}mi{n}")),
    Wording(rf"max(?:imum)?(?: of)? {_N}", ("min({n},{dice})", "{die}ma{n}")),
    Wording(rf"t{_N}", (" vs {n}", "{die}t{n}")),
    Wording(rf"(?:{_AT_LEAST}|>=|≥):? ?{_N}|{_N}(?:\+| or more| or higher| or better)", (" vs {n}",)),
    Wording(rf"(?:under|below|less than) {_N}", (" < {n}", " <= {n}")),
    Wording(rf"(?:is|equals?|exactly) {_N}", (" = {n}",)),
    Wording(rf"((?:[ekr]|[kd][hl]|r[or]) [0-9]+|(?>{ONE_MODIFIER})++)[a-z0-9]*", ("{die}{n}",)),
    Wording(rf"((?:[-+*/]|{SIGN}|vs\.?|[ad]c:?|plus|minus) *[0-9]+)", (" {n}",)),
)
_LEAD_IN = "with|w/|at|using|and|for|con|com|mit|avec|met|med|с|z"
_START = rf"(?:{WORD_START}|(?=[-+])|(?<=[a-z]{{3}})(?=[<>=]))(?:(?:{_LEAD_IN}) +)?"
_BEFORE_A_NOUN = (
    rf"{WORD_START}(?:an?|the|of|to|vs\.?|against|cast|casting|casts|maintain|other"
    r"|(?!it['’]|that['’])\w+['’]s|(?:ask|pray|concentration) (?:for|on)) +$"
)
_ANY_WORD = rf"{WORD_START}(?:{'|'.join(rule.words for rule in _WORDS)}){WORD_END}"
_NEAR_ADVANTAGE = rf"{_START}(?!advantageous)((?=[a-z]*v)[ads][a-z]{{6,13}}){WORD_END}"
_SLIP_LIKENESS = 0.77  # two wrong letters in nine, which leaves out `adventure` and `advance`
_DIE = r"[0-9]*d([0-9]+)(?:(?:r[or]|!+)[<>]?=[0-9]+|[a-z!0-9])*"


def meanings(words: str, roll: Expression, number_end: int) -> Iterator[tuple[re.Match[str], Iterable[str]]]:
    """The words that may be about this roll, with their readings. Their first loose number ends as given."""
    for rule, found in _found(_WORDS, words) if re.search(_ANY_WORD, words) else ():
        applies = rule.about(roll) and not (rule.unless and re.search(rule.unless, reading(roll)))
        is_a_noun = re.search(_BEFORE_A_NOUN, words[: found.start(1)])
        if (applies or isinstance(roll.total, SystemRoll)) and not is_a_noun:
            yield found, _readings(rule, found, roll)
    yield from ((found, [f" {meant}"]) for found, meant in _slips(words))
    for rule, found in _found(_NUMBERS, words) if number_end else ():
        if found.start() < number_end:
            yield found, _readings(rule, found, roll)


def names_a_rule(words: str) -> bool:
    has_one = re.search(_ANY_WORD, words) or (re.search("[0-9]", words) and any(_found(_NUMBERS, words)))
    return bool(has_one) or any(_slips(words))


def _found(rules: tuple[Wording, ...], words: str) -> Iterator[tuple[Wording, re.Match[str]]]:
    for rule in rules:
        if found := re.search(rf"{_START}({rule.words}){WORD_END}", words):
            yield rule, found


def _slips(words: str) -> Iterator[tuple[re.Match[str], str]]:
    for found in re.finditer(_NEAR_ADVANTAGE, words) if "v" in words else ():
        for meant in get_close_matches(found[1], ("advantage", "disadvantage"), 1, _SLIP_LIKENESS):
            yield found, meant


def on_each_die(roll: Expression, form: str, *, d20: bool = False) -> list[str]:
    """What is not for the d20 leaves it alone, unless there is no other die."""
    old, d20 = reading(roll), d20 or all(pool.die == D20 for pool in roll.pools())
    new = re.sub(_DIE, lambda m: form.format(die=m[0], sides=m[1]) if (m[1] == "20") == d20 else m[0], old)
    return [] if new == old else [new]


def _readings(rule: Wording, found: re.Match[str], roll: Expression) -> Iterator[str]:
    number = next(filter(None, found.groups()[1:]), "1").replace(" ", "")
    for form in (each.replace("{n}", number) for each in rule.readings):
        if "{check}" in form:
            check = reading(roll.total).split()[0]
            yield reading(roll).replace(check, form.format(check=check))
        elif "#" in form and "#" in reading(roll):
            continue  # a repeat of a repeat cannot be written
        elif "{dice}" in form or form[0] == " ":
            yield form.replace("{dice}", reading(roll))
        else:
            yield from on_each_die(roll, form, d20=rule.about is rolls_a_d20)
