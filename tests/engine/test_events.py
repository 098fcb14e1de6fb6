"""Every kind of event, held against a list of all the rolls. The meanings are written out afresh here."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from math import comb, factorial, prod

import pytest
from gmpy2 import mpq

from bot.engine import odds, parse, roll
from bot.engine.chances import odds_within
from bot.engine.notation import read_dice, reading, recall
from bot.engine.simulation import simulate
from bot.engine.tree import D20
from bot.errors import Refusal


def groups(faces):
    return [*sorted(Counter(faces).values(), reverse=True), 0, 0]


def has_run(faces, length):
    return any(all(face + step in faces for step in range(length)) for face in faces)


# Each is given the kept faces, those of the kept d20s, and the total.
CLAUSES = {
    "doubles": lambda f, n, t: groups(f)[0] >= 2,
    "triples": lambda f, n, t: groups(f)[0] >= 3,
    "four of a kind": lambda f, n, t: groups(f)[0] >= 4,
    "exactly a pair": lambda f, n, t: groups(f)[0] == 2,
    "exactly 3 of a kind": lambda f, n, t: groups(f)[0] == 3,
    "two pair": lambda f, n, t: groups(f)[1] >= 2,
    "full house": lambda f, n, t: groups(f)[0] >= 3 and groups(f)[1] >= 2,
    "all the same": lambda f, n, t: len(set(f)) == 1,
    "all different": lambda f, n, t: len(set(f)) == len(f),
    "straight": lambda f, n, t: has_run(f, len(f)),
    "small straight": lambda f, n, t: has_run(f, 4),
    "large straight": lambda f, n, t: has_run(f, 5),
    "any 2": lambda f, n, t: 2 in f,
    "at least two threes": lambda f, n, t: f.count(3) >= 2,
    "at most one 1": lambda f, n, t: f.count(1) <= 1,
    "exactly two 2s": lambda f, n, t: f.count(2) == 2,
    "all threes": lambda f, n, t: set(f) == {3},
    "double three": lambda f, n, t: f.count(3) >= 2,
    "snake eyes": lambda f, n, t: f.count(1) >= 2,
    "boxcars": lambda f, n, t: f.count(6) >= 2,
    "nat 1": lambda f, n, t: 1 in n,
    "natural twenty": lambda f, n, t: 20 in n,
    "shows 3 1": lambda f, n, t: 1 in f and 3 in f,
    "shows 2 2 3": lambda f, n, t: f.count(2) >= 2 and 3 in f,
    "total 7": lambda f, n, t: t == 7,
    "8 or more": lambda f, n, t: t >= 8,
    "six or less": lambda f, n, t: t <= 6,
    "at least 5": lambda f, n, t: t >= 5,
    "over 9": lambda f, n, t: t > 9,
    "under 8": lambda f, n, t: t < 8,
    "between 4 and 9": lambda f, n, t: 4 <= t <= 9,
    "even": lambda f, n, t: t % 2 == 0,
    "odd": lambda f, n, t: t % 2 == 1,
}
DICE = [
    *("2d6", "3d6+1", "5d5", "6d3", "2d6+d8", "2d4-d6+5", "d4+d6+d8", "4d4kh3", "4d4kl2", "5d3dh1+d4"),
    *("3d4ro1", "3d5rr2", "4d4mi2ma3", "4d5t3f1", "4dF+6", "3d{1,1,2,3,5}", "2d4*d3", "max(d6,2d3)+2"),
    *("(3d4+d3)/2", "{d4,d6,d8}kh2", "2d20kh1+d4", "2d20kl1+3", "d20+d6", "3d3!o", "3d3!okh2", "3d3!!o"),
    *("2d6!", "2d6!!", "2d6!p", "3d6!kh2", "2d6!pdl1+d3", "2d8ro1!=3"),
]
NEGLIGIBLE = 1e-6  # a chain of explosions is not followed below this chance


class NeedsAFace(Exception):
    pass


@cache
def every_roll(dice):
    """The chance of each (kept faces, kept d20s, total), by giving the roller every sequence of faces."""
    expression, hands, waiting = parse(dice), Counter(), [((), mpq(1))]
    while waiting:
        faces, chance = waiting.pop()
        remaining = list(reversed(faces))

        def choose(sides, remaining=remaining):
            if not remaining:
                raise NeedsAFace(sides)
            return remaining.pop()

        try:
            rolled = roll(expression, choose)
        except NeedsAFace as need:
            [sides] = need.args
            if float(chance) > NEGLIGIBLE:
                waiting += [((*faces, face), chance / len(sides)) for face in sides]
            continue
        kept = sorted(
            (die.value, pool.dice.die == D20) for pool in rolled.pools for die in pool.rolled if die.kept
        )
        hands[
            tuple(face for face, _ in kept), tuple(face for face, is_d20 in kept if is_d20), rolled.total
        ] += chance
    return hands


def question(text):
    return read_dice(text, for_odds=True, with_tips=True).one()


def chance(text):
    return odds(question(text)).chance


def conditions(dice):
    """Each clause alone, and seeded mixtures of them, as words and as a function."""
    chooser = random.Random(dice)
    shapes = [[[(False, words)]] for words in CLAUSES]
    for _ in range(15):
        sizes = [chooser.randint(1, 2) for _ in range(chooser.randint(1, 2))]
        shapes.append(
            [[(chooser.random() < 0.3, chooser.choice(list(CLAUSES))) for _ in range(n)] for n in sizes]
        )
    for shape in shapes:
        words = " or ".join(" and ".join(f"{'no ' if no else ''}{w}" for no, w in each) for each in shape)
        yield (
            words,
            lambda hand, shape=shape: any(all(CLAUSES[w](*hand) != no for no, w in each) for each in shape),
        )


@pytest.mark.parametrize("dice", DICE)
def test_the_odds_the_roller_and_the_simulator_agree_with_brute_force(dice):
    hands, chooser, answered = every_roll(dice), random.Random(1), 0
    unlisted = 1 - sum(hands.values())
    for words, holds in conditions(dice):
        wanted = sum(share for hand, share in hands.items() if holds(hand))
        try:
            asked = question(f"{dice} {words}")
        except Refusal:
            if words in CLAUSES and words not in (
                "all the same",
                "all different",
                "straight",
                "at most one 1",
            ):
                assert wanted == 0, words
            continue
        answered += 1
        found = odds(asked)
        slack = 1e-9 if found.method == "truncated" else 0
        assert found.method != "simulated", words
        assert wanted - Fraction(slack) <= found.chance <= wanted + unlisted + Fraction(slack), words
        assert recall(reading(asked))[0].expression == asked, words
        rolled = roll(asked, chooser.choice)
        kept = [(die.value, pool.dice.die) for pool in rolled.pools for die in pool.rolled if die.kept]
        hand = [face for face, _ in kept], [face for face, die in kept if die == D20], rolled.total
        assert rolled.success == holds(hand), words
        if answered % 3 == len(dice) % 3:
            assert_near(simulate(asked, 1000, seed=1).successes, 1000, wanted)
    assert answered >= 15


def assert_near(successes, trials, wanted):
    assert abs(successes - trials * wanted) <= 5 * (trials * wanted * (1 - wanted)) ** 0.5 + 1


def longest(throws):
    return max((len(list(run)) for happened, run in groupby(throws) if happened), default=0)


@pytest.mark.parametrize(
    ("stretch", "holds"),
    [
        ("doubles in 7 rolls", any),
        ("no doubles in seven throws", lambda throws: not any(throws)),
        ("no doubles at least once in 7 rolls", lambda throws: not all(throws)),
        ("doubles at least 3 times in 7 rolls", lambda throws: sum(throws) >= 3),
        ("doubles at most twice in 7 rolls", lambda throws: sum(throws) <= 2),
        ("doubles exactly once in 7 rolls", lambda throws: sum(throws) == 1),
        ("doubles more than 3 times in 7 rolls", lambda throws: sum(throws) > 3),
        ("exactly two doubles in 7 rolls", lambda throws: sum(throws) == 2),
        ("doubles 3 in a row", lambda throws: all(throws[:3])),
        ("three doubles in a row", lambda throws: all(throws[:3])),
        ("no doubles twice in a row", lambda throws: not any(throws[:2])),
        ("doubles twice in a row in 7 rolls", lambda throws: longest(throws) >= 2),
        ("doubles 3 times in a row in 7 rolls", lambda throws: longest(throws) >= 3),
    ],
)
def test_a_stretch_of_rolls_agrees_with_brute_force(stretch, holds):
    sequences = filter(holds, product((False, True), repeat=7))
    wanted = sum(prod(Fraction(1 if each else 2, 3) for each in throws) for throws in sequences)
    asked = question(f"2d3 {stretch}")
    assert odds(asked).chance == wanted
    assert question(reading(asked)) == asked
    assert_near(simulate(asked, 4000, seed=2).successes, 4000, wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2d6 6 before 7", Fraction(5, 11)),
        ("2d6 6 or 8 before 7", Fraction(10, 16)),
        ("2d6 doubles before 8", Fraction(5, 10)),  # a pair of fours makes both, and does not count
        ("d20>d20 before nat 1", Fraction(190, 210)),
        ("d6>d6 and any 6", Fraction(5, 36)),
        ("d20>d20 in 2 rolls", 1 - Fraction(21, 40) ** 2),
    ],
)
def test_races_and_rolled_targets(text, wanted):
    asked = question(text)
    assert odds(asked).chance == wanted
    assert question(reading(asked)) == asked
    assert_near(simulate(asked, 4000, seed=3).successes, 4000, wanted)


def test_large_questions_are_exact():
    assert chance("23d365 pair") == 1 - Fraction(factorial(365), factorial(342) * 365**23)
    assert chance("40d100 all different") == Fraction(factorial(100), factorial(60) * 100**40)
    assert chance("600d6 exactly 100 sixes") == Fraction(comb(600, 100) * 5**500, 6**600)
    assert odds(parse("30d20 five of a kind")).method == "exact"


@pytest.mark.parametrize("least", [1, 1600, 1700, 2200])
def test_a_long_stretch_keeps_the_digits_of_a_small_chance(least):
    from scipy.stats import binom

    found = chance(f"doubles at least {least} times in 10,000 rolls")
    assert float(found) == pytest.approx(binom.sf(least - 1, 10_000, 1 / 6), rel=1e-9, abs=0)
    assert found < 1


@pytest.mark.parametrize("stretch", ["", " in 3 rolls", " before odd"])
def test_what_is_too_large_is_simulated(stretch):
    asked = parse(f"12d12 triples and over 80{stretch}")
    sampled = odds_within(asked, 0.001, seed=1)
    assert sampled.method == "simulated"
    assert abs(sampled.chance - odds(asked).chance) < 2 * sampled.margin
