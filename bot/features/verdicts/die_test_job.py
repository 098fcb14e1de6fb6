"""The verdict of a planned test."""

from bot.engine.tree import Dice
from bot.fairness import planned
from bot.fairness.results import Planned
from bot.features.real_dice.die_tests import Progress
from bot.ui.card import Card
from bot.workers.answer import as_card


def verdict(progress: Progress) -> tuple[Planned, Card]:
    from bot.fairness.streams import judged_stream
    from bot.features.verdicts.cards.die_test import verdict_card

    counts = progress.test.counts
    assert counts
    result = progress.test.verdict or planned(counts)
    stream = judged_stream(Dice(1, progress.die), dict(zip(progress.die.faces, counts, strict=True)), 1.0)
    return result, as_card(verdict_card, progress, result, stream, stream.examined())
