from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import EDGE_SLOT, MAX_BONUS, GameForm, bonus_slot, dc_slot
from bot.engine.systems.system import Faces, Grade, System, plus
from bot.engine.tree import D6, Dice, GameResult, Handful, numbered_die

_D12 = Dice(1, numbered_die(12))


class Daggerheart(System, frozen=True):
    bonus: int = 0
    edge: int = 0
    dc: int | None = None

    title = "Daggerheart"
    form = GameForm(
        "dh",
        "daggerheart",
        "dh [+BONUS] [adv] [dc N]",
        "dh +2 dc 13",
        (bonus_slot("2d12"), EDGE_SLOT, dc_slot(MAX_BONUS, "difficulty|diff")),
        rule_words="hope|fear|experience|exp|help(?:ed)?|rally|reaction|tag team",
    )
    grades: ClassVar = {
        "failure with fear": Grade.DIRE,
        "failure with hope": Grade.BAD,
        "with fear": Grade.MIXED,
        "success with fear": Grade.MIXED,
        "with hope": Grade.GOOD,
        "success with hope": Grade.GOOD,
        "critical": Grade.GREAT,
    }

    def handfuls(self) -> tuple[Handful, ...]:
        duality = Handful("Hope", _D12), Handful("Fear", _D12)
        edge = Handful("advantage" if self.edge > 0 else "disadvantage", Dice(1, D6))
        return (*duality, edge) if self.edge else duality

    def outcomes(self) -> tuple[str, ...]:
        without_dc = ("with fear", "with hope")
        if self.dc is None:
            return (*without_dc, "critical")
        return tuple(outcome for outcome in self.grades if outcome not in without_dc)

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        [hope], [fear], *extra = kept
        total = hope + fear + self.bonus + (self.edge * extra[0][0] if extra else 0)
        if hope == fear:
            return GameResult(total, "critical")
        mood = "with hope" if hope > fear else "with fear"
        if self.dc is None:
            return GameResult(total, mood)
        return GameResult(total, f"{'success' if total >= self.dc else 'failure'} {mood}")

    def working(self, pools: Sequence[str]) -> str:
        edge = f" {'+' if self.edge > 0 else '−'} {pools[2]}" if self.edge else ""
        return f"{pools[0]} + {pools[1]}{edge}{plus(self.bonus)}"
