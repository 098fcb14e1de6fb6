"""Hypothesis strategies for trees that are small enough to enumerate."""

from hypothesis import assume
from hypothesis import strategies as st

from bot.engine.bounds import dice_per_roll
from bot.engine.tree import (
    FATE,
    Dice,
    Die,
    Explode,
    Extreme,
    Group,
    Keep,
    Negate,
    Number,
    Product,
    Quotient,
    Reroll,
    SuccessCount,
    Sum,
    Trigger,
    numbered_die,
)


def _custom(faces):
    return Die("d{" + ",".join(map(str, sorted(faces))) + "}", tuple(sorted(faces)))


kinds = st.one_of(
    st.integers(2, 8).map(numbered_die),
    st.sampled_from([numbered_die(1), numbered_die(6), FATE]),
    st.lists(st.integers(-3, 6), min_size=2, max_size=6).map(_custom),
    st.lists(st.sampled_from([-40, 0, 2, 4, 10, 101]), min_size=2, max_size=5).map(_custom),
)


def _sometimes(draw, strategy):
    return draw(strategy) if draw(st.integers(0, 2)) == 2 else None


def _triggers(die):
    return st.lists(st.sampled_from(die.faces), min_size=1, max_size=2).map(
        lambda ends: Trigger(min(ends), max(ends))
    )


@st.composite
def pools(draw, most=5, exploding=False):
    die, count = draw(kinds), draw(st.integers(1, most))
    standing = set(die.faces)
    reroll = _sometimes(draw, st.builds(Reroll, _triggers(die), st.booleans()))
    if reroll and not reroll.once:
        standing = {face for face in standing if face not in reroll.on}
    explode = draw(st.builds(Explode, _triggers(die), *[st.booleans()] * 3)) if exploding else None
    assume(any(not explode or face not in explode.on for face in standing))
    minimum = _sometimes(draw, st.integers(-1, 4))
    maximum = _sometimes(draw, st.integers(4, 9))
    keep = draw(st.none() | st.builds(Keep, st.integers(1, count + 1), st.booleans(), st.booleans()))
    counting = _sometimes(draw, st.builds(SuccessCount, st.integers(2, 7), st.none() | st.integers(-1, 1)))
    dice = Dice(count, die, reroll, explode, minimum, maximum, keep, counting)
    if explode:  # longer or more varied chains take too long to enumerate
        bursting = [face for face in standing if face in explode.on]
        assume(1 <= len(bursting) <= 2 and dice_per_roll(dice) <= count * (1.34 if len(bursting) == 2 else 2))
    return dice


keeps = st.builds(Keep, st.integers(1, 4), st.booleans(), st.booleans())
divisors = st.sampled_from(
    [Number(2), Number(3), Dice(1, numbered_die(3)), Negate(Dice(2, numbered_die(2))), Negate(Number(2))]
)


def trees(leaves):
    return st.recursive(
        leaves | st.builds(Number, st.integers(0, 5)),
        lambda inner: st.one_of(
            st.builds(Sum, st.lists(inner, min_size=2, max_size=3).map(tuple)),
            st.builds(Negate, inner),
            st.builds(Group, st.lists(inner, min_size=2, max_size=3).map(tuple), keeps),
            st.builds(Product, inner, inner),
            st.builds(Quotient, inner, divisors),
            st.builds(
                Extreme, st.sampled_from(["min", "max"]), st.lists(inner, min_size=2, max_size=3).map(tuple)
            ),
        ),
        max_leaves=4,
    )
