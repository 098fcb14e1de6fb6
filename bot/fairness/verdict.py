"""Evidence to a verdict. Cheap enough for every stream of a channel."""

import math
from collections.abc import Sequence

from bot.fairness.evalue import EValue, log_rate_evidence
from bot.fairness.results import BIASED_AT, ENOUGH_ROLLS, SUSPICIOUS_AT, Cause, StreamVerdict, Verdict
from bot.fairness.theory import Theory

DOUBLES_RATE = 1 / 6


def judge(theory: Theory, counts: Sequence[int], weight: float) -> StreamVerdict:
    log_evidence, cause = EValue(theory.probabilities, theory.values).explain(counts)
    return _judgement(sum(counts), log_evidence, weight, cause)


def judge_doubles(doubles: int, throws: int, weight: float) -> StreamVerdict:
    """Whether 2d6 show doubles one throw in six."""
    log_evidence = float(log_rate_evidence(doubles, throws, DOUBLES_RATE, 1 - DOUBLES_RATE))
    cause = Cause("face", 0, too_often=doubles > throws * DOUBLES_RATE)
    return _judgement(throws, log_evidence, weight, cause)


def _judgement(rolls: int, log_evidence: float, weight: float, cause: Cause) -> StreamVerdict:
    if log_evidence >= math.log(BIASED_AT / weight):
        verdict = Verdict.BIASED
    elif log_evidence >= math.log(SUSPICIOUS_AT / weight):
        verdict = Verdict.SUSPICIOUS
    else:
        verdict = Verdict.NO_BIAS if rolls >= ENOUGH_ROLLS else Verdict.TOO_FEW
    return StreamVerdict(rolls, verdict, log_evidence / math.log(10) if rolls else 0.0, weight, cause)
