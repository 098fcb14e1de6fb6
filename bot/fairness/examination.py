"""Every figure for the one stream that a report shows in full."""

import math
import zlib
from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict

from bot.engine.distance import expected_tv, tv
from bot.fairness import binomial
from bot.fairness.blind_spot import blind_spot
from bot.fairness.evalue import Floats
from bot.fairness.results import SAMPLES, Assessment, Outlier
from bot.fairness.theory import Theory
from bot.fairness.verdict import judge

MIDDLE_95 = (0.025, 0.975)
FEWER_SAMPLES = 1_000
FEWER_SAMPLES_ABOVE = 200  # outcomes
NORMAL_FROM = 100  # expected rolls of an outcome

_TIE = 1e-12  # equal distances may differ by rounding


def examine(theory: Theory, counts: Sequence[int], weight: float) -> Assessment:
    rolls = sum(counts)
    p = np.array(theory.probabilities)
    distance = tv(counts, theory.probabilities)
    fair = _fair_distances(counts, p)
    fair_low, fair_high = np.quantile(fair, MIDDLE_95).tolist()
    faces = outliers(counts, theory.probabilities)
    return Assessment(
        **asdict(judge(theory, counts, weight)),
        tv=distance,
        expected_tv=expected_tv(rolls, theory.probabilities),
        fair_tv=(fair_low, fair_high),
        p_value=(1 + int((fair >= distance - _TIE).sum())) / (1 + len(fair)),
        least_p_value=1 / (1 + len(fair)),
        tv_upper_bound=_upper_bound(distance, rolls),
        band=_band(rolls, p),
        furthest=min(faces, key=lambda outlier: (outlier.chance, -abs(outlier.seen - outlier.expected))),
        lowest=faces[0],
        highest=faces[-1],
        blind_spot=blind_spot(theory, rolls, weight),
    )


def _fair_distances(counts: Sequence[int], p: Floats) -> Floats:
    """The TV distances of fair samples of this size."""
    rolls = sum(counts)
    draws = (SAMPLES if len(p) <= FEWER_SAMPLES_ABOVE else FEWER_SAMPLES) - 1
    if rolls == 0:
        return np.zeros(draws)
    generator = seeded_by(counts)
    # The common outcomes are drawn as one, and then split by the multinomial's normal limit. That keeps
    # a long history from costing more than a short one.
    rare, common = p[rolls * p < NORMAL_FROM], p[rolls * p >= NORMAL_FROM]
    cells = np.append(rare, common.sum())
    errors = generator.multinomial(rolls, cells / cells.sum(), size=draws) - rolls * cells
    noise = generator.standard_normal((draws, len(common))) * np.sqrt(rolls * common)
    noise += (errors[:, -1] - noise.sum(axis=1))[:, None] * (common / common.sum())
    return np.asarray((np.abs(errors[:, :-1]).sum(axis=1) + np.abs(noise).sum(axis=1)) / (2 * rolls))


def _upper_bound(distance: float, rolls: int) -> float:
    """On the true TV distance: 95%, at every number of rolls at once."""
    if rolls == 0:
        return 1.0
    # A normal-mixture boundary for steps of variance ≤ 1/4, where 0.25 = 100 × 0.05².
    return min(1.0, distance + math.sqrt((rolls + 100) * math.log((rolls + 100) / 0.25)) / (2 * rolls))


def _band(rolls: int, p: Floats) -> list[tuple[int, int]]:
    rates = p.tolist()
    lows, highs = ({rate: binomial.quantile(end, rolls, rate) for rate in set(rates)} for end in MIDDLE_95)
    return [(lows[rate], highs[rate]) for rate in rates]


def outliers(counts: Sequence[int], probabilities: Sequence[float]) -> list[Outlier]:
    """Every outcome's count, against theory."""
    rolls, seen, p = sum(counts), np.array(counts), np.array(probabilities)
    expected = rolls * p
    chances = np.where(seen < expected, binomial.at_most(seen, rolls, p), binomial.at_least(seen, rolls, p))
    figures = zip(counts, expected.tolist(), chances.tolist(), strict=True)
    return [Outlier(index, *figure) for index, figure in enumerate(figures)]


def seeded_by(counts: Sequence[int]) -> np.random.Generator:
    """The counts are the seed, so asking again gives the same figures."""
    return np.random.default_rng(zlib.crc32(np.array(counts, dtype="<i8").tobytes()))
