"""Hypothesis strategies for turns, and their odds by the rules as a player would apply them."""

from collections import Counter

from gmpy2 import mpq
from hypothesis import strategies as st

from bot.engine.notation import parse
from bot.engine.tree import Attack, Save, SureHit, Turn, Typed
from tests.engine.brute_force import combine, enumerate_odds


def tree(text):
    return parse(f"{text} > d2").total


# The d20 that gives the natural, if any, and the rest.
TO_HIT = {
    tree(f"{d20}+{bonus}" if d20 else bonus): (d20 and tree(d20), tree(bonus))
    for d20, bonus in [
        ("d20", "0"), ("d20", "7"), ("2d20kh1", "d4+2"), ("2d20kl1", "12"), ("d20ro1", "5-d4"),
        (None, "2d10+3"), (None, "2d20"), (None, "d20+d20-8"), (None, "25-d20"),
    ]
}  # fmt: skip
DOUBLED = {
    tree(plain): tree(doubled)
    for plain, doubled in [
        ("d4+1", "2d4+1"), ("d4-2", "2d4-2"), ("3", "3"),
        ("2d3kh1", "2d3kh1+2d3kh1"), ("d2*2-d3", "2d2*2-2d3"),
    ]
}  # fmt: skip
DOUBLED[Typed(tree("d3"), "fire")] = tree("2d3")

damages, times = st.sampled_from(list(DOUBLED)), st.integers(1, 2)
attacks = st.builds(
    Attack,
    st.sampled_from(list(TO_HIT)),
    damages,
    st.none() | st.integers(2, 30),
    st.integers(18, 20),
    st.booleans(),
    times,
)
saving_rolls = st.none() | st.sampled_from(list(TO_HIT))
saves = st.builds(Save, damages, st.integers(1, 25), st.booleans(), saving_rolls, times=times)
strikes = st.one_of(attacks, attacks, saves, st.builds(SureHit, damages, times))
turns = st.builds(Turn, st.lists(strikes, min_size=1, max_size=3).map(tuple), st.none() | damages)


def turn_odds(turn):
    """Follows every course of the turn, with the damage so far and whether `once` is spent."""
    courses = {(0, False): mpq(1)}
    for strike in turn.strikes:
        for _ in range(strike.times):
            results = {spent: _results(strike, None if spent else turn.once) for spent in (False, True)}
            further = Counter()
            for (total, spent), p in courses.items():
                for (damage, hit), q in results[spent].items():
                    further[total + max(damage, 0), spent or hit] += p * q
            courses = further
    return combine(lambda course, _: course[0], courses, {None: 1})


def attack_odds(attack):
    def outcome(natural, bonus):
        if natural == 1:
            return "miss"
        if natural >= attack.crit_from:
            return "critical hit"
        if attack.ac is not None and natural + bonus < attack.ac:
            return "miss"
        return "critical hit" if attack.always_crit else "hit"

    d20, bonus = TO_HIT[attack.to_hit]
    return combine(outcome, enumerate_odds(d20) if d20 else {0: 1}, enumerate_odds(bonus))


def _results(strike, once):
    """The chance of each damage, with whether an attack hit."""
    damage = enumerate_odds(strike.damage)
    if isinstance(strike, SureHit) or (isinstance(strike, Save) and not strike.saving_roll):
        return {(dealt, False): p for dealt, p in damage.items()}
    if isinstance(strike, Save):

        def taken(dealt, saving):
            return (dealt if saving < strike.dc else dealt // 2 if strike.half else 0), False

        return combine(taken, damage, enumerate_odds(strike.saving_roll))
    results = Counter()
    for outcome, p in attack_odds(strike).items():
        dealt = {0: 1}
        for part in filter(None, (strike.damage, once) if outcome != "miss" else ()):
            dealt = combine(int.__add__, dealt, enumerate_odds(part if outcome == "hit" else DOUBLED[part]))
        for total, q in dealt.items():
            results[total, outcome != "miss"] += p * q
    return results
