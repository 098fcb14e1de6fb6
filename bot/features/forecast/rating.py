"""The 2024 book's own rating of an encounter, from levels and XP alone. The 2014 book has none."""

from msgspec import Struct

from bot.dnd.creature import Creature
from bot.features.forecast.lineup import Lineup

DIFFICULTIES = ("low", "moderate", "high")
# The XP that one character of each level adds to the budget of each difficulty.
_BUDGETS = (
    *((50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100)),
    *((600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600), (1600, 2300, 3100)),
    *((1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800)),
    *(
        (3800, 6100, 9800),
        (4500, 7200, 11700),
        (5000, 8700, 14200),
        (5500, 10700, 17200),
        (6400, 13200, 22000),
    ),
)
_XP_BELOW_CR_1 = {0: 10, 0.125: 25, 0.25: 50, 0.5: 100}
_XP_FROM_CR_1 = (
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000),
    *(
        15000,
        18000,
        20000,
        22000,
        25000,
        33000,
        41000,
        50000,
        62000,
        75000,
        90000,
        105000,
        120000,
        135000,
        155000,
    ),
)
_XP_BY_CR: dict[float, int] = {**_XP_BELOW_CR_1, **dict(enumerate(_XP_FROM_CR_1, 1))}


class Rating(Struct, frozen=True):
    xp: int
    budgets: tuple[int, ...]  # one for each of DIFFICULTIES

    @property
    def difficulty(self) -> str:
        """The lowest whose budget it does not pass."""
        fits = (name for name, budget in zip(DIFFICULTIES, self.budgets, strict=True) if self.xp <= budget)
        return next(fits, "beyond high")


def rating_of(lineup: Lineup) -> Rating | None:
    """None if a character has no level, or a monster no challenge rating."""
    levels = [each.creature.level for each in lineup.party]
    xps = [_xp(each.creature) for each in lineup.monsters if not each.status.down]
    if None in xps or not all(levels):
        return None
    rows = [_BUDGETS[min(level, len(_BUDGETS)) - 1] for level in levels if level]
    return Rating(sum(filter(None, xps)), tuple(map(sum, zip(*rows, strict=True))))


def _xp(monster: Creature) -> int | None:
    return _XP_BY_CR.get(monster.cr) if monster.xp is None and monster.cr is not None else monster.xp
