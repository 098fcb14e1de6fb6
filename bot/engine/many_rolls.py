"""From the chance of an event in one roll to its chance over a stretch of them."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from math import comb

from bot.engine.events import InARow, Often

RAREST = Fraction(1, 10**300)  # what is rarer still is given as this
_LONGEST_FRACTION = 3_000  # bits, past which sixty digits are kept instead
_SIXTY_DIGITS = Context(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX)
_HALF_THE_DIGITS = Decimal("1e-30")
_TERMS_OF_A_TAIL = 300
_SUREST = 1 - Fraction(1, 10**50)


def chance_over(stretch: Often | InARow, each: Fraction) -> Fraction:
    if each in (0, 1):
        return Fraction(_holds_for_certain(stretch, int(each) * stretch.rolls))
    if isinstance(stretch, Often) and not stretch.least and stretch.most in (None, stretch.rolls):
        return Fraction(1)
    if stretch.rolls < (stretch.least if isinstance(stretch, Often) else stretch.times):
        return Fraction(0)
    if stretch.rolls * each.denominator.bit_length() <= _LONGEST_FRACTION:
        hits, whole = each.as_integer_ratio()
        return Fraction(_ways(stretch, hits, whole - hits), whole**stretch.rolls)
    with localcontext(_SIXTY_DIGITS):
        hit, miss = (Decimal(side.numerator) / side.denominator for side in (each, 1 - each))
        chance = _chance(stretch, hit, miss)
        return RAREST if chance.adjusted() < -300 else min(Fraction(chance), _SUREST)


def _holds_for_certain(stretch: Often | InARow, times: int) -> bool:
    if isinstance(stretch, InARow):
        return times >= stretch.times
    return stretch.least <= times and (stretch.most is None or times <= stretch.most)


def _ways(stretch: Often | InARow, hits: int, misses: int) -> int:
    """What `_chance` gives, in whole numbers: fractions would be reduced at every step."""
    rolls, whole = stretch.rolls, hits + misses
    if isinstance(stretch, Often):
        open_ended = stretch.most is None
        counts = range(stretch.least) if stretch.most is None else range(stretch.least, stretch.most + 1)
        ways: int = sum(comb(rolls, n) * hits**n * misses ** (rolls - n) for n in counts if n <= rolls)
        return whole**rolls - ways if open_ended else ways
    run = hits**stretch.times
    within = [0] * stretch.times + [run]
    for before in range(rolls - stretch.times):
        within.append(within[-1] * whole + (whole**before - within[before]) * misses * run)
    return within[-1]


def _chance(stretch: Often | InARow, hit: Decimal, miss: Decimal) -> Decimal:
    if isinstance(stretch, InARow):
        return _in_a_row(stretch, hit, miss)
    rolls, least, most = stretch.rolls, stretch.least, stretch.most
    if most is not None:
        return _binomial(rolls, least, min(most, rolls), hit, miss)
    chance = 1 - _binomial(rolls, 0, least - 1, hit, miss)
    if chance > _HALF_THE_DIGITS:
        return chance
    # Taking it from 1 lost its digits. So far out, the terms shrink too quickly for later ones to matter.
    return _binomial(rolls, least, min(least + _TERMS_OF_A_TAIL, rolls), hit, miss)


def _binomial(rolls: int, least: int, most: int, hit: Decimal, miss: Decimal) -> Decimal:
    term, ratio = miss**rolls, hit / miss
    terms = [term]
    for times in range(most):
        term *= ratio * (rolls - times) / (times + 1)
        terms.append(term)
    return sum(terms[least + 1 :], terms[least])


def _in_a_row(stretch: InARow, hit: Decimal, miss: Decimal) -> Decimal:
    """The first run ends on a given roll if a miss comes just before it, and no run before that."""
    run = hit**stretch.times
    after_a_miss = miss * run
    within = [0 * hit] * stretch.times + [run]  # by the number of rolls
    for _ in range(stretch.rolls - stretch.times):
        within.append(within[-1] + (1 - within[-1 - stretch.times]) * after_a_miss)
    return within[-1]
