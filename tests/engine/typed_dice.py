"""Hypothesis strategies for what people might type."""

from hypothesis import assume
from hypothesis import strategies as st

from bot.engine.notation import parse_all
from bot.errors import Refusal

_PIECES = [
    *"d D 0 1 2 6 20 100 999999 % f F { } , ( ) [ ] + - − * x / ! !! < > = ≥ # ; ` ² ． ６".split(),
    *"ro rr r e k kh dl t mi ma min( max( adv dis crit vs dc fire 2d6 d20 🔥 \n \u00a0 \u200b".split(" "),
    *[" "] * 6,
]
jumble = st.lists(st.sampled_from(_PIECES), max_size=12).map("".join)


def _joined(*choices):
    parts = (st.sampled_from(choice) if isinstance(choice, list) else choice for choice in choices)
    return st.tuples(*parts).map("".join)


_pools = _joined(
    ["", "1", "2", "4", "4", "9", "70"],
    ["d6", "d6", "d20", "d20", "d%", "dF", "d{-2,1,1,5}", "d1000000"],
    ["", "", "", "ro1", "rr<=1", "ro>=1"],
    ["", "", "", "!", "!!", "!=1"],
    ["", "", "", "mi2", "ma4", "mi0ma1"],
    ["", "", "", "kh1", "kl2", "dl1", "dh1"],
    ["", "", "", "t4", "t5f1"],
)
totals = st.recursive(
    st.one_of(_pools, _pools, st.sampled_from(["1", "3", "12"])),
    lambda inner: st.one_of(
        _joined(inner, ["+", "-", " + ", "*", "/", "+-", "*-"], inner),
        _joined(["(", "-("], inner, [")"]),
        _joined(["min(", "max("], inner, [","], inner, [")"]),
    ),
    max_leaves=5,
)
_parts = _joined(
    ["", "", "", "3#", "30#"],
    totals,
    st.one_of(st.just(""), _joined([" >= ", " < ", " = ", " vs "], totals)),
    ["", "", "", " crit"],
    st.one_of(st.just(""), _joined([" # "], st.text("a*_`@#[]😀 ", max_size=90))),
)


@st.composite
def commands(draw):
    """As parsed."""
    try:
        return parse_all("; ".join(draw(st.lists(_parts, min_size=1, max_size=3))))
    except Refusal:
        assume(False)
