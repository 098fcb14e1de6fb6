from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import EDGE_SLOT, GameForm, bonus_slot
from bot.engine.systems.system import Faces, Grade, System, d20, plus
from bot.engine.tree import GameResult, Handful


class DeathSave(System, frozen=True):
    bonus: int = 0
    edge: int = 0

    title = "D&D death save"
    form = GameForm(
        "death save",
        "death *sav(?:ing +throw|e)",
        "death save [+BONUS] [adv]",
        "death save",
        (bonus_slot("1?d20"), EDGE_SLOT),
    )
    grades: ClassVar = {
        "two failures": Grade.DIRE,
        "failure": Grade.BAD,
        "success": Grade.GOOD,
        "back up": Grade.GREAT,
    }

    def handfuls(self) -> tuple[Handful, ...]:
        return (d20(self.edge),)

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        [[natural]] = kept
        total = natural + self.bonus
        if natural in (1, 20):
            return GameResult(total, "back up" if natural == 20 else "two failures")
        return GameResult(total, "success" if total >= 10 else "failure")

    def working(self, pools: Sequence[str]) -> str:
        return pools[0] + plus(self.bonus)

    def remark(self, kept: Sequence[Faces]) -> str:
        naturals = {1: "a natural 1 counts twice", 20: "a natural 20 gives back 1 hit point"}
        return naturals.get(kept[0][0], "10 or more succeeds")
