import pytest

from bot.engine.tree import D6, D20, Dice
from bot.fairness.results import Cause, Verdict
from bot.fairness.theory import theory_of
from bot.fairness.verdict import judge, judge_doubles
from bot.fairness.weights import DOUBLES_WEIGHT


def judged(counts, weight=1.0):
    return judge(theory_of(Dice(1, D6 if len(counts) == 6 else D20)), counts, weight)


def test_verdicts_are_their_phrases_in_order_of_severity():
    ordered = sorted(Verdict, key=lambda verdict: verdict.severity)
    assert ordered == ["too few rolls", "no bias shown", "suspicious", "biased"]


def test_thirty_rolls_are_enough():
    assert judged([5, 5, 5, 5, 5, 4]).verdict == Verdict.TOO_FEW
    assert judged([5] * 6).verdict == Verdict.NO_BIAS


def test_a_few_rolls_can_still_convict():
    assert judged([0] * 19 + [10]).verdict == Verdict.BIASED


@pytest.mark.parametrize(
    ("weighted", "verdict"),
    [(19.9, Verdict.NO_BIAS), (20.1, Verdict.SUSPICIOUS), (99.9, Verdict.SUSPICIOUS), (101, Verdict.BIASED)],
)
def test_the_weight_scales_the_evidence(weighted, verdict):
    counts = [80, 80, 80, 80, 80, 150]
    alone = judged(counts).log10_evidence
    found = judged(counts, weighted / 10**alone)
    assert (found.verdict, found.log10_evidence) == (verdict, alone)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([50] * 9 + [120] + [50] * 10, Cause("face", 9, too_often=True)),
        ([50] * 19 + [5], Cause("face", 19, too_often=False)),
        (list(range(30, 70, 2)), Cause("high")),
        (list(range(70, 30, -2)), Cause("low")),
        ([30, 70] * 10, Cause("shape")),
    ],
)
def test_the_cause_is_the_largest_part(counts, cause):
    found = judged(counts)
    assert (found.verdict, found.cause) == (Verdict.BIASED, cause)


@pytest.mark.parametrize(
    ("doubles", "throws", "verdict"),
    [(0, 0, "too few rolls"), (100, 600, "no bias shown"), (200, 600, "biased"), (30, 600, "biased")],
)
def test_doubles(doubles, throws, verdict):
    found = judge_doubles(doubles, throws, DOUBLES_WEIGHT)
    assert (found.rolls, found.verdict, found.cause.too_often) == (throws, verdict, doubles == 200)
