"""Words that every kind of answer about odds uses."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.engine.attacks import lacks_ac, lacks_save
from bot.engine.chances import Odds
from bot.engine.notation import Tip, reading
from bot.engine.tree import Expression
from bot.features.odds.contests import Chance
from bot.features.odds.findings import Findings
from bot.ui.card import lines
from bot.ui.markdown import code, escape, escape_around_code
from bot.ui.numbers import decimal, one_in, percent, stretch

LETTERS = "ABCD"
_SHORT_FRACTION = 10**5  # a denominator worth printing
_SIMPLE_WHOLES = (2, 3, 4, 5, 10, 20)  # as in 7 in 20
_NEARLY_SURE = Fraction(9, 10)
_ENOUGH_SEEN = 30  # simulated rolls that went the rarer way
_NEAR_ENOUGH = 0.1  # of the rarer side's chance
_TOO_RARE_TO_SAY = Fraction(1, 10**200)


def dice_of(found: Findings) -> str:
    return (f"{found.times}#" if found.times > 1 else "") + reading(found.expression)


def title(found: Findings, limit: int = 200) -> str:
    label = found.expression.label
    return code(dice_of(found), limit) + (f" {escape(label)}" if label else "")


def names(options: Sequence[Findings]) -> list[str]:
    """For a chart. A label serves where no other option has it."""
    labels = [found.expression.label for found in options]
    return [
        label if label and labels.count(label) == 1 else dice_of(found)
        for found, label in zip(options, labels, strict=True)
    ]


def lettered(options: Sequence[Findings]) -> list[str]:
    return [f"{letter}: {name}" for letter, name in zip(LETTERS, names(options), strict=False)]


def key(options: Sequence[Findings]) -> list[str]:
    return [f"**{letter}** {title(found, 100)}" for letter, found in zip(LETTERS, options, strict=False)]


def honest_percent(chance: Chance) -> str:
    if chance.unseen is None:
        return percent(chance.value)
    return (">" if chance.value else "<") + percent(abs(chance.value - chance.unseen)).lstrip("<>")


def answer(chance: Chance, odds: Odds) -> str:
    """Such as "51.8%, about 1 in 2"."""
    value = chance.value
    too_few_seen = odds.samples and min(value, 1 - value) * odds.samples < _ENOUGH_SEEN
    if chance.unseen or too_few_seen or not _TOO_RARE_TO_SAY < value < 1 - Fraction(1, 10**12):
        return honest_percent(chance)
    ratio, is_exact = _ratio(value)
    about = "" if is_exact and odds.method == "exact" else "about "
    return f"{percent(value)}, {'all but ' if value > _NEARLY_SURE else ''}{about}{ratio}"


def _ratio(chance: Fraction) -> tuple[str, bool]:
    """The simplest that is near, and whether it is exact. That of a near certainty is of its failing."""
    rarer = min(chance, 1 - chance)
    if rarer < 1 - _NEARLY_SURE:
        return one_in(rarer), rarer.numerator == 1 and rarer.denominator < 10**12
    if chance.denominator <= 10:
        near = chance
    elif rarer < Fraction(1, 5):
        near = Fraction(1, round(1 / rarer)) if chance == rarer else 1 - Fraction(1, round(1 / rarer))
    else:
        ratios = [Fraction(round(chance * whole), whole) for whole in _SIMPLE_WHOLES]
        near = next((each for each in ratios if abs(each - chance) <= _NEAR_ENOUGH * rarer), ratios[-1])
    return f"{near.numerator} in {near.denominator}", near == chance


def fraction(odds: Odds) -> str | None:
    chance = odds.chance
    if not chance or chance == 1 or odds.method != "exact" or chance.denominator >= _SHORT_FRACTION:
        return None
    return None if _ratio(chance)[1] else f"Exactly **{chance}**"


def many_rolls(rolls: Fraction) -> str:
    if rolls > 1 / _TOO_RARE_TO_SAY:
        return "over 10^200 rolls"
    number = decimal(rolls, 1) if rolls < 10 else one_in(1 / rolls).removeprefix("1 in ")
    return "about 1 roll" if number == "1" else f"{number} rolls"


def centre(odds: Odds) -> str:
    return f"Mean **{decimal(odds.mean)}** · deviation {decimal(math.sqrt(odds.variance))}"


def middle(odds: Odds) -> str:
    return stretch(odds.quantile(0.05), odds.quantile(0.95))


def spread(found: Findings) -> str:
    return f"Range {stretch(*found.span)} · middle 90% **{middle(found.odds)}**"


def method_note(odds: Odds) -> str:
    if odds.method == "simulated":
        margin = f"±{odds.margin * 100:.2g} percentage points"
        return f"Simulated from {odds.samples:,} rolls, as counting takes too long. Chances are {margin}."
    if odds.method == "truncated":
        return "Truncated: chains of explosions rarer than 1 in a billion, all together, are left out."
    return "Exact: every way to roll it is counted."


def weakest_method(options: Sequence[Findings]) -> str:
    def weakest(every: Iterable[Findings]) -> Odds:
        return max((found.odds for found in every), key=lambda odds: (odds.margin, odds.method != "exact"))

    rolls, sums = weakest(options), weakest(found.sum or found for found in options)
    of_sums = f"-# The sum: {method_note(sums)}" if sums.margin > rolls.margin else None
    return lines(f"-# {method_note(rolls)}", of_sums)


def unknown_target_note(expression: Expression) -> str:
    notes = []
    if lacks_ac(expression.total):
        notes.append("-# With no armour class, only a natural 1 fails to hit. Add one, as in `vs 15`.")
    if lacks_save(expression.total):
        notes.append("-# With no saving roll, the save fails. Add one, as in `save d20+2`.")
    return lines(*notes)


def tip_note(tip: Tip) -> str:
    return f"-# {escape_around_code(tip.text)} Try {code(tip.suggestion, 100)}."


def unused_note(option: str) -> str:
    lacking = {
        "ac": "an attack with no armour class, such as `d20+7 for 2d6+4`",
        "save": "a save with no saving roll, such as `8d6 save dc 15 half`",
    }
    return f"⚠️ `{option}` was not used. It is for {lacking[option]}."
