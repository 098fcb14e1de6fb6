"""The chance of each named outcome of another game's roll."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.features.odds.cards.totals import total_panel, totals_table
from bot.features.odds.cards.wording import (
    LETTERS,
    dice_of,
    honest_percent,
    key,
    lettered,
    title,
    weakest_method,
)
from bot.features.odds.contests import doubtful
from bot.features.odds.findings import Findings
from bot.text import listed
from bot.ui.card import Card, lines, paragraphs
from bot.ui.charts.panels import Panel
from bot.ui.numbers import decimal


def outcomes_card(options: Sequence[Findings]) -> Card:
    """The best outcome comes first."""
    outcomes = list(dict.fromkeys(name for found in options for name in reversed(found.odds.chances)))
    if len(options) == 1:
        [found] = options
        each = [f"**{_percent(found, name)}** {name}" for name in outcomes]
        text = lines(
            f"### {title(found)}", "For each roll:" if found.times > 1 else None, *each, _mean(found)
        )
        heading, legend = dice_of(found), [""]
    else:
        alike = all(len(found.odds.chances) == len(outcomes) for found in options)
        text = _by_outcome(options, outcomes) if alike else paragraphs(*_by_option(options))
        heading, legend = "Chance of each outcome", lettered(options)
    heights = ([float(found.odds.chances.get(name, 0)) for name in outcomes] for found in options)
    panels = [Panel(heading, outcomes, curves=tuple(zip(legend, heights, strict=True)), style="rows")]
    if len(options) == 1 and any(pool.counting for pool in options[0].expression.pools()):
        text = lines(text, totals_table(options[0].odds))  # how many successes is then half of the question
        panels.append(total_panel("Successes", options[0].odds))
    return Card(lines(text, weakest_method(options)), panels=tuple(panels))


def _by_outcome(options: Sequence[Findings], outcomes: list[str]) -> str:
    def row(name: str) -> str:
        each = (
            f"{letter} **{_percent(found, name)}**" for letter, found in zip(LETTERS, options, strict=False)
        )
        return f"{name.capitalize()}: {' · '.join(each)}"

    return paragraphs(
        lines(f"### {_likeliest_to_go_well(options)}", *key(options)), lines(*map(row, outcomes))
    )


def _likeliest_to_go_well(options: Sequence[Findings]) -> str:
    """Better means at least as likely to reach every outcome, or one above it."""
    reaches = [list(accumulate(reversed(found.odds.chances.values()))) for found in options]
    best = [
        letter
        for letter, own in zip(LETTERS, reaches, strict=False)
        if all(mine >= theirs for other in reaches for mine, theirs in zip(own, other, strict=True))
    ]
    if not best:
        return "None is best for every outcome"
    return f"{listed(best)} have the same odds" if best[1:] else f"{best[0]} has the best odds"


def _by_option(options: Sequence[Findings]) -> Iterator[str]:
    for heading, found in zip(key(options), options, strict=True):
        each = (f"{name} **{_percent(found, name)}**" for name in reversed(found.odds.chances))
        yield lines(heading, " · ".join(each), _mean(found))


def _percent(found: Findings, outcome: str) -> str:
    return honest_percent(doubtful(found.odds.chances[outcome], found.odds))


def _mean(found: Findings) -> str | None:
    """Of successes that are counted, or of a roll with no outcomes. Other totals only lead to the outcome."""
    counts = any(pool.counting for pool in found.expression.pools())
    return f"Mean total {decimal(found.odds.mean)}" if counts or not found.odds.chances else None
