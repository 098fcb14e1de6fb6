from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import GameForm, Slot, bonus_slot, dc_slot
from bot.engine.systems.system import Faces, Grade, System, counted, plus
from bot.engine.tree import Dice, Explode, GameResult, Handful, Trigger, numbered_die

_RAISE = 4
_TRAIT = Slot(
    "sides",
    r"1?d([0-9]+)!{0,2}",
    " d{}".format,
    (4, 6, 8, 10, 12),
    "Give the trait die: d4, d6, d8, d10 or d12.",
    required=True,
)


class SavageWorlds(System, frozen=True):
    sides: int
    bonus: int = 0
    dc: int = 4

    title = "Savage Worlds"
    form = GameForm(
        "sw",
        "swade|savage worlds",
        "sw DIE[+BONUS] [dc N]",
        "sw d8+1",
        (_TRAIT, bonus_slot(gap="", bare=False), dc_slot(100, "tn")),
        rule_words="wild(?! card)|extra|unskilled|untrained|benn(?:y|ies)|frenzy|rof|rate of fire"
        "|the drop|aim(?:ed|ing)?|called shot|gang(?:ing)?[- ]up|multi[- ]?action|map$|joker|conviction"
        "|wounded|fatigued|distracted|double tap",
    )
    grades: ClassVar = {
        "critical failure": Grade.DIRE,
        "failure": Grade.BAD,
        "success": Grade.GOOD,
        "raise": Grade.GREAT,
    }

    def handfuls(self) -> tuple[Handful, ...]:
        return Handful("trait", _acing(self.sides)), Handful("wild", _acing(6))

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        [trait], [wild] = kept
        total = max(trait, wild) + self.bonus
        if trait == wild == 1:
            return GameResult(total, "critical failure")
        return GameResult(
            total, "raise" if total >= self.dc + _RAISE else "success" if total >= self.dc else "failure"
        )

    def score(self, verdict: GameResult) -> str:
        total, outcome = verdict.total, verdict.outcome
        raises = counted((total - self.dc) // _RAISE, "raise", "raises")
        return f"{total}, {raises}" if outcome == "raise" else str(total)

    def working(self, pools: Sequence[str]) -> str:
        return " or ".join(pools) + plus(self.bonus)

    def remark(self, kept: Sequence[Faces]) -> str:
        if kept[0][0] == kept[1][0] == 1:
            return "both dice show 1"
        return f"the higher die counts, needing {self.dc}"


def _acing(sides: int) -> Dice:
    return Dice(1, numbered_die(sides), explode=Explode(Trigger(sides, sides), compound=True))
