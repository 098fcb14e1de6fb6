"""Risks for a GM who knows no statistics. They were only sampled, so none is ever certain or impossible."""

_TOO_RARE = 1_000


def how_often(share: float, noun: str = "") -> str:
    """Such as "4 fights of 10" or "1 of 30", to follow "in"."""
    if share >= 0.995:
        return f"nearly every {noun or 'one'}"
    if share < 1 / _TOO_RARE:
        return f"fewer than {_of(1, _TOO_RARE, noun)}"
    if share < 0.28:
        return _of(1, _round_number(1 / share), noun)
    whole = 10 if share < 0.93 else 100
    return _of(min(round(share * whole), whole - 1), whole, noun)


def sampled_percent(share: float, places: int = 0) -> str:
    least = 10 ** -(places + 2)
    if share < least:
        return f"under {least:.{places}%}"
    return f"over {1 - least:.{places}%}" if share > 1 - least else f"{share:.{places}%}"


def _round_number(number: float) -> int:
    """A rare thing was seen only a few times, so its odds get few figures."""
    step = 1 if number < 25 else 5 if number < 50 else 10 if number < 150 else 100
    return step * round(number / step)


def _of(part: int, whole: int, noun: str) -> str:
    plural = f"{noun}s" if noun and part > 1 else noun
    return " ".join(filter(None, (str(part), plural, f"of {whole:,}")))
