"""How often fair dice are accused by someone who keeps checking, and how often loaded dice are caught.

Run with `python benchmarks/calibration.py`. It is seeded, and docs/methods.md quotes its tables.
"""

import argparse
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc

from bot.engine.tree import Dice, numbered_die
from bot.fairness.blind_spot import MODEST_EXCESS
from bot.fairness.evalue import EValue, Floats
from bot.fairness.planned_test import p_values, terms
from bot.fairness.plans import usual_rolls
from bot.fairness.results import SUSPICIOUS_AT
from bot.fairness.theory import theory_of
from bot.fairness.weights import PHYSICAL_PLAYERS_SHARE, named_die_weight, stream_weight

Counts: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

SEED = 1
LOOK_EVERY = 10
LOOKS = 200
BATCH = 10  # runs at a time, which keeps the arrays in the processor's cache
TABLE_PLAYERS = 5
TABLE_DICE = (4, 6, 8, 10, 12, 20)
LOADED_DICE = ((6, 0.25), (20, 0.10))  # sides, and the rate of the top face
POWER_ROLLS = (100, 300, 520, 610, 1000)
NAMED_D6S = 4
FAIR_FOR_EACH_RUN = 5


class Accusations(NamedTuple):
    """The shares of runs in which any look accused any stream."""

    boxcars: float
    chi_square: float


def evidence_accuses(counts: Counts, weight: float) -> Flags:
    theory = theory_of(Dice(1, numbered_die(counts.shape[-1])))
    return EValue(theory.probabilities, theory.values).log(counts) >= math.log(SUSPICIOUS_AT / weight)


def chi_square_accuses(counts: Counts) -> Flags:
    """At 5%, once five of each face are expected, as the textbooks ask."""
    sides = counts.shape[-1]
    expected = counts.sum(axis=-1) / sides
    statistic = ((counts - expected[..., None]) ** 2).sum(axis=-1) / np.maximum(expected, 1)
    return np.asarray((expected >= 5) & (chdtrc(sides - 1, statistic) < 0.05))


def fair_die(sides: int, runs: int) -> Accusations:
    generator = np.random.default_rng([SEED, sides])

    def streams(batch: int) -> list[tuple[Counts, float]]:
        return [(_histories(generator, np.full(sides, 1 / sides), batch), 1.0)]

    return _ever_accused(streams, runs)


def fair_table(runs: int) -> Accusations:
    """Each roll is by a random player with a random die. Everyone together is a stream for each die too."""
    generator = np.random.default_rng([SEED, TABLE_PLAYERS, *TABLE_DICE])
    one_player = np.concatenate([np.full(sides, 1 / sides) for sides in TABLE_DICE])
    chances = np.tile(one_player, TABLE_PLAYERS) / (TABLE_PLAYERS * len(TABLE_DICE))

    def streams(batch: int) -> list[tuple[Counts, float]]:
        table = _histories(generator, chances, batch).reshape(batch, LOOKS, TABLE_PLAYERS, -1)
        found = []
        for counts in np.split(table, np.cumsum(TABLE_DICE)[:-1], axis=-1):
            dice = f"d{counts.shape[-1]}"
            found.append((counts.sum(axis=2), stream_weight(None, dice, None)))
            found += [(counts[:, :, at], stream_weight(at + 1, dice, None)) for at in range(TABLE_PLAYERS)]
        return found

    return _ever_accused(streams, runs)


def fair_real_dice(runs: int) -> Accusations:
    """Each roll is of a random d6: one of four named dice, or one of five players' unnamed ones."""
    generator = np.random.default_rng([SEED, TABLE_PLAYERS, NAMED_D6S])
    weights = [named_die_weight(NAMED_D6S)] * NAMED_D6S
    weights += [PHYSICAL_PLAYERS_SHARE * stream_weight(at + 1, "d6", None) for at in range(TABLE_PLAYERS)]
    chances = np.full(6 * len(weights), 1 / (6 * len(weights)))

    def streams(batch: int) -> list[tuple[Counts, float]]:
        table = _histories(generator, chances, batch).reshape(batch, LOOKS, len(weights), 6)
        own = [(table[:, :, at], weight) for at, weight in enumerate(weights)]
        return [(table.sum(axis=2), stream_weight(None, "d6", None)), *own]

    return _ever_accused(streams, runs)


def loaded(sides: int, rates: dict[int, float]) -> Floats:
    """A die on which these faces come up at these rates, and the others share the rest."""
    rest = (1 - sum(rates.values())) / (sides - len(rates))
    return np.array([rates.get(face, rest) for face in range(1, sides + 1)])


def tilted(sides: int, slope: float) -> Floats:
    faces = np.arange(sides)
    weights = np.exp(slope * (faces - faces.mean()) / faces.std())
    return np.asarray(weights / weights.sum())


def planned_accusations(chances: Floats, rolls: int, runs: int) -> Accusations:
    """The shares of runs that fail a test of that length at 5%.

    The test draws its own fair samples for each run. Here all runs share one large set, which is far quicker.
    """
    generator = np.random.default_rng([SEED, len(chances), rolls])
    samples = generator.multinomial(rolls, chances, size=runs)
    fair = generator.multinomial(rolls, loaded(len(chances), {}), size=FAIR_FOR_EACH_RUN * runs)
    found = p_values(terms(samples).min(axis=-1), terms(fair).min(axis=-1))
    return Accusations(float((found <= 1 / SUSPICIOUS_AT).mean()), float(chi_square_accuses(samples).mean()))


def planned_rows() -> Iterator[tuple[str, Floats, int]]:
    for sides, rolls in ((6, 30), (6, 240), (20, 280)):
        yield f"A fair d{sides}", loaded(sides, {}), rolls
    yield "A d6 that shows 6 on 25%", loaded(6, {6: 0.25}), 300
    yield "A d6 that shows 3 on 25%", loaded(6, {3: 0.25}), 300
    yield "A d6 that shows 1 and 6 on 20% each", loaded(6, {1: 0.2, 6: 0.2}), 600
    yield "A d20 that shows 20 on 10%", loaded(20, {20: 0.1}), 400
    yield "A d20 that shows 7 on 10%", loaded(20, {7: 0.1}), 400
    yield "A d20 tilted high by exp(0.15 z)", tilted(20, 0.15), 400


def usual_length_rows() -> Iterator[tuple[str, Floats, int]]:
    for sides in (2, 3, *TABLE_DICE, 30, 100):
        rate = 1 / sides + min(1 / sides, MODEST_EXCESS)
        yield f"A d{sides} that shows {sides} on {rate:.0%}", loaded(sides, {sides: rate}), usual_rolls(sides)


def power(sides: int, top_rate: float, rolls: int, runs: int) -> float:
    """The share of runs in which one look, after so many rolls, accuses a die that favours its top face."""
    generator = np.random.default_rng([SEED, sides, rolls])
    chances = loaded(sides, {sides: top_rate})
    return float(evidence_accuses(generator.multinomial(rolls, chances, size=runs), 1.0).mean())


def _histories(generator: np.random.Generator, chances: NDArray[np.float64], runs: int) -> Counts:
    """The counts at each look of each run."""
    return generator.multinomial(LOOK_EVERY, chances, size=(runs, LOOKS)).cumsum(axis=1)


def _ever_accused(streams: Callable[[int], list[tuple[Counts, float]]], runs: int) -> Accusations:
    by_evidence = by_chi_square = 0
    for done in range(0, runs, BATCH):
        batch = streams(min(BATCH, runs - done))
        # Both are indexed by stream, run and look.
        by_evidence += int(np.any([evidence_accuses(*stream) for stream in batch], axis=(0, 2)).sum())
        by_chi_square += int(np.any([chi_square_accuses(counts) for counts, _ in batch], axis=(0, 2)).sum())
    return Accusations(by_evidence / runs, by_chi_square / runs)


def print_false_alarms(runs: int, table_runs: int) -> None:
    print(f"| Ever accused, checked every {LOOK_EVERY} rolls up to {LOOK_EVERY * LOOKS:,} ", end="")
    print("| Runs | Boxcars | Chi-square at 5% |\n| --- | --- | --- | --- |")
    for name, times, found in (
        ("A fair d6", runs, fair_die(6, runs)),
        ("A fair d20", runs, fair_die(20, runs)),
        ("A fair table: five players, six kinds of dice", table_runs, fair_table(table_runs)),
        ("Fair real d6s: four named, and five players' own", table_runs, fair_real_dice(table_runs)),
    ):
        print(f"| {name} | {times:,} | {found.boxcars:.1%} | {found.chi_square:.1%} |")


def print_power(runs: int) -> None:
    print("\n| Caught at one look | " + " | ".join(f"{rolls:,} rolls" for rolls in POWER_ROLLS) + " |")
    print("| --- " * (1 + len(POWER_ROLLS)) + "|")
    for sides, rate in LOADED_DICE:
        cells = " | ".join(f"{power(sides, rate, rolls, runs):.1%}" for rolls in POWER_ROLLS)
        print(f"| A d{sides} that shows {sides} on {rate:.0%} of rolls | {cells} |")


def print_planned(title: str, rows: Iterator[tuple[str, Floats, int]], runs: int) -> None:
    print(f"\n| {title} | Rolls | Planned test | Chi-square |\n| --- | --- | --- | --- |")
    for name, chances, rolls in rows:
        found = planned_accusations(chances, rolls, runs)
        print(f"| {name} | {rolls:,} | {found.boxcars:.1%} | {found.chi_square:.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4000, help="for each fair die")
    parser.add_argument("--table-runs", type=int, default=1000)
    parser.add_argument("--power-runs", type=int, default=20_000)
    parser.add_argument("--planned-runs", type=int, default=40_000)
    options = parser.parse_args()
    print_false_alarms(options.runs, options.table_runs)
    print_power(options.power_runs)
    print_planned("Fails a planned test at 5%", planned_rows(), options.planned_runs)
    print_planned("Caught at the usual length", usual_length_rows(), options.planned_runs)


if __name__ == "__main__":
    main()
