from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import GameForm, bonus_slot
from bot.engine.systems.system import Faces, Grade, System, plus
from bot.engine.tree import D6, Dice, GameResult, Handful


class Apocalypse(System, frozen=True):
    bonus: int = 0

    title = "Powered by the Apocalypse"
    form = GameForm(
        "pbta",
        "powered by the apocalypse",
        "pbta [+BONUS]",
        "pbta +1",
        (bonus_slot("2d6"),),
        rule_words="forward$|ongoing",
    )
    grades: ClassVar = {"miss": Grade.BAD, "weak hit": Grade.MIXED, "strong hit": Grade.GOOD}

    def handfuls(self) -> tuple[Handful, ...]:
        return (Handful("", Dice(2, D6)),)

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        total = sum(kept[0]) + self.bonus
        return GameResult(total, "strong hit" if total >= 10 else "weak hit" if total >= 7 else "miss")

    def working(self, pools: Sequence[str]) -> str:
        return pools[0] + plus(self.bonus)
