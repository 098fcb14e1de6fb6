from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.markdown import escape, escape_around_code, for_terminal
from bot.ui.numbers import big, brief_percent, decimal, one_in, percent, whole_percent


@given(st.fractions(0, 1), st.integers(0, 400), st.booleans())
def test_a_doubt_never_prints_as_a_certainty(share, zeros, near_one):
    chance = abs(near_one - share / 10**zeros)
    for shown in (percent(chance), brief_percent(chance), whole_percent(chance)):
        assert (shown[0] not in "<>" and float(shown[:-1]) in (0, 100)) == (chance in (0, 1))


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (percent(Fraction(1, 216)), "0.46%"),
        (percent(Fraction(1, 10)), "10%"),
        (percent(Fraction(1, 16)), "6.3%"),
        (percent(0.1235), "12.4%"),
        (brief_percent(0.0625), "6.3%"),
        (whole_percent(0.125), "13%"),
        (decimal(-7.125), "-7.13"),
        (decimal(-0.001), "0"),
        (decimal(100, 0), "100"),
        (percent(0.99979), "99.979%"),
        (one_in(Fraction(1, 1296)), "1 in 1,296"),
        (one_in(0.00071), "1 in 1,400"),
        (big(10**30 - 1), "9" * 30),
        (big(-(6**100)), "about -6.5332 × 10^77 (78 digits)"),
    ],
)
def test_numbers(shown, expected):
    assert shown == expected


@given(st.text("ab1.*_~`|[]()<>#@:/\\- "))
def test_escaped_text_reads_as_it_was_typed(text):
    assert for_terminal(escape(text)) == text.rstrip()


@pytest.mark.parametrize("live", ["<@1>", "<t:1>", "@here", "://", "discord.gg"])
def test_nothing_live_gets_through_even_after_a_stray_backtick(live):
    assert live not in escape(f"x{live}")
    assert live not in escape_around_code(f"No `a`{live}` here")
