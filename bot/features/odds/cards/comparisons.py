"""Several totals, or several tests, side by side."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.engine.notation import reading
from bot.features.odds.cards.wording import (
    centre,
    dice_of,
    honest_percent,
    middle,
    names,
    title,
    weakest_method,
)
from bot.features.odds.contests import Contest
from bot.features.odds.findings import Findings
from bot.ui.card import Card, lines, paragraphs
from bot.ui.charts.panels import Bins, Panel, chances_of
from bot.ui.markdown import code
from bot.ui.numbers import decimal, percent


def totals_card(options: Sequence[Findings], contests: Sequence[Contest]) -> Card:
    """There is a contest for each pair, in order."""
    results = _results(options, contests)
    summaries = (lines(f"**{title(found, 60)}**", _summary(found)) for found in options)
    text = paragraphs(lines(*results), lines(*summaries, weakest_method(options)))
    return Card(text, panels=(curves_panel(" vs ".join(names(options)), names(options), options),))


def tests_card(options: Sequence[Findings], contests: Sequence[Contest]) -> Card:
    def entry(found: Findings) -> str:
        if not found.chance:
            return lines(f"### {title(found, 60)}", _summary(found))
        repeats = None
        if found.successes and not found.chance.unseen:
            some, every = found.successes.or_more[1], found.successes.or_more[-1]
            repeats = f"for each · at least one {percent(some)} · all {found.times} {percent(every)}"
        return lines(f"### {honest_percent(found.chance)} {title(found, 60)}", repeats, _summary(found))

    tested = {name: found.chance for name, found in zip(names(options), options, strict=True) if found.chance}
    heights = [float(chance.value) for chance in tested.values()]
    panel = Panel("Chance to succeed", list(tested), curves=(("", heights),), style="rows")
    totals = (f"-# {result}" for result in _results(options, contests))
    return Card(lines(*map(entry, options), *totals, weakest_method(options)), panels=(panel,))


def curves_panel(heading: str, legend: Sequence[str], options: Sequence[Findings]) -> Panel:
    distributions = [chances_of(found.whole.odds) for found in options]
    bins = Bins(distributions)
    curves = tuple(zip(legend, map(bins.add_up, distributions), strict=True))
    return Panel(heading, bins.labels, curves=curves, caption=bins.caption)


def _results(options: Sequence[Findings], contests: Sequence[Contest]) -> Iterator[str]:
    for (ours, theirs), contest in zip(combinations(options, 2), contests, strict=True):
        yield (
            f"{_total(ours)} beats {_total(theirs)} **{honest_percent(contest.wins)}**, "
            f"loses **{honest_percent(contest.losses)}**, ties **{honest_percent(contest.ties)}**"
        )


def _total(found: Findings) -> str:
    return code(reading(found.expression.total) if found.expression.test else dice_of(found), 40)


def _summary(found: Findings) -> str:
    odds = found.whole.odds
    each = f" · the sum of {found.times} rolls, each of mean {decimal(found.odds.mean)}"
    return f"-# {centre(odds)} · middle 90% {middle(odds)}{each if found.whole is not found else ''}"
