"""One action's text as notation: once if all of its dice always count, and otherwise once for each case."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.stat_blocks.damage import Amount, Damage, amounts_in, condition, read_run, spell
from bot.engine.stat_blocks.loose_numbers import critical_from, mended, repeats, wrong_average
from bot.engine.stat_blocks.paste import ABILITY, ATTACK, NamedParagraph, Paste
from bot.errors import Refusal
from bot.text import shorten

_BONUS = r"([-+] ?\d+|\d+(?= to hit))(?![\dd])"
_ATTACK = re.compile(ATTACK)
_TO_HIT = re.compile(
    rf"(?:(?:{ATTACK}|attack roll ?:) ?|(?=[-+] ?\d+ to hit)){_BONUS}(?: to hit)?(?: ?\(([^()]*)\))?"
)
_UP_TO_DAMAGE = re.compile(
    r".*?\bhit ?: ?(?:(?:the target|the creature|it) takes )?"
    r"|(?:(?!takes?\b|saving throw)[^.]|(?<=ft)\.(?= ?(?:[,/]|or\b|and\b|one\b)))*\.? ?"
)
_UNKNOWN_BONUS = re.compile(
    r"(?:\dd\d+(?: ?[-+] ?\d+)*|attack(?: roll)?: ?[-+]\d+) ?(?:\+|plus(?= pb)) ?"
    r"(?!d\d)((?:the |your )?(?:[a-z]+'s |spell(?:casting)? )?[a-z]+)"
)
SAVE = re.compile(
    rf"dc ?(\d+) ({ABILITY})(?: or {ABILITY})? sav|({ABILITY}) sav(?:ing throw|e) ?[:(] ?dc ?(\d+)"
)
_ON_FAILURE = re.compile(
    r"\bfail(?:s|ed|ure)?\b(?! by| or success)|\bor (?:it |else )?(?:takes?|be .* and take)\b"
)
_UNSURE = re.compile(
    r"\bif\b(?![^,]*\bfails?\b(?! by))|\b(?:otherwise|while|until|second|subsequent|extra)\b"
)
LATER = re.compile(
    r"\b(?:at the (?:start|end) of|(?:each|every) (?:time|turn|round|minute|hour|day|\d+)"
    r"|(?:start|end)s its turn)"
)
_HALF = re.compile(
    r"\bhalf (?:as much|(?:of )?(?:the |that |this )?(?:\w+ )?damage|on a succe)|success: half"
)
_HALF_AT_THE_END = re.compile(r"if the saving throw is successful,[^.]* half\b")
_MAYBE_HALF = re.compile(  # what is left of such words where a page has lost or misprinted some
    r"\bas much\b|\bhal(?:f|ved)\b[^.,]{0,20}(?:damage|success|$)|failed save,? or\b"
    r"|(?<!or )success ?:(?: \S+)?(?: damage|\W*$)"
)
_NO_DAMAGE = re.compile(r"success ?: no damage|failed save,? or no")
_SENTENCE_END = re.compile(r"(?<!ft)\.(?: |$)|$")
_IF_IT_LANDS = "if it lands"


class PastedAction(Struct, frozen=True):
    name: str
    usual: str  # the first reading's dice, with no label
    kind: str  # "melee", "ranged", both, or empty for what is no attack
    readings: list[str]
    doubt: str | None  # why it cannot be rolled without a question
    after_hit: str | None = None  # damage against a save that a hit calls for


def read_action(entry: NamedParagraph, paste: Paste) -> PastedAction | None:
    """None if it has nothing to roll."""
    entry = replace(entry, text=mended(entry.text))
    text, amounts = entry.text, amounts_in(entry.text)
    if unknown := _UNKNOWN_BONUS.search(text):
        raise Refusal(f"Put a number in place of `{shorten(unknown[1].strip(), 30)}`.")
    sure = True
    if to_hit := _TO_HIT.search(text):
        rolls, rest = _attack(text, to_hit, amounts, paste.to_hit)
    elif _ATTACK.search(text):
        raise Refusal("That attack needs its bonus to hit as a number, as in `Melee Attack Roll: +5`.")
    elif amounts:
        rolls, rest, sure = _effect(text, amounts)
        rolls = [roll + paste.to_hit for roll in rolls]
    else:
        return None
    name = paste.label or entry.name
    repeat = f"{paste.times}#" if paste.times != 1 else ""
    readings = [_labelled(repeat + roll + paste.tail, name) for roll in rolls]
    afterwards = list(_afterwards(text, rest, bool(to_hit)))
    for roll, when, added in afterwards:
        if added and " for " in rolls[0]:
            readings.append(_labelled(f"{repeat}{rolls[0]} + {roll}{paste.tail}", name))
        elif re.search(r"d\d| save ", roll):  # a flat amount that comes later is nothing to roll
            readings.append(f"{readings[0]}; {_labelled(roll, ', '.join(filter(None, (name, when))))}")
    doubt = None if len(readings) == 1 and sure else _doubt(text, amounts, rest)
    if misprint := wrong_average(text):
        doubt = f"The dice and the average in `{misprint}` disagree. Are the dice right?"
    if paste.times == 1 and (times := repeats(entry, amounts)):
        readings.insert(0, f"{times}#{readings[0]}")
        doubt = f"Roll that {times} times, or once?"
    if " for " in rolls[0] and "crit" not in paste.to_hit and (lowest := critical_from(text)):
        readings.insert(0, readings[0].replace(" for ", f" crit>={lowest} for ", 1))
        doubt = f"Is that attack critical from {lowest}?"
    kind = " ".join(re.findall("melee|ranged", to_hit[0])) or "melee" if to_hit else ""
    after_hit = next((roll for roll, when, _ in afterwards if when == _IF_IT_LANDS), None)
    return PastedAction(entry.name, rolls[0], kind, list(dict.fromkeys(readings)), doubt, after_hit)


def save_without_damage(entry: NamedParagraph) -> str | None:
    if not (save := SAVE.search(entry.text)):
        return None
    return f"d20 dc {save[1] or save[4]} # {(save[2] or save[3]).title()} save"


def _attack(
    text: str, to_hit: re.Match[str], amounts: Sequence[Amount], adjustments: str
) -> tuple[list[str], Sequence[Amount]]:
    ways: list[Damage] = [()]
    before = [amount for amount in amounts if amount.start < to_hit.end()]
    rest: Sequence[Amount] = amounts[len(before) :]
    if rest and rest[0].is_damage and _UP_TO_DAMAGE.fullmatch(text, to_hit.end(), rest[0].start):
        ways, rest = read_run(text, rest)
    usual = f"d20{int(to_hit[1].replace(' ', '')):+}"
    cases = [(usual, way) for way in ways]
    aside = to_hit[2] or ""
    if edge := re.search("(dis|adv)(?:adv)?antage", aside):
        cases += [(f"{usual} {edge[1]}", way) for way in ways]
    elif other := re.match(rf"(?:or )?{_BONUS}(?: to hit)? ?(.*)", aside):
        # "+2 to hit (+4 with a spell)" goes with the damage that names the same case.
        bonus = f"d20{int(other[1].replace(' ', '')):+}"
        tied = [way for way in ways if other[2] and any(text.startswith(other[2], a.end + 1) for a in way)]
        cases = [case for case in cases if case[1] not in tied] + [(bonus, way) for way in tied or ways]
    rolls = [f"{roll}{adjustments}" + (f" for {spell(way)}" if way else "") for roll, way in cases]
    return rolls, [*before, *rest]


def _effect(text: str, amounts: Sequence[Amount]) -> tuple[list[str], Sequence[Amount], bool]:
    """What needs no roll to hit, the amounts left, and whether any save plainly decides it."""
    place = next((place for place, amount in enumerate(amounts) if _save_for(text, amount)), 0)
    ways, rest = read_run(text, amounts[place:])
    save = _save_for(text, amounts[place])
    sure = all(ways) if save else not SAVE.search(text)
    return [spell(way) + save for way in ways if way], [*amounts[:place], *rest], sure


def _afterwards(text: str, amounts: Sequence[Amount], attacks: bool) -> Iterator[tuple[str, str, bool]]:
    """Each further roll, a word for when it counts, and whether it could add to an attack's damage."""
    while amounts:
        first = amounts[0]
        ways, amounts = read_run(text, amounts)
        if save := _save_for(text, first):
            when = _IF_IT_LANDS if attacks else ""
        elif LATER.search("".join(_sentence(text, first))):
            when = "later"
        else:
            when = "extra" if first.is_damage else "effect"
        yield from ((spell(way) + save, when, when == "extra") for way in ways if way)


def _save_for(text: str, amount: Amount) -> str:
    """The notation of the save that this damage follows at once on failing, or nothing."""
    before, after = _sentence(text, amount)
    saves = list(SAVE.finditer(text, 0, amount.start + len(after)))
    if not (saves and amount.is_damage):
        return ""
    save = next((save for save in reversed(saves) if save.start() < amount.start), saves[0])
    since_save = before[max(save.start() - (amount.start - len(before)), 0) :]
    clause = re.split(r",? and (?!\d)", after)[0]
    if not _ON_FAILURE.search(since_save + after) or _UNSURE.search(since_save):
        return ""
    if LATER.search(since_save + clause):
        return ""
    following = SAVE.search(text, amount.start + len(after))
    outcomes = text[amount.end : following.start() if following else None]
    written = f" {(save[2] or save[3])[:3]} save dc {save[1] or save[4]}"
    if _HALF.search(outcomes) or (save is saves[0] and _HALF_AT_THE_END.search(text, amount.end)):
        return f"{written} half"
    if _MAYBE_HALF.search(outcomes) and not _NO_DAMAGE.search(outcomes):
        raise Refusal(
            f"I can't tell whether a save halves `{amount.dice}`. Mend those words, and paste it again."
        )
    return f"{written} negates"


def _sentence(text: str, amount: Amount) -> tuple[str, str]:
    """Its sentence, up to the amount and from there on."""
    start = max(
        (end.end() for end in _SENTENCE_END.finditer(text[: amount.start] + "x") if end[0]), default=0
    )
    end = _SENTENCE_END.search(text, amount.end)
    assert end
    return text[start : amount.start], text[amount.start : end.start()]


def _doubt(text: str, amounts: Sequence[Amount], rest: Sequence[Amount]) -> str:
    for amount in amounts:
        told_apart = [other.dice for other in amounts].count(amount.dice) == 1
        if told_apart and amount not in rest and (case := condition(text, amount)):
            return f"`{amount.dice}` counts only {shorten(case, 100)}."
    if rest:
        return f"That action also has `{rest[0].dice}`, which does not always count."
    if (to_hit := _TO_HIT.search(text)) and to_hit[2]:
        return f"Its roll to hit depends on the case: {shorten(to_hit[2], 100)}."
    return "That action has dice that count only sometimes."


def _labelled(roll: str, label: str) -> str:
    return f"{roll} # {label}" if label else roll
