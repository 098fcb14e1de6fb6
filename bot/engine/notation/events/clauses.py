"""What each clause of a question means, and its one spelling, which is stored and so can never change."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias

from bot.engine.bounds import extent
from bot.engine.events import (
    LARGEST_GROUP,
    LEAD,
    LONGEST_RUN,
    PARITY,
    RUNS,
    SECOND_GROUP,
    TOTAL,
    Before,
    Clause,
    Condition,
    InARow,
    Limit,
    Measure,
    Often,
    Stretch,
)
from bot.engine.tree import Between, Comparison, Event, Negate, Node, Number, OneOf, Sign, Test, pools

Bound: TypeAlias = Literal["at least", "at most", "exactly"]

SMALL_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)

TWO_PAIR = Clause("two pair", (Limit(SECOND_GROUP, 2),))
FULL_HOUSE = Clause("full house", (Limit(LARGEST_GROUP, 3), Limit(SECOND_GROUP, 2)))
ALL_THE_SAME = Clause("all the same", (Limit(SECOND_GROUP, high=0),))
ALL_DIFFERENT = Clause("all different", (Limit(LARGEST_GROUP, high=1),))
STRAIGHT = Clause("straight", (Limit(LARGEST_GROUP, high=1), Limit(RUNS, high=1)))
SMALL_STRAIGHT = Clause("small straight", (Limit(LONGEST_RUN, 4),))
LARGE_STRAIGHT = Clause("large straight", (Limit(LONGEST_RUN, 5),))
SNAKE_EYES = Clause("snake eyes", (Limit(Measure("face", 1), 2),))
BOXCARS = Clause("boxcars", (Limit(Measure("face", 6), 2),))
EVEN = Clause("even", (Limit(PARITY, high=0),))
ODD = Clause("odd", (Limit(PARITY, 1),))

_TOTAL_WORDS: dict[Sign, str] = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "over {}",
    "<": "under {}",
    "=": "total {}",
}
_DENIED_WITH_NOT = (
    "at ",
    "exactly",
    "over",
    "under",
    "between",
    "all",
    "even",
    "odd",
    "shows",
    *"-0123456789",
)


def ends(bound: Bound, number: int) -> tuple[int, int | None]:
    return 0 if bound == "at most" else number, None if bound == "at least" else number


def alike(size: int, exactly: bool = False) -> Clause:
    words = f"{_spelled(size)} of a kind"
    if exactly:
        return Clause(f"exactly {words}", (Limit(LARGEST_GROUP, size, size),))
    return Clause({2: "doubles"}.get(size, words), (Limit(LARGEST_GROUP, size),))


def counted(face: int, bound: Bound = "at least", number: int = 1) -> Clause:
    if number == 0 and bound != "at least":
        return denied(counted(face))
    words = f"{bound} {_spelled(number)} {face}{'' if number == 1 else 's'}"
    return Clause(words, (Limit(Measure("face", face), *ends(bound, number)),))


def all_showing(face: int) -> Clause:
    return Clause(f"all {face}s", (Limit(Measure("face", face), 1), *ALL_THE_SAME.limits))


def natural(face: int) -> Clause:
    return Clause(f"nat {face}", (Limit(Measure("natural", face), 1),))


def showing(faces: Sequence[int]) -> Clause:
    limits = (Limit(Measure("face", face), times) for face, times in sorted(Counter(faces).items()))
    return Clause(f"shows {' '.join(map(str, sorted(faces)))}", tuple(limits))


def total_is(sign: Sign, number: int) -> Clause:
    return Clause(_TOTAL_WORDS[sign].format(number), (Limit(TOTAL, *_passing(sign, number)),))


def _stated_total(clause: Clause) -> tuple[Sign, int] | None:
    """What `total_is` was given, if it made this clause."""
    [(_, low, high)] = clause.limits
    end = high if low is None else low
    assert end is not None
    tests = ((sign, number) for sign in _TOTAL_WORDS for number in (end - 1, end, end + 1))
    return next((test for test in tests if _TOTAL_WORDS[test[0]].format(test[1]) == clause.words), None)


def total_between(low: int, high: int) -> Clause:
    return Clause(f"between {low} and {high}", (Limit(TOTAL, low, high),))


def against_the_target(sign: Sign) -> Clause:
    """It always comes first, and is spelled with the dice."""
    return Clause(sign, (Limit(LEAD, *_passing(sign, 0)),))


def denied(clause: Clause) -> Clause:
    return Clause(clause.words, clause.limits, not clause.denied)


def as_condition(test: Test | None) -> tuple[Condition, Node | None]:
    """With the target, if that is rolled."""
    match test:
        case None:
            return (), None
        case Event():
            return test.condition, test.target
        case Comparison(sign, target) if pools(target):
            return ((against_the_target(sign),),), target
        case Comparison(sign, target):
            return ((total_is(sign, extent(target)[0]),),), None
        case OneOf(totals):
            return tuple((total_is("=", total),) for total in totals), None
        case Between(low, high):
            return ((total_between(low, high),),), None


def plain_test(condition: Condition, stretch: Stretch | None) -> Test | None:
    """`at least 15` is `>=15`, and `7 or 11` is `=7,11`, so that each has one reading."""
    lone = [each[0] for each in condition if len(each) == 1 and not each[0].denied]
    if stretch or len(lone) < len(condition) or any(clause.limits[0].measure != TOTAL for clause in lone):
        return None
    totals = sorted(
        {low for clause in lone for _, low, high in clause.limits if low is not None and low == high}
    )
    if len(lone) > 1:
        return OneOf(tuple(totals)) if len(totals) == len(lone) else None
    [(_, low, high)] = lone[0].limits
    if not (stated := _stated_total(lone[0])):
        return Between(low or 0, high or 0)
    sign, number = stated
    return Comparison(sign, Number(number) if number >= 0 else Negate(Number(-number)))


def event_words(event: Event) -> str:
    """All of its reading that follows the dice and any target that is rolled."""
    stretch, [first, *others] = event.stretch, event.condition
    lone = first[0] if len(first) == 1 and not others and not event.target else None
    words = condition_words(event.condition)
    if event.target:
        words = words.removeprefix(first[0].words)
    match stretch:
        case None:
            return words.strip()
        case Before(rival):
            tail = f"before {condition_words(rival)}"
        case InARow(rolls, times):
            tail = f"{_times(times)} in a row" + (f" in {_rolls(rolls)}" if rolls != times else "")
        case Often(rolls, 0, 0) if lone and not lone.denied:
            words, tail = _clause_words(denied(lone)), f"in {_rolls(rolls)}"
        case Often(rolls, 1, None) if not reads_as_never(event.condition):
            tail = f"in {_rolls(rolls)}"
        case Often(rolls):
            tail = f"{how_often(stretch)} in {_rolls(rolls)}"
    return f"{words} {tail}".strip()


def condition_words(condition: Condition) -> str:
    return " or ".join(" and ".join(map(_clause_words, clauses)) for clauses in condition)


def how_often(often: Often) -> str:
    if often.most is None:
        return f"at least {_times(often.least)}"
    if often.most == 0:
        return "never"
    return f"{'exactly' if often.least else 'at most'} {_times(often.most)}"


def reads_as_never(condition: Condition) -> bool:
    """`no 7 in 20 rolls` means in none of them, and not that one of them has no 7."""
    return len(condition) == 1 and all(clause.denied for clause in condition[0])


def _clause_words(clause: Clause) -> str:
    if not clause.denied:
        return clause.words
    if clause.words.startswith("at least one "):
        return f"no {clause.limits[0].measure.face}s"
    return f"{'not' if clause.words.startswith(_DENIED_WITH_NOT) else 'no'} {clause.words}"


def _passing(sign: Sign, number: int) -> tuple[int | None, int | None]:
    low = None if sign[0] == "<" else number + (sign == ">")
    return low, None if sign[0] == ">" else number - (sign == "<")


def _spelled(number: int) -> str:
    return SMALL_NUMBERS[number] if 0 <= number <= 10 else str(number)


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _rolls(number: int) -> str:
    return "1 roll" if number == 1 else f"{number} rolls"
