"""The simulator beside a plain Python loop: `python benchmarks/simulation.py`.

The simulator's time includes parsing, the exact odds and the TV distance. The loop only counts totals.
Times are CPU time, and the best of three.
"""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import randint

from bot.engine.notation import parse
from bot.engine.simulation import simulate

ROLLS = 1_000_000


def exploding_d6() -> int:
    total = 0
    while (face := randint(1, 6)) == 6:
        total += face
    return total + face


BY_HAND: dict[str, Callable[[], int]] = {
    "4d6kh3": lambda: sum(sorted([randint(1, 6) for _ in range(4)])[1:]),
    "10d20": lambda: sum([randint(1, 20) for _ in range(10)]),
    "3d6!": lambda: sum([exploding_d6() for _ in range(3)]),
}


def loop(text: str) -> object:
    one_roll = BY_HAND[text]
    return Counter(one_roll() for _ in range(ROLLS))


def vectorised(text: str, seed: int | None) -> object:
    return simulate(parse(text), ROLLS, seed)


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    print(
        "| A million rolls of | Python loop (ms) | Unseeded (ms) | Seeded (ms) | Unseeded against the loop |"
    )
    print("| --- | ---: | ---: | ---: | ---: |")
    for text in BY_HAND:
        plain = best_time(partial(loop, text))
        unseeded, seeded = (best_time(partial(vectorised, text, seed)) for seed in (None, 42))
        times = " | ".join(f"{seconds * 1000:,.0f}" for seconds in (plain, unseeded, seeded))
        print(f"| `{text}` | {times} | {plain / unseeded:.0f}× |", flush=True)


if __name__ == "__main__":
    main()
