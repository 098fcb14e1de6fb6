"""One simulation: its limits, its rolls and its distance from the theory."""

from collections import Counter
from operator import mul
from typing import TypeAlias

from msgspec import Struct

from bot.engine.bounds import dice_per_roll, most_pools
from bot.engine.chances import Odds, odds_within
from bot.engine.roller import roll
from bot.engine.simulation.workload import MAX_SECONDS, rolls_in_a_trial, seconds_per_roll
from bot.engine.tree import SUCCESS, Event, Expression
from bot.errors import Refusal

DEFAULT_ROLLS = 10_000
MAX_SIMULATED_ROLLS = 1_000_000
MAX_DICE_ROLLED = 100_000_000  # so 10,000 rolls of anything that can be rolled
MAX_SEED = 2**32 - 1
MAX_LISTED = 100
_THEORY_SHARE = 0.5

Listing: TypeAlias = list[tuple[list[int], int]]


class Simulation(Struct, frozen=True):
    rolls: int
    seed: int | None
    counts: dict[int, int]  # by total, ascending
    mean: float
    variance: float  # of the sample, over n − 1; 0 for a single roll
    successes: int | None  # of the test, if there is one
    outcomes: dict[str, int]  # by name, as in the chances of `exact`
    exact: Odds  # itself simulated, independently, where its `method` says so
    tv: float
    noise_tv: float
    expected_tv: float
    listing: Listing  # each roll's natural faces and total; empty above MAX_LISTED rolls


def simulate(expression: Expression, rolls: int, seed: int | None = None) -> Simulation:
    _check(expression, rolls, seed)
    from bot.engine import distance  # these load numpy
    from bot.engine.simulation import generators, sampler, trials

    listing: Listing = []
    event = expression.test if isinstance(expression.test, Event) else None
    if rolls <= MAX_LISTED and not (event and event.stretch):
        listing, outcomes = _listed(expression, rolls, seed)
        counts = dict(sorted(Counter(total for _, total in listing).items()))
    else:
        draw = generators.quick() if seed is None else generators.seeded(seed)
        if event:
            sample = trials.sample_event(expression.total, event, rolls, draw)
        else:
            sample = sampler.sample(expression, rolls, draw)
        counts, outcomes = dict(zip(sample.totals, sample.counts, strict=True)), Counter(sample.outcomes)
    first = sum(map(mul, counts, counts.values()))
    second = sum(map(mul, map(mul, counts, counts), counts.values()))

    theory = odds_within(expression, _THEORY_SHARE, seed)
    denominator = theory.denominator
    probabilities = [ways / denominator for _, ways in theory.outcomes()]
    seen = [counts.get(total, 0) for total, _ in theory.outcomes()]
    # A truncated or simulated theory can lack totals that came up. They count as one outcome.
    probabilities.append(0)
    seen.append(rolls - sum(seen))
    return Simulation(
        rolls=rolls,
        seed=seed,
        counts=counts,
        mean=first / rolls,
        variance=(second * rolls - first * first) / (rolls * max(rolls - 1, 1)),
        successes=outcomes[SUCCESS] if expression.test else None,
        outcomes={name: outcomes[name] for name in theory.chances},
        exact=theory,
        tv=distance.tv(seen, probabilities),
        noise_tv=distance.noise_tv(rolls, probabilities),
        expected_tv=distance.expected_tv(rolls, probabilities),
        listing=listing,
    )


def _check(expression: Expression, rolls: int, seed: int | None) -> None:
    if not 1 <= rolls <= MAX_SIMULATED_ROLLS:
        raise Refusal(f"A simulation takes from 1 to {MAX_SIMULATED_ROLLS:,} rolls.")
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise Refusal(f"A seed is a whole number from 0 to {MAX_SEED:,}.")
    dice = round(sum(times * dice_per_roll(pool) for pool, times in most_pools(expression)))
    dice *= rolls_in_a_trial(expression)
    if rolls * dice > MAX_DICE_ROLLED:
        raise Refusal(
            f"A simulation throws at most {MAX_DICE_ROLLED:,} dice, "
            f"which for these is {MAX_DICE_ROLLED // dice:,} rolls."
        )
    if rolls > (affordable := int(MAX_SECONDS / seconds_per_roll(expression))):
        raise Refusal(
            f"That is so much arithmetic that a simulation of it takes at most {affordable:,} rolls."
        )


def _listed(expression: Expression, rolls: int, seed: int | None) -> tuple[Listing, Counter[str]]:
    """Few enough rolls to show go through the roller, which remembers every face."""
    from bot.engine.simulation import generators

    choose = generators.chooser(seed)
    listing = []
    outcomes: Counter[str] = Counter()
    for _ in range(rolls):
        rolled = roll(expression, choose)
        total = int(rolled.outcome == SUCCESS) if isinstance(expression.test, Event) else rolled.total
        listing.append(([face for _, face, _ in rolled.throws()], total))
        outcomes.update([rolled.outcome] if rolled.outcome else [])
    return listing, outcomes
