"""The reply to a GM who is choosing damage dice."""

from bot.engine.tree import Expression, Turn
from bot.features.odds.balancing import Goal, Weighed
from bot.features.odds.cards.wording import unknown_target_note
from bot.ui.card import Card, Colour, lines, paragraphs
from bot.ui.charts.panels import Panel
from bot.ui.markdown import code, columns
from bot.ui.numbers import brief_percent, count, decimal, percent, stretch


def options_card(goal: Goal, options: list[Weighed]) -> Card:
    aim = f"Aim: deal {_band(goal)}, and drop them at most {goal.risk:g}% of the time."
    if not options:
        advice = "No dice fit. Allow more `risk`, or move `low` and `high` further apart."
        return Card(lines(f"### Damage for {goal.hp:,} hp", aim, advice), Colour.QUIET)
    panel = Panel(
        f"Damage for {goal.hp:,} hp",
        [attack.dice for attack in options],
        bars=("lands in the band", [attack.in_band for attack in options]),
        curves=(("a crit drops them", [attack.crit_lethal for attack in options]),),
    )
    frail = goal.hp == 1 and goal.risk < 100
    why = "Any damage drops them, so this deals 1 on its top face, and otherwise nothing." if frail else None
    text = paragraphs(lines(f"### Damage for {goal.hp:,} hp", aim, why), *map(_attack, options))
    return Card(text, panels=(panel,))


def weighed_card(goal: Goal, dice: Expression, attack: Weighed, within: list[float]) -> Card:
    unit = "turn" if isinstance(dice.total, Turn) else "hit"
    rows = [[count(hits, unit), brief_percent(chance)] for hits, chance in enumerate(within, 1)]
    text = lines(
        f"### Against {goal.hp:,} hp",
        f"The band is {_band(goal)}.",
        _attack(attack),
        columns([["Within", "Dropped"], *rows]),
        unknown_target_note(dice),
        None if attack.method == "exact" else f"-# These figures are {attack.method}.",
    )
    hits = [str(hits) for hits in range(1, len(within) + 1)]
    panel = Panel(
        f"{attack.dice} against {goal.hp:,} hp", hits, ("dropped by then", within), caption=f"{unit}s"
    )
    return Card(text, panels=(panel,))


def _band(goal: Goal) -> str:
    below = "the nearest below " if goal.band[0] * 100 < goal.hp * goal.low - 1e-6 else ""
    return f"**{stretch(*goal.band)} damage** ({below}{goal.low:g} to {goal.high:g}%)"


def _attack(attack: Weighed) -> str:
    return lines(
        f"**{code(attack.dice)}** · **{percent(attack.in_band)}** in the band",
        f"Drops them {percent(attack.lethal)}, on a crit {percent(attack.crit_lethal)}",
        f"-# Mean {decimal(attack.mean)}",
    )
