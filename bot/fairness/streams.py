"""One die's faces or one roll's totals: the verdict on them, and how lucky they were."""

import math
from collections.abc import Mapping
from enum import IntEnum
from typing import Literal

from msgspec import Struct

from bot.engine.tree import Node, single_die
from bot.fairness.examination import examine, outliers
from bot.fairness.luck import luck
from bot.fairness.results import SUSPICIOUS_AT, Assessment, Luck, Outlier, Planned, StreamVerdict, Verdict
from bot.fairness.theory import Theory, theory_of
from bot.fairness.verdict import judge
from bot.fairness.weights import tallied_in_ranges

# These only choose a report's words. They accuse nobody, so they are outside the 5%.
REMARKABLE = 1 / 1000
UNUSUAL = 1 / 100
UNEVEN = 1 / 20  # the p-value of the TV distance


class Alarm(IntEnum):
    """How much there is to say. The last two are verdicts, and the others only describe luck."""

    ORDINARY = 0
    UNUSUAL = 1
    REMARKABLE = 2
    SUSPICIOUS = 3
    BIASED = 4


def alarm_of(verdict: Verdict, chance: float = 1.0) -> Alarm:
    """`chance` is that of the least likely thing seen."""
    if verdict is Verdict.BIASED:
        return Alarm.BIASED
    if verdict is Verdict.SUSPICIOUS:
        return Alarm.SUSPICIOUS
    if chance <= REMARKABLE:
        return Alarm.REMARKABLE
    return Alarm.UNUSUAL if chance <= UNUSUAL else Alarm.ORDINARY


def distance_alarm(found: Assessment) -> Alarm:
    return Alarm.UNUSUAL if found.p_value < UNEVEN else Alarm.ORDINARY


class Oddity(Struct, frozen=True):
    """The least likely thing about some rolls."""

    kind: Literal["face", "average", "uneven"]
    chance: float


class Stream(Struct, frozen=True):
    dice: Node
    theory: Theory
    counts: list[int]
    judgement: StreamVerdict
    luck: Luck | None  # for one die whose every face is counted
    ends: tuple[Outlier, Outlier]
    oddest_face: Outlier
    oddity: Oddity
    player: int | None = None  # None for everyone
    die_name: str = ""

    @property
    def accused(self) -> bool:
        return self.alarm >= Alarm.SUSPICIOUS

    @property
    def alarm(self) -> Alarm:
        return alarm_of(self.judgement.verdict, self.oddity.chance)

    @property
    def strength(self) -> float:
        """log10 of the weighted evidence, on which the verdict rests."""
        return self.judgement.log10_evidence + math.log10(self.judgement.weight)

    def examined(self) -> Assessment:
        return examine(self.theory, self.counts, self.judgement.weight)


def planned_alarm(result: Planned, stream: Stream, found: Assessment) -> Alarm:
    """Only the test accuses, but a die can pass it with luck that is not ordinary."""
    if result.verdict is not Verdict.NO_BIAS:
        return alarm_of(result.verdict)
    return Alarm.REMARKABLE if stream.oddity.chance <= REMARKABLE else distance_alarm(found)


def judged_stream(
    dice: Node, counts: Mapping[int, int], weight: float, player: int | None = None, die_name: str = ""
) -> Stream:
    theory, die = theory_of(dice), single_die(dice)
    counted = theory.count(counts)
    judgement, faces = judge(theory, counted, weight), outliers(counted, theory.probabilities)
    lucky = luck(die, counts) if die and not tallied_in_ranges(die) else None

    def picked_chance(face: Outlier) -> float:
        """People watch the two ends. Any other face was picked from many, which makes it less of a wonder."""
        return face.chance * (1 if face.index in (0, len(faces) - 1) else len(faces) / 2)

    oddest = min(faces, key=lambda face: (picked_chance(face), -abs(face.seen - face.expected)))
    oddities = [Oddity("face", picked_chance(oddest))]
    if lucky:
        oddities.append(Oddity("average", 1 - max(lucky.luckier_than, lucky.unluckier_than)))
    oddity = min(oddities, key=lambda each: each.chance)
    # Rolls that would be accused if they were the only ones in question are never passed off as ordinary.
    if oddity.chance > REMARKABLE and judgement.log10_evidence >= math.log10(SUSPICIOUS_AT):
        oddity = Oddity("uneven", REMARKABLE)
    ends = faces[0], faces[-1]
    return Stream(dice, theory, counted, judgement, lucky, ends, oddest, oddity, player, die_name)
