"""Mean damage against each armour class or saving bonus."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.engine.tree import Attack
from bot.features.odds.cards.mean_damage import leaders
from bot.features.odds.cards.wording import LETTERS, key, lettered, title
from bot.features.odds.findings import Findings
from bot.features.odds.sweeps import Sweep
from bot.ui.card import Card, lines, paragraphs
from bot.ui.charts.panels import Panel
from bot.ui.markdown import columns
from bot.ui.numbers import brief_percent, decimal, fixed, percent


def sweep_card(options: Sequence[Findings], sweep: Sweep, hp: int | None) -> Card:
    by_ac = sweep.unknown == "ac"
    axis, unknown = ("AC", "armour class") if by_ac else ("save bonus", "the target's bonus to save")
    targets = [str(target) if by_ac else f"{target:+}" for target in sweep.targets]
    table = [["AC" if by_ac else "Save", *targets]]
    if len(options) == 1:
        ends = (f"**{decimal(sweep.means[0][end])}** against {axis} {targets[end]}" for end in (0, 5, -1))
        head = lines(title(options[0]), "### Mean damage", *ends, _crits(options[0]))
        if sweep.hits:
            table.append(["Hit" if by_ac else "Fails", *map(brief_percent, sweep.hits)])
        headings, legend = ["Mean"], [""]
    else:
        head = paragraphs(lines(*_best_stretches(sweep, axis, targets)), lines(*key(options), "Mean damage:"))
        headings, legend = list(LETTERS), lettered(options)
    places = 1 if max(map(max, sweep.means)) < 100 else 0
    table += [
        [name, *(fixed(mean, places) for mean in means)]
        for name, means in zip(headings, sweep.means, strict=False)
    ]
    wanted = "`ac` and `save`" if sweep.assumed_save is not None else f"`{sweep.unknown}`"
    text = lines(
        head,
        columns(list(zip(*table, strict=True))),
        None if sweep.assumed_save is None else f"Saves are taken to be at {sweep.assumed_save:+}.",
        f"⚠️ Add {wanted} for the chance to drop {hp:,} hp."
        if hp
        else f"-# Add {wanted} for one target's odds.",
        "-# Simulated, as counting takes too long." if sweep.simulated else None,
    )
    panel = Panel(
        "Mean damage",
        targets,
        curves=tuple(
            (name, list(map(float, means))) for name, means in zip(legend, sweep.means, strict=True)
        ),
        shares=False,
        caption=f"{axis}, shaded by the best" if options[1:] else unknown,
        style="lines",
        leaders=[best[0] if len(best) == 1 else None for best in sweep.best()] if options[1:] else None,
    )
    return Card(text, panels=(panel,))


def _best_stretches(sweep: Sweep, axis: str, targets: list[str]) -> Iterator[str]:
    for best, run in groupby(zip(sweep.best(), targets, strict=True), key=lambda pair: pair[0]):
        first, *others = [target for _, target in run]
        yield f"### {leaders(best)} the most at {axis} {first}" + (f" to {others[-1]}" if others else "")


def _crits(found: Findings) -> str | None:
    crits = {figures.crit for figures in found.strikes or [] if isinstance(figures.strike, Attack)}
    return f"**{percent(crit)}** to crit" if len(crits) == 1 and (crit := crits.pop()) else None
