"""What a number of rolls could have missed, and how many would catch a modest bias."""

import math
from bisect import bisect_left

from scipy.special import betaincinv

from bot.fairness import binomial
from bot.fairness.evalue import EValue
from bot.fairness.results import MAX_ROLLS, SUSPICIOUS_AT, BlindSpot
from bot.fairness.theory import Theory

POWER = 0.8
MODEST_EXCESS = 1 / 12

# Two significant figures are all that an estimate of this kind has.
_ROUND_NUMBERS = [
    digits * 10**zeros for zeros in range(round(math.log10(MAX_ROLLS)) - 1) for digits in range(10, 100)
]


def blind_spot(theory: Theory, rolls: int, weight: float) -> BlindSpot:
    # The likeliest outcome with room to rise; of equals the highest, which on a die is its top face.
    fair_rate, index = max((p, index) for index, p in enumerate(theory.probabilities) if p <= 0.5 + 1e-9)
    target_rate = fair_rate + min(fair_rate, MODEST_EXCESS)  # a d20's 5% becomes 10%, a d6's sixth 25%
    loaded = _LoadedOutcome(theory, index, weight)

    caught_rate = loaded.caught_rate(rolls)
    # Power rises in a sawtooth, so keep the search on the side of `rolls` that `caught_rate` is on.
    if caught_rate is not None and caught_rate <= target_rate:
        needed: int | None = min(loaded.rolls_to_catch(target_rate, above=0) or rolls, rolls)
    else:
        needed = loaded.rolls_to_catch(target_rate, above=rolls)
    return BlindSpot(index, fair_rate, caught_rate, target_rate, needed)


class _LoadedOutcome:
    """Samples in which one outcome is too common, and the others share the rest as they should."""

    def __init__(self, theory: Theory, index: int, weight: float) -> None:
        self._evalue = EValue(theory.probabilities, theory.values)
        self._index = index
        self._bar = math.log(SUSPICIOUS_AT / weight)

    def caught_rate(self, rolls: int) -> float | None:
        excesses = range(math.floor(rolls * self._evalue.probabilities[self._index]) + 1, rolls + 1)
        place = bisect_left(excesses, True, key=lambda hits: self._accused(hits, rolls))
        if place == len(excesses):
            return None
        # P(Binomial(n, rate) ≥ x) is the Beta(x, n − x + 1) distribution function at the rate.
        return float(betaincinv(excesses[place], rolls - excesses[place] + 1, POWER))

    def rolls_to_catch(self, rate: float, above: int) -> int | None:
        def enough(rolls: int) -> bool:
            return self._accused(binomial.quantile(1 - POWER, rolls, rate), rolls)

        place = bisect_left(_ROUND_NUMBERS, True, key=enough)
        return next((rolls for rolls in _ROUND_NUMBERS[place:] if rolls > above and enough(rolls)), None)

    def _accused(self, hits: float, rolls: int) -> bool:
        counts = self._evalue.probabilities * ((rolls - hits) / self._evalue.others[self._index])
        counts[self._index] = hits
        return bool(self._evalue.log(counts) >= self._bar)
