"""Exact odds beside icepool and dyce: `python benchmarks/odds.py`.

Every timing is made in a newly forked process, so no cache holds anything from an earlier one. The libraries
are imported beforehand, and the process first works out other dice of every kind, which pays for the fork's
page faults and warms the interpreter up. Each library finds the distribution, its mean and its variance.
Boxcars also parses the text. Times are CPU time, and the best of several.
"""

import argparse
import gc
import multiprocessing
import signal
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from math import isclose
from multiprocessing.connection import Connection
from statistics import geometric_mean
from typing import Any, NamedTuple, TypeAlias, TypeVar

import gmpy2  # type: ignore[import-untyped]  # noqa: F401  # or Boxcars would import it on the clock
import icepool
import odds_of_events as events
import odds_of_turns as turns
from dyce import H, P, explode_n

from bot.engine.chances import odds
from bot.engine.notation import parse

Figures: TypeAlias = Sequence[float]
C = TypeVar("C", "Case", turns.Turn, events.Question)

PATIENCE = 20  # seconds of CPU
PEER_EXPLOSIONS = 9  # Boxcars follows them further, to its own tolerance
HEADLINE_CASES = 12
RUNS = 7


class Pool(NamedTuple):
    number: int
    sides: int
    keep: int | None = None
    exploding: bool = False


class Case(NamedTuple):
    text: str
    pools: list[Pool]
    bonus: int = 0


CASES = [
    Case("14d6", [Pool(14, 6)]),
    Case("10d20", [Pool(10, 20)]),
    Case("20d10", [Pool(20, 10)]),
    Case("100d5", [Pool(100, 5)]),
    Case("100d6", [Pool(100, 6)]),
    Case("8d6+4d8+2d10+5", [Pool(8, 6), Pool(4, 8), Pool(2, 10)], 5),
    Case("10d10kh5", [Pool(10, 10, 5)]),
    Case("20d20kh10", [Pool(20, 20, 10)]),
    Case("50d20kh25", [Pool(50, 20, 25)]),
    Case("100d20kh50", [Pool(100, 20, 50)]),
    Case("20d6!", [Pool(20, 6, exploding=True)]),
    Case("10d10!!kh5", [Pool(10, 10, 5, exploding=True)]),
    Case("100d100", [Pool(100, 100)]),
    Case("100d100kh50", [Pool(100, 100, 50)]),
    Case("1000d100", [Pool(1000, 100)]),
]
WARM_UP = [  # of dice that no case uses, and new ones each time, so that a peer's cache cannot skip the work
    case
    for n in (3, 7, 9, 11, 13)
    for case in (
        Case(f"12d{n}+5d{n + 14}+1", [Pool(12, n), Pool(5, n + 14)], 1),
        Case(f"6d{n}kh3", [Pool(6, n, 3)]),
        Case(f"2d{n}!", [Pool(2, n, exploding=True)]),
    )
] + [Case("3d3!!kh2", [Pool(3, 3, 2, exploding=True)])]


def with_boxcars(case: Case) -> Figures:
    result = odds(parse(case.text))
    assert result.method != "simulated"
    return float(result.mean), float(result.variance)


def with_icepool(case: Case) -> Figures:
    def total(pool: Pool) -> object:
        die = icepool.d(pool.sides)
        die = die.explode(depth=PEER_EXPLOSIONS) if pool.exploding else die
        return die.highest(pool.number, pool.keep) if pool.keep else pool.number @ die

    return _moments([total(pool) for pool in case.pools], case.bonus)


def with_dyce(case: Case) -> Figures:
    def total(pool: Pool) -> object:
        die = explode_n(H(pool.sides), n=PEER_EXPLOSIONS) if pool.exploding else H(pool.sides)
        if not pool.keep:
            return pool.number @ die
        # Selected from the top down: the other way round, dyce lists every roll, which is far slower.
        return (pool.number @ P(die)).at(slice(None, -pool.keep - 1, -1))

    return _moments([total(pool) for pool in case.pools], case.bonus)


def _moments(terms: list[Any], bonus: int) -> Figures:
    result = sum(terms[1:], terms[0])
    result = result + bonus if bonus else result
    return float(result.mean()), float(result.variance())


def _timed(library: Callable[[C], Figures], case: C, warm_up: list[C], answer: Connection) -> None:
    for other in warm_up:
        library(other)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)  # its signal ends this process
    start = time.thread_time()
    figures = library(case)
    answer.send((time.thread_time() - start, figures))


def _once(library: Callable[[C], Figures], case: C, warm_up: list[C]) -> tuple[float, Figures] | None:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(
        target=_timed, args=(library, case, warm_up, sender)
    )
    process.start()
    process.join()
    if process.exitcode == -signal.SIGPROF:
        return None
    if process.exitcode:
        raise SystemExit(f"{library} failed on {case.text}")
    result: tuple[float, Figures] = receiver.recv()
    return result


def best_times(libraries: Sequence[Callable[[C], Figures]], case: C, warm_up: list[C]) -> list[float | None]:
    """None where one takes too long. Stops the benchmark if one disagrees with the first."""
    best: list[float | None] = []
    expected: Figures = []
    for library in libraries:
        times: list[float] = []
        while len(times) < RUNS and sum(times) < 1 and (result := _once(library, case, warm_up)):
            times.append(result[0])
            expected = expected or result[1]
            if not all(isclose(a, b, rel_tol=1e-4) for a, b in zip(result[1], expected, strict=True)):
                raise SystemExit(f"{library} disagrees on {case.text}")
        best.append(min(times, default=None))
    return best


def _milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return f"over {PATIENCE * 1000:,}"
    return f"{seconds * 1000:,.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Times exact odds beside icepool and dyce.")
    parser.add_argument("--short", action="store_true", help="leave out the three largest cases")
    parser.add_argument("--turns", action="store_true", help="time only the turns")
    parser.add_argument(
        "--questions", action="store_true", help="time only the questions about faces and runs"
    )
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")  # dyce calls its own functions experimental
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die
    gc.freeze()
    if not (arguments.turns or arguments.questions):
        time_dice(CASES[:HEADLINE_CASES] if arguments.short else CASES)
    if not arguments.questions:
        time_turns()
    if not arguments.turns:
        time_questions()


def time_questions() -> None:
    print("| Question | Boxcars (ms) | icepool at its best (ms) | Ratio |")
    print("| --- | ---: | ---: | ---: |")
    ratios = []
    for case in events.CASES:
        ours, *peers = best_times(
            [events.with_boxcars, *events.icepool_formulations(case)], case, events.WARM_UP
        )
        assert ours is not None
        best = min(peer or PATIENCE for peer in peers)
        ratios.append(best / ours)
        times = " | ".join(map(_milliseconds, (ours, best)))
        print(f"| `{case.text}` | {times} | {ratios[-1]:,.1f}× |", flush=True)
    print(f"\nQuestions: geometric mean {geometric_mean(ratios):.1f}×, lowest {min(ratios):.1f}×.")


def time_turns() -> None:
    print("| Turn | hp | Boxcars (ms) | icepool at its best (ms) | Ratio |")
    print("| --- | ---: | ---: | ---: | ---: |")
    ratios = []
    for case in turns.CASES:
        ours, *peers = best_times(
            [turns.with_boxcars, *turns.icepool_formulations(case)], case, turns.WARM_UP
        )
        assert ours is not None
        best = min(peer or PATIENCE for peer in peers)
        ratios.append(best / ours)
        times = " | ".join(map(_milliseconds, (ours, best)))
        print(f"| `{case.text}` | {case.hp} | {times} | {ratios[-1]:,.0f}× |", flush=True)
    print(f"\nTurns: geometric mean {geometric_mean(ratios):.0f}×, lowest {min(ratios):.0f}×.")


def time_dice(cases: list[Case]) -> None:
    print("| Case | Boxcars (ms) | icepool (ms) | dyce (ms) | Against the faster peer |")
    print("| --- | ---: | ---: | ---: | ---: |")
    ratios = []
    for case in cases:
        ours, *peers = best_times([with_boxcars, with_icepool, with_dyce], case, WARM_UP)
        assert ours is not None
        ratios.append(min(peer or PATIENCE for peer in peers) / ours)
        ratio = f"{'' if any(peers) else 'over '}{ratios[-1]:,.0f}×"
        print(
            f"| `{case.text}` |", " | ".join(map(_milliseconds, [ours, *peers])), f"| {ratio} |", flush=True
        )
    headline = ratios[:HEADLINE_CASES]
    print(f"\nFirst twelve: geometric mean {geometric_mean(headline):.0f}×, lowest {min(headline):.0f}×.\n")


if __name__ == "__main__":
    main()
