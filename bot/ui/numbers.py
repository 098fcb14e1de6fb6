"""Numbers as people read them. A doubt never rounds to a certainty."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_MAX_DIGITS = 30
_TWO_FIGURES = Context(prec=2, rounding=ROUND_HALF_UP)


def percent(chance: Fraction | float) -> str:
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    doubt = float(min(chance, 1 - chance)) * 100
    if doubt < 0.001:
        return "<0.001%" if chance < 0.5 else ">99.999%"
    places = 1 if doubt >= 1 else min(1 - math.floor(math.log10(doubt)), 3)
    return decimal(100 * _as_written(chance), places) + "%"


def brief_percent(chance: Fraction | float) -> str:
    """For a table's narrow columns."""
    if chance in (0, 1):
        return percent(chance)
    if not 0.001 <= chance <= 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return fixed(100 * _as_written(chance), 1) + "%"


def whole_percent(share: Fraction | float) -> str:
    return fixed(100 * _as_written(share), 0) + "%" if 0.01 <= share <= 0.99 else percent(share)


def one_in(chance: Fraction | float) -> str:
    """For a chance above zero."""
    times = 1 / Fraction(chance)
    if times < 10:
        return f"1 in {decimal(times)}"
    if times < 1000 or (times.denominator == 1 and times < 10**12):
        return f"1 in {round(times):,}"
    return f"1 in {rounded(times):,}" if times < 10**12 else f"1 in {_scientific(Decimal(round(times)), 1)}"


def rounded(value: Fraction | float) -> int:
    """To two figures."""
    return int(_TWO_FIGURES.create_decimal(round(value)))


def fixed(value: Fraction | float, places: int) -> str:
    """A half rounds away from zero, as people round: 6.25 is 6.3."""
    units = math.floor(abs(_as_written(value)) * 10**places + Fraction(1, 2))
    whole, part = divmod(units, 10**places)
    return f"{'-' if value < 0 and units else ''}{whole}" + (f".{part:0{places}}" if places else "")


def decimal(value: Fraction | float, places: int = 2) -> str:
    """Without trailing zeros."""
    return fixed(value, places).rstrip("0").rstrip(".") if places else fixed(value, 0)


def digits(value: int) -> str:
    return str(Decimal(value))  # str() refuses over 4,300 digits


def big(value: int) -> str:
    if abs(value) < 10**_MAX_DIGITS:
        return str(value)
    exact = Decimal(value)
    return f"about {_scientific(exact, 4)} ({exact.adjusted() + 1:,} digits)"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def stretch(low: int | None, high: int | None) -> str:
    """None is an open end."""
    if low is None:
        return "any total" if high is None else f"{high} or less"
    if high is None:
        return f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def duration(milliseconds: int) -> str:
    hours, minutes = divmod(max(milliseconds, 0) // 60_000, 60)
    if not hours:
        return f"{minutes} min" if minutes else "under a minute"
    return f"{hours:,} h {minutes} min" if minutes else f"{hours:,} h"


def _as_written(value: Fraction | float) -> Fraction:
    """A float means its shortest decimal: 0.1235, and not the binary fraction just below it."""
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value)


def _scientific(value: Decimal, places: int) -> str:
    mantissa, exponent = f"{value:.{places}e}".split("e")
    return f"{mantissa} × 10^{int(exponent)}"
