"""Parsing and rolling beside the d20 library, both uncached: `python benchmarks/rolling.py`.

Boxcars draws from the operating system's generator, and d20 from Python's own, which is faster.
"""

import timeit
from functools import partial

import d20

from bot.engine import parse, roll

CASES = ("1d20+5", "4d6kh3", "8d6+2d8+5")
CALLS, ROUNDS = 2_000, 7

_roller = d20.Roller()


def ours(dice: str) -> int:
    return roll(parse(dice)).total


def theirs(dice: str) -> int:
    tree = d20.ast.parser.parse(dice, start="expr")  # past its cache, and past the cost of keeping one
    return int(_roller.roll(tree).total)


def main() -> None:
    print("| Dice | Boxcars, µs | d20, µs | Ratio |\n| --- | --- | --- | --- |")
    for dice in CASES:
        rounds = [
            [timeit.timeit(partial(side, dice), number=CALLS) for side in (ours, theirs)]
            for _ in range(ROUNDS)
        ]
        we, they = (min(times) / CALLS * 1e6 for times in zip(*rounds, strict=True))
        print(f"| `{dice}` | {we:.0f} | {they:.0f} | {they / we:.1f}× |")


if __name__ == "__main__":
    main()
