"""The odds of a tree by trying everything. It shares nothing with the fast algorithms but the tree."""

import operator
from collections import Counter
from functools import reduce

from gmpy2 import mpq  # an exact fraction, ten times as quick as Python's

from bot.engine.tree import Dice, Extreme, Group, Negate, Number, Product, Quotient, Sum, Typed

NEGLIGIBLE = 1e-12  # an exploding pool is not followed below this chance, so its odds add up to just under 1


def enumerate_odds(node):
    """The chance of each total, as a fraction."""
    match node:
        case Dice():
            return _pool(node)
        case Number(value):
            return {value: mpq(1)}
        case Negate(operand):
            return {-total: chance for total, chance in enumerate_odds(operand).items()}
        case Sum(terms):
            return _fold(operator.add, terms)
        case Product(left, right):
            return _fold(operator.mul, (left, right))
        case Quotient(left, right):
            return _fold(operator.floordiv, (left, right))
        case Extreme(pick, options):
            return _fold(min if pick == "min" else max, options)
        case Group(options, keep):
            lists = (
                {(total,): chance for total, chance in enumerate_odds(option).items()} for option in options
            )
            every = reduce(lambda a, b: combine(lambda x, y: tuple(sorted(x + y)), a, b), lists)
            return combine(
                lambda totals, ranks: sum(totals[i] for i in ranks), every, {keep.ranks(len(options)): 1}
            )
        case Typed(operand):
            return enumerate_odds(operand)


def combine(operation, a, b):
    result = Counter()
    for x, p in a.items():
        for y, q in b.items():
            result[operation(x, y)] += p * q
    return dict(result)


def _fold(operation, nodes):
    return reduce(lambda a, b: combine(operation, a, b), map(enumerate_odds, nodes))


def _pool(dice):
    die, pools = _die(dice), {(): mpq(1)}
    likeliest_first = sorted(die.items(), key=lambda item: -item[1])
    for _ in range(dice.count):
        grown = Counter()
        for pool, p in pools.items():
            for more, q in likeliest_first:
                if dice.explode and float(p * q) <= NEGLIGIBLE:
                    break
                grown[tuple(sorted(pool + more))] += p * q
        pools = grown
    totals = Counter()
    for pool, chance in pools.items():
        ranks = dice.keep.ranks(len(pool)) if dice.keep else range(len(pool))
        totals[sum(dice.score(dice.clamp(pool[rank])) for rank in ranks)] += chance
    return dict(totals)


def _die(dice):
    """What one die brings to the pool, with its explosions."""
    throw, done, going = _throw(dice), Counter(), {(): mpq(1)}
    most = (1 if dice.explode.once else 100) if dice.explode else 0
    for explosions in range(most + 1):
        further = Counter()
        for values, p in going.items():
            for face, q in throw.items():
                again = dice.explode and face in dice.explode.on and explosions < most
                value = face - 1 if explosions and dice.explode.penetrating else face
                joined = (
                    (sum(values) + value,) if dice.explode and dice.explode.compound else (*values, value)
                )
                (further if again else done)[tuple(sorted(joined))] += p * q
        going = {values: chance for values, chance in further.items() if float(chance) > NEGLIGIBLE}
    return done


def _throw(dice):
    faces, reroll = list(dice.die.faces), dice.reroll
    if reroll and reroll.once:
        faces = [second if first in reroll.on else first for first in faces for second in faces]
    elif reroll:
        faces = [face for face in faces if face not in reroll.on]
    return {face: mpq(many, len(faces)) for face, many in Counter(faces).items()}
