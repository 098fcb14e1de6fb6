"""Words that every kind of answer about odds uses."""

import math
from collections.abc import Iterable, Sequence

from bot.engine.attacks import lacks_ac, lacks_save
from bot.engine.chances import Odds
from bot.engine.contests import Chance
from bot.engine.findings import Findings
from bot.engine.notation import Tip, reading
from bot.engine.tree import Expression
from bot.ui.card import lines
from bot.ui.markdown import code, escape, escape_around_code
from bot.ui.numbers import decimal, percent, stretch

LETTERS = "ABCD"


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
    return lines(
        "-# With no armour class, only a natural 1 fails to hit. Add one, as in `vs 15`."
        * lacks_ac(expression.total),
        "-# With no saving roll, the save fails. Add one, as in `save d20+2`." * lacks_save(expression.total),
    )


def tip_note(tip: Tip) -> str:
    return f"-# {escape_around_code(tip.text)} Try {code(tip.suggestion, 100)}."


def unused_note(option: str) -> str:
    lacking = {
        "ac": "an attack with no armour class, such as `d20+7 for 2d6+4`",
        "save": "a save with no saving roll, such as `8d6 save dc 15 half`",
    }
    return f"⚠️ `{option}` was not used. It is for {lacking[option]}."
