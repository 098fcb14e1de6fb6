"""Exact odds beside icepool and dyce: `python benchmarks/odds.py`.

Every timing is made in a newly forked process, so no cache holds anything from an earlier one. The libraries
are imported beforehand, and the process first works out unrelated small dice, which pays for the fork's
page faults. Each library finds the distribution, its mean and its variance. Boxcars also parses the text.
Times are CPU time, and the best of several.
"""

import argparse
import gc
import multiprocessing
import signal
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from math import isclose
from multiprocessing.connection import Connection
from statistics import geometric_mean
from typing import Any, NamedTuple, TypeAlias

import gmpy2  # type: ignore[import-untyped]  # noqa: F401  # or Boxcars would import it on the clock
import icepool
from dyce import H, P, explode_n

from bot.engine.chances import odds
from bot.engine.notation import parse

Moments: TypeAlias = tuple[float, float]

PATIENCE = 20  # seconds of CPU
PEER_EXPLOSIONS = 9  # Boxcars follows them further, to its own tolerance
HEADLINE_CASES = 12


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
WARM_UP = [  # of dice that no case uses
    Case("9d7+5d9+1", [Pool(9, 7), Pool(5, 9)], 1),
    Case("5d7kh3", [Pool(5, 7, 3)]),
    Case("2d3!", [Pool(2, 3, exploding=True)]),
]


def with_boxcars(case: Case) -> Moments:
    result = odds(parse(case.text))
    assert result.method != "simulated"
    return float(result.mean), float(result.variance)


def with_icepool(case: Case) -> Moments:
    def total(pool: Pool) -> object:
        die = icepool.d(pool.sides)
        die = die.explode(depth=PEER_EXPLOSIONS) if pool.exploding else die
        return die.highest(pool.number, pool.keep) if pool.keep else pool.number @ die

    return _moments([total(pool) for pool in case.pools], case.bonus)


def with_dyce(case: Case) -> Moments:
    def total(pool: Pool) -> object:
        die = explode_n(H(pool.sides), n=PEER_EXPLOSIONS) if pool.exploding else H(pool.sides)
        if not pool.keep:
            return pool.number @ die
        # Selected from the top down: the other way round, dyce lists every roll, which is far slower.
        return (pool.number @ P(die)).at(slice(None, -pool.keep - 1, -1))

    return _moments([total(pool) for pool in case.pools], case.bonus)


def _moments(terms: list[Any], bonus: int) -> Moments:
    result = sum(terms[1:], terms[0])
    result = result + bonus if bonus else result
    return float(result.mean()), float(result.variance())


def _timed(library: Callable[[Case], Moments], case: Case, answer: Connection) -> None:
    for other in WARM_UP * 3:
        library(other)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)  # its signal ends this process
    start = time.thread_time()
    moments = library(case)
    answer.send((time.thread_time() - start, moments))


def _once(library: Callable[[Case], Moments], case: Case) -> tuple[float, Moments] | None:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=_timed, args=(library, case, sender))
    process.start()
    process.join()
    if process.exitcode == -signal.SIGPROF:
        return None
    if process.exitcode:
        raise SystemExit(f"{library.__name__} failed on {case.text}")
    result: tuple[float, Moments] = receiver.recv()
    return result


def best_time(library: Callable[[Case], Moments], case: Case) -> float | None:
    """None if it takes too long. Stops the benchmark if the library and Boxcars disagree."""
    times: list[float] = []
    while len(times) < 15 and sum(times) < 2:
        if (result := _once(library, case)) is None:
            return None
        times.append(result[0])
    ours = _once(with_boxcars, case)
    if not (ours and result and all(map(partial(isclose, rel_tol=1e-4), result[1], ours[1]))):
        raise SystemExit(f"{library.__name__} disagrees on {case.text}")
    return min(times)


def _milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return f"over {PATIENCE * 1000:,}"
    return f"{seconds * 1000:,.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Times exact odds beside icepool and dyce.")
    parser.add_argument("--short", action="store_true", help="leave out the three largest cases")
    cases = CASES[:HEADLINE_CASES] if parser.parse_args().short else CASES
    warnings.simplefilter("ignore")  # dyce calls its own functions experimental
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die
    gc.freeze()

    print("| Case | Boxcars (ms) | icepool (ms) | dyce (ms) | Against the faster peer |")
    print("| --- | ---: | ---: | ---: | ---: |")
    ratios = []
    for case in cases:
        ours, *peers = (best_time(library, case) for library in (with_boxcars, with_icepool, with_dyce))
        assert ours is not None
        ratios.append(min(peer or PATIENCE for peer in peers) / ours)
        ratio = f"{'' if any(peers) else 'over '}{ratios[-1]:,.0f}×"
        print(
            f"| `{case.text}` |", " | ".join(map(_milliseconds, [ours, *peers])), f"| {ratio} |", flush=True
        )
    headline = ratios[:HEADLINE_CASES]
    print(
        f"\nFirst twelve cases: geometric mean {geometric_mean(headline):.0f}×, lowest {min(headline):.0f}×."
    )


if __name__ == "__main__":
    main()
