"""Questions about faces and runs, for `odds.py`, each with the ways in which icepool can put it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from icepool import Die, Pool, d

from bot.engine.chances import odds
from bot.engine.notation import parse


class Question(NamedTuple):
    text: str
    in_icepool: Sequence[Callable[[], Any]]  # each gives a die of True and False


def alike(count: int, die: Die, size: int) -> Question:
    return Question(f"{count}d{len(die)} {size} of a kind", [lambda: die.pool(count).largest_count() >= size])


def all_different(count: int, die: Die) -> Question:
    return Question(
        f"{count}d{len(die)} all different",
        [lambda: die.pool(count).largest_count() == 1, lambda: die.pool(count).unique().size() == count],
    )


def two_groups(count: int, die: Die, words: str, first: int) -> Question:
    def fits(groups: tuple[int, ...]) -> bool:
        return len(groups) > 1 and groups[0] >= first

    return Question(
        f"{count}d{len(die)} {words}", [lambda: die.pool(count).all_counts(filter=2).map(fits, star=False)]
    )


def straight(count: int, die: Die) -> Question:
    return Question(f"{count}d{len(die)} large straight", [lambda: die.pool(count).largest_straight() >= 5])


def top_faces(count: int, die: Die, least: int) -> Question:
    text = f"{count}d{len(die)} at least {least} {len(die)}s"
    return Question(text, [lambda: (count @ (die == die.max_outcome())) >= least])


def kept_triples(count: int, die: Die) -> Question:
    return Question(
        f"{count}d{len(die)}kh3 triples", [lambda: die.pool(count).highest(3).largest_count() >= 3]
    )


def mixed_pair(*dice: Die) -> Question:
    text = "+".join(f"d{len(die)}" for die in dice)
    return Question(f"{text} pair", [lambda: Pool(dice).largest_count() >= 2])


def often(die: Die, least: int, rolls: int) -> Question:
    """Of the likeliest total of two dice."""
    return Question(
        f"2d{len(die)}={len(die) + 1} at least {least} times in {rolls} rolls",
        [lambda: (rolls @ (2 @ die == die.min_outcome() + die.max_outcome())) >= least],
    )


def in_a_row(die: Die, rolls: int) -> Question:
    def step(run: int, top: bool) -> int:
        return run if run == 2 else run + 1 if top else 0

    return Question(
        f"d{len(die)}={len(die)} twice in a row in {rolls} rolls",
        [lambda: Die([0]).map(step, die == die.max_outcome(), repeat=rolls) == 2],
    )


CASES = [
    alike(2, d(6), 2),
    top_faces(4, d(6), 1),
    two_groups(5, d(6), "full house", 3),
    straight(5, d(6)),
    kept_triples(4, d(6)),
    mixed_pair(*map(d, (4, 6, 8, 10, 12, 20))),
    two_groups(10, d(10), "two pair", 2),
    straight(12, d(20)),
    alike(23, d(365), 2),
    all_different(40, d(100)),
    alike(30, d(20), 5),
    top_faces(100, d(6), 20),
    often(d(6), 15, 60),
    in_a_row(d(20), 50),
]
# icepool remembers the smaller pools on its way through a larger one, so these have faces that no case has.
WARM_UP = [
    question
    for die in (d(7) + 1000, d(9) + 2000, d(11) + 3000)
    for question in (
        *(top_faces(5, die, 2), two_groups(5, die, "full house", 3), two_groups(6, die, "two pair", 2)),
        *(straight(6, die), kept_triples(5, die), mixed_pair(die, d(13) + 1000), alike(6, die, 3)),
        *(all_different(5, die), often(die, 3, 9), in_a_row(die, 9)),
    )
]


def with_boxcars(question: Question) -> Sequence[float]:
    result = odds(parse(question.text))
    assert result.method == "exact"
    return [float(result.chance or 0)]


def icepool_formulations(question: Question) -> list[Callable[[Question], Sequence[float]]]:
    def formulation(place: int) -> Callable[[Question], Sequence[float]]:
        return lambda asked: [float(asked.in_icepool[place % len(asked.in_icepool)]().probability(True))]

    return list(map(formulation, range(len(question.in_icepool))))
