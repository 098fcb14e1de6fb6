from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import GameForm, amount_slot
from bot.engine.systems.system import LOWEST, Faces, Grade, System
from bot.engine.tree import D6, Dice, GameResult, Handful


class Blades(System, frozen=True):
    dice: int

    title = "Blades in the Dark"
    form = GameForm(
        "blades",
        "blades in the dark|bitd|fitd",
        "blades DICE",
        "blades 3",
        (amount_slot("dice", "the number of dice", 0, 20, "d6?| dice"),),
        rule_words="push(?:ed|ing)?|assist(?:ed)?|resist(?:ance)?|(?:devil['’]?s )?bargain|gambit|vice",
    )
    grades: ClassVar = {
        "failure": Grade.BAD,
        "partial success": Grade.MIXED,
        "success": Grade.GOOD,
        "critical": Grade.GREAT,
    }

    def handfuls(self) -> tuple[Handful, ...]:
        return (Handful("", Dice(self.dice, D6) if self.dice else Dice(2, D6, keep=LOWEST)),)

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        [faces] = kept
        best = max(faces)
        if best == 6:
            return GameResult(best, "critical" if faces.count(6) > 1 else "success")
        return GameResult(best, "partial success" if best >= 4 else "failure")

    def remark(self, kept: Sequence[Faces]) -> str:
        if not self.dice:
            return "with no dice, the lower of two counts"
        return "two sixes are critical" if kept[0].count(6) > 1 else "the highest die counts"
