"""The odds of attacks, saves and turns."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.tree import Attack, Save, Turn
from bot.engine.turn_odds import StrikeOdds
from bot.features.odds.cards.comparisons import curves_panel
from bot.features.odds.cards.totals import total_panel
from bot.features.odds.cards.wording import LETTERS, key, lettered, spread, title, weakest_method
from bot.features.odds.findings import Findings
from bot.text import listed, shorten
from bot.ui.card import Card, lines, paragraphs
from bot.ui.markdown import code, escape
from bot.ui.numbers import decimal, percent

MOST_STRIKES = 6  # listed for one turn; two where turns are compared


def damage_card(options: Sequence[Findings]) -> Card:
    if len(options) == 1:
        [found] = options
        nothing = found.odds.probability(0)
        text = lines(
            title(found),
            f"# {decimal(found.odds.mean)} damage on average",
            *strike_lines(found, MOST_STRIKES),
            spread(found),
            f"No damage at all: {percent(nothing)}" if nothing else None,
        )
        panel = total_panel("Damage", found.odds)
    else:
        means = [found.whole.odds.mean for found in options]
        entries = (
            lines(heading, f"**{decimal(mean)}** damage on average", *_small(strike_lines(found, 2)))
            for heading, mean, found in zip(key(options), means, options, strict=True)
        )
        best = [option for option, mean in enumerate(means) if mean == max(means)]
        text = paragraphs(f"### {leaders(best)} the most: {decimal(max(means))} on average", *entries)
        panel = curves_panel("Damage", lettered(options), options)
    return Card(lines(text, weakest_method(options)), panels=(panel,))


def leaders(best: Sequence[int]) -> str:
    return f"{listed([LETTERS[option] for option in best])} {'tie for' if best[1:] else 'deals'}"


def strike_lines(found: Findings, most: int) -> Iterator[str]:
    strikes = found.strikes or []
    for figures in strikes[:most]:
        strike, landing = figures.strike, _landing(figures)
        if len(strikes) == 1:
            yield (
                f"Each of {strike.times}: {landing}" if strike.times > 1 else landing[0].upper() + landing[1:]
            )
        else:
            alone = reading(Turn((replace(strike, times=1, name=None),)))
            name = escape(shorten(strike.name, 30)) if strike.name else code(alone, 40)
            yield f"{name}{f' ×{strike.times}' if strike.times > 1 else ''}: {landing}"
    if len(strikes) > most:
        yield f"and {len(strikes) - most} more"


def _landing(figures: StrikeOdds) -> str:
    hit, crit = percent(figures.hit or 0), percent(figures.crit or 0)
    if isinstance(figures.strike, Attack):
        return f"**{hit}** to hit, **{crit}** to crit"
    return f"the save fails **{hit}**" if isinstance(figures.strike, Save) else "always lands"


def _small(texts: Iterator[str]) -> Iterator[str]:
    return (f"-# {text}" for text in texts)
