"""Which values dice can show, and which die to assume for some values."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from bot.engine.bounds import span
from bot.engine.chances import exact_odds
from bot.engine.notation import reading
from bot.engine.tree import FATE, Dice, Node, numbered_die, single_die
from bot.errors import Refusal

COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
_RARE_SIDES = (2, 3, 5, 7, 14, 16, 24, 30)
_COMMON_SUMS = ((2, 6), (3, 6), (2, 4), (2, 8), (2, 10), (4, 6))  # how many dice, of how many sides
_MOST_SLIPS = 0.1  # of a log's values
_FAR_LIKELIER = 100
_ODDS_SECONDS = 1.0
_UNLIKELY = 0.001
_ENOUGH_ROLLS = 12  # to doubt a die


def zero_face(dice: Node) -> int | None:
    """The face that is printed as 0 or 00."""
    die = single_die(dice)
    return len(die.faces) if die and die.numbered and len(die.faces) in (10, 100) else None


@lru_cache(maxsize=4)
def can_show(dice: Node) -> Callable[[int], bool]:
    if die := single_die(dice):
        return die.faces.__contains__
    low, high = span(dice)
    gapless = isinstance(dice, Dice) and dice.plain and dice.die.numbered
    odds = None if gapless else exact_odds(dice, _ODDS_SECONDS)

    def possible(total: int) -> bool:
        if (low is not None and total < low) or (high is not None and total > high):
            return False
        return odds is None or odds.method != "exact" or odds.probability(total) > 0

    return possible


def fits(values: Collection[int], dice: Node) -> bool:
    distinct = set(values)
    if (top := zero_face(dice)) and top not in distinct:
        distinct.discard(0)
    return all(map(can_show(dice), distinct))


def smallest_die(values: Collection[int]) -> Dice | None:
    dice = [*(numbered_die(sides) for sides in COMMON_SIDES), FATE]
    if 0 in values and max(values) not in (9, 99):
        dice = [FATE] if -1 in values else []  # a 0 is a ten only beside a 9
    return next((Dice(1, die) for die in dice if fits(values, Dice(1, die))), None)


def assume_die(counts: Mapping[int, int]) -> Dice:
    """The smallest common die that shows these values, or all but a few slips of the finger."""
    if (die := _plausible_die(counts)) is None:
        offers = dice_that_fit(counts)
        fit = " and ".join(f"`{offer}`" for offer in offers) or "no common die"
        problem = f"The rolls run from {min(counts)} to {max(counts)}, which fits {fit}."
        if smallest := smallest_die(counts):
            offers = list(dict.fromkeys(_likelier_dice(counts, smallest)[:1] + offers))
    elif offers := _likelier_dice(counts, die):
        problem = f"Nearly all the rolls fit `{offers[0]}`, and far better than they fit `{reading(die)}`."
        offers += [reading(die)] if fits(+Counter(counts), die) else []
    else:
        return die
    raise Refusal(f"{problem} Say what was rolled with `dice`.", suggestions=offers)


def _plausible_die(counts: Mapping[int, int]) -> Dice | None:
    rolls = sum(counts.values())
    if (die := smallest_die(counts)) and not _in_doubt(counts, die):
        return die
    for sides in COMMON_SIDES[::-1] if rolls >= _ENOUGH_ROLLS else ():
        lowest = 0 if sides == 10 else 1
        most = {value: times for value, times in counts.items() if lowest <= value <= sides}
        slips = rolls - sum(most.values())
        die = smallest_die(most) if 0 < slips <= rolls * _MOST_SLIPS else None
        # A slip has to stay one: a stray 0 must not be read as the top face.
        if die and not _in_doubt(most, die) and not fits(+Counter(counts), die):
            return die
    return None


def other_dice(counts: Mapping[int, int], guess: Node) -> list[str]:
    """The common dice, besides the guess, that could have shown all these values, the smallest first."""
    return [reading(dice) for dice in _common_dice() if dice != guess and fits(+Counter(counts), dice)]


def _common_dice() -> list[Dice]:
    kinds = sorted([*((1, sides) for sides in COMMON_SIDES), *_COMMON_SUMS], key=math.prod)
    return [Dice(count, numbered_die(sides)) for count, sides in kinds]


def _likelier_dice(counts: Mapping[int, int], guess: Dice) -> list[str]:
    """The sums of common dice that, but for a few slips, explain these values far better, the best first."""
    rolls, evenly = sum(counts.values()), 1 / len(guess.die.faces)
    seen = +Counter(counts)
    # Each is the log of how much likelier the values are than on the guessed die.
    at_best = sum(times * math.log(times / rolls / evenly) for times in seen.values())
    gains = {}
    for dice in (dice for dice in _common_dice() if dice.count > 1):
        chances = _chances(dice)
        if (
            slips := sum(times for value, times in seen.items() if value not in chances) / rolls
        ) > _MOST_SLIPS:
            continue
        ratios = {
            value: (1 - slips) * chances[value] / evenly if value in chances else slips for value in seen
        }
        gain = sum(times * math.log(ratios[value]) for value, times in seen.items())
        # A loaded die may be a little like some sum, which then fits it badly too.
        if gain > math.log(_FAR_LIKELIER) and at_best - gain <= max(len(chances), at_best / 4):
            gains[reading(dice)] = gain
    return sorted(gains, key=lambda dice: -gains[dice])[:2]


@lru_cache
def _chances(dice: Dice) -> dict[int, float]:
    odds = exact_odds(dice, _ODDS_SECONDS)
    assert odds
    return {total: ways / odds.denominator for total, ways in odds.outcomes()}


def could_be(counts: Mapping[int, int], dice: Dice) -> bool:
    """Whether the values are not so low that they must be a smaller die's."""
    reach = max(*counts, 1) / dice.die.faces[-1]
    return min(reach, 1) ** sum(counts.values()) >= _UNLIKELY**2


def _in_doubt(counts: Mapping[int, int], dice: Dice) -> bool:
    """Whether values that are all on this die point to other dice."""
    low, high, rolls, sides = min(counts), max(counts), sum(counts.values()), len(dice.die.faces)
    if rolls < _ENOUGH_ROLLS or low < 0:
        return False
    could_be_sums = sides > 8 and any(n <= low and 6 * (n - 1) < high <= 6 * n for n in (2, 3))
    # A slip of the finger must not turn a d20 into a badly biased d100.
    smaller = max((size for size in COMMON_SIDES if size < sides), default=0)
    above = sum(times for value, times in counts.items() if value > smaller)
    few_above = rolls * (1 - smaller / sides) > 8 * max(above, 1)
    return could_be_sums or few_above or ((high - low + 1) / sides) ** rolls < _UNLIKELY


def dice_that_fit(counts: Mapping[int, int]) -> list[str]:
    """Dice that show all these values and not many more, the closest first."""
    low, high = min(counts), max(counts)
    width = high - low + 1
    if 2 * len(counts) < min(width, sum(counts.values())):
        return []  # a stray value has stretched the range
    spans = {f"{n}dF": (-n, n) for n in (4, max(-low, high))} if -10 <= low < 0 else {}
    spans |= {f"{n}d{sides}": (n, n * sides) for n, sides in _COMMON_SUMS}
    spans |= {f"d{sides}": (1, sides) for sides in (*COMMON_SIDES, *{high} & {*_RARE_SIDES})}
    if width in COMMON_SIDES and low != 1:
        spans[f"d{width}{low - 1:+}"] = (low, high)
    spare = {text: b - a + 1 - width for text, (a, b) in spans.items() if a <= low and high <= b}
    close = [text for text in spare if spare[text] <= 2 + width / 2]
    return sorted(close, key=lambda text: (text != "4dF", spare[text]))[:2]
