"""Hypothesis strategies for what people might type."""

from functools import cache, partial

from hypothesis import assume
from hypothesis import strategies as st

from bot.engine.notation import Names, labelled, read_dice
from bot.errors import Refusal

_PIECES = [
    *"d D 0 1 2 6 20 100 999999 % f F { } , ( ) [ ] + - − * x / ! !! < > = ≥ # ; ` ² ． ６".split(),
    *"ro rr r e k kh dl t mi ma min( max( adv dis crit vs dc fire 2d6 d20 🔥 \n \u00a0 \u200b".split(" "),
    *[" "] * 6,
]
WORDS = [
    *"d20 d20+5 2d6+4 8d6 4d6 d8 +d4 -2 +7 3 15 2# x2 *2 /2 /+1".split(),
    *"( ) , ; & # = >= <= ! !o !p kh1 t7 r1".split(),
    *"for vs ac dc save dex half negates once adv dis crit fire cold damage plus or and between".split(),
    *"twice bless gwf eadv advntage critical max secret stats goblin [axe] [fire] {d6,d8}kh1 d66 2w6".split(),
    *"sword claw atk fireball breath sneak both smite pf2 blades".split(),
    *["to hit", "crit 19-20", "keep higher", "reroll 1s", "6 times", "d20+7 for 2d6+4", "save dc 15 half"],
]
SAVED = {
    "atk": "d20+5",
    "bless": "d4",
    "fireball": "8d6 fire",
    "smite": "d8 slashing + 2d8 radiant",
    "sword": "d20+7 for 2d6+4 slashing",
    "claw": "d20+4 for d6+2",
    "breath": "8d6 fire save dc 15 half",
    "sneak": "pf2 +9",
    "both": "d20+5 hit; d8 damage",
}


def parse_all(text, saved=dict):
    return parse_with_tips(text, saved)[0]


def parse_with_tips(text, saved=dict):
    read = read_dice(text, [Names(rolls=saved)], with_tips=True)
    return read.parts, list(read.tips)


@cache
def saved_rolls():
    return {name: partial(labelled, parse_all(dice), name) for name, dice in SAVED.items()}


def phrase(random):
    """Words of the notation in any order, though mostly after dice."""
    start = random.choice(["", "d20+5", "2d6+4", "d20+7 for d8", "8d6", "sword", "2#claw &", "2d6 fire +"])
    words = random.choices(WORDS, k=random.randint(1, 4))
    return start + "".join(random.choice([" ", " ", " ", ""]) + word for word in words)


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
