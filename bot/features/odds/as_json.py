"""Odds, simulations and balanced damage as JSON."""

from collections.abc import Sequence
from fractions import Fraction
from heapq import nlargest
from math import isinf

from msgspec.structs import asdict, replace

from bot.engine.chances import as_float
from bot.engine.notation import Tip, reading
from bot.engine.simulation import Simulation
from bot.engine.tree import Turn
from bot.engine.turn_odds import StrikeOdds
from bot.features.odds.balancing import Weighed
from bot.features.odds.findings import Findings
from bot.features.odds.sweeps import Sweep
from bot.ui.as_json import Json
from bot.ui.numbers import digits

MAX_LISTING_BYTES = 5_000_000
_BYTES_AN_OUTCOME = 70  # besides the digits of its ways
_BYTES_A_COUNT = 20


def odds(options: Sequence[Findings], sweep: Sweep | None, hp: int | None, tips: Sequence[Tip]) -> Json:
    results = [_odds(found) | (_drop(found) if hp else {}) for found in options]
    if sweep:
        for result, means in zip(results, sweep.means, strict=True):
            result[f"mean_by_{sweep.unknown}"] = dict(zip(sweep.targets, map(float, means), strict=True))
    return {"results": results, "suggestions": [tip.suggestion for tip in tips]}


def simulation(run: Simulation) -> Json:
    counts = _likeliest(list(run.counts.items()), _BYTES_A_COUNT)
    return {
        **{
            name: getattr(run, name)
            for name in ("rolls", "seed", "mean", "variance", "successes", "outcomes")
        },
        **{name: getattr(run, name) for name in ("tv", "noise_tv", "expected_tv")},
        "exact_mean": float(run.exact.mean),
        "exact_variance": float(run.exact.variance),
        "method": run.exact.method,
        "counts": dict(counts),
        "counts_omitted": len(run.counts) - len(counts),
        "listing": [{"faces": faces, "total": total} for faces, total in run.listing],
    }


def balance(options: Sequence[Weighed], within: list[float] | None = None) -> Json:
    return {
        "options": [asdict(attack) | ({"dropped_within": within} if within else {}) for attack in options]
    }


def _odds(found: Findings) -> Json:
    expression, result, (low, high) = found.expression, found.odds, found.span
    denominator, every = result.denominator, list(result.outcomes())
    outcomes = _likeliest(every, _BYTES_AN_OUTCOME + len(digits(denominator)))
    return {
        "reading": reading(expression),
        "method": result.method,
        "margin": result.margin,
        "mean": float(result.mean),
        "variance": float(result.variance),
        "min": low,
        "max": high,
        "chance": _chance(result.chance),
        "denominator": digits(denominator),
        "outcomes": [
            {"total": total, "ways": digits(ways), "probability": ways / denominator}
            for total, ways in outcomes
        ],
        "outcomes_omitted": len(every) - len(outcomes),
        **_additions(found),
    }


def _additions(found: Findings) -> Json:
    """The fields that only some rolls have."""
    fields = {
        "chances": {name: as_float(chance) for name, chance in found.odds.chances.items()},
        "attacks": list(map(_strike, found.strikes or ())),
        "sum": found.sum and _odds(found.sum),
        "successes": found.successes and found.successes.exactly,
    }
    return {name: value for name, value in fields.items() if value}


def _strike(figures: StrikeOdds) -> Json:
    return {
        "reading": reading(Turn((replace(figures.strike, times=1),))),
        "times": figures.strike.times,
        "hit": _chance(figures.hit),
        "crit": _chance(figures.crit),
        "mean": None if figures.mean is None else float(figures.mean),
    }


def _drop(found: Findings) -> Json:
    drop = found.drop
    return {
        "dropped_within": drop and drop.within,
        "expected_turns": None if not drop or isinf(drop.expected_turns) else drop.expected_turns,
    }


def _chance(chance: Fraction | None) -> float | None:
    return None if chance is None else as_float(chance)


def _likeliest(weights: list[tuple[int, int]], bytes_each: int) -> list[tuple[int, int]]:
    """As many (total, weight) as fit, in order of total."""
    room = MAX_LISTING_BYTES // bytes_each
    return weights if len(weights) <= room else sorted(nlargest(room, weights, key=lambda pair: pair[1]))
