"""Mean damage against every likely target, for turns that leave the target unknown."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from bot.engine.attacks import against, lacks_ac, lacks_save
from bot.engine.tree import Turn
from bot.engine.turn_odds import TurnOdds
from bot.features.odds.findings import Findings

ARMOUR_CLASSES = range(10, 26)
SAVE_BONUSES = range(-1, 11)
_SHARE = 0.2
USUAL_SAVE = 2  # stands in for an unknown bonus, while the armour class is what varies


class Sweep(Struct, frozen=True):
    """Each list has one entry for each of `targets`."""

    unknown: Literal["ac", "save"]
    targets: range
    means: list[list[Fraction]]  # of each option
    hits: list[Fraction] | None  # where there is one option, and its strikes all land alike
    assumed_save: int | None
    simulated: bool

    def best(self) -> list[tuple[int, ...]]:
        """The options with the highest mean: several, where they tie."""
        return [
            tuple(option for option, mean in enumerate(means) if mean == max(means))
            for means in zip(*self.means, strict=True)
        ]


def sweep(options: Sequence[Findings]) -> Sweep | None:
    """None if nothing is unknown. An option that is the same against any target keeps its one mean."""
    by_ac, by_save = (
        any(lacks(found.expression.total) for found in options) for lacks in (lacks_ac, lacks_save)
    )
    if not (by_ac or by_save):
        return None
    targets, odds = ARMOUR_CLASSES if by_ac else SAVE_BONUSES, TurnOdds(_SHARE)

    def turns(found: Findings) -> list[Turn]:
        pairs = ((target, USUAL_SAVE) if by_ac else (None, target) for target in targets)
        return [turn for pair in pairs if isinstance(turn := against(found.expression, *pair).total, Turn)]

    means = [
        list(map(odds.mean, turns(found))) or [found.whole.odds.mean] * len(targets) for found in options
    ]
    hits = [
        {odds.strike(strike).hit for strike in turn.strikes} for turn in turns(options[0]) if not options[1:]
    ]
    alike = hits and all(len(each) == 1 for each in hits)
    return Sweep(
        "ac" if by_ac else "save",
        targets,
        means,
        hits=[hit for (hit,) in hits if hit is not None] if alike else None,
        assumed_save=USUAL_SAVE if by_ac and by_save else None,
        simulated=odds.simulated or any(not found.strikes and found.whole.odds.samples for found in options),
    )
