"""Luck in plain words."""

from bot.fairness.results import Luck
from bot.ui.numbers import decimal, whole_percent

ABOUT_AVERAGE = 0.7  # luck that beats fewer than this share of players, either way
_ALMOST_ALL = 0.9999


def luck_line(die: str, luck: Luck, counted: str = "rolls") -> str:
    """`die` names whose it is, in markdown."""
    word, share = max(
        ("unluckier", luck.unluckier_than), ("luckier", luck.luckier_than), key=lambda pair: pair[1]
    )
    if share < ABOUT_AVERAGE:
        rank = "about average"
    else:
        rank = f"{word} than {'almost all' if share > _ALMOST_ALL else f'{whole_percent(share)} of'} players"
    if luck.rolls == 1:
        return f"{die} showed {luck.mean:.0f}, its only roll: {rank}."
    return f"{die} averages **{luck.mean:.1f}** over {luck.rolls:,} {counted}: {rank}."


def expected(count: float) -> str:
    if count < 0.05:
        return "under 0.1 expected"
    return f"{decimal(count, 1) if count < 100 else f'{count:,.0f}'} expected"
