from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import EDGE_SLOT, MAX_BONUS, GameForm, bonus_slot, dc_slot
from bot.engine.systems.system import Faces, Grade, System, d20, plus
from bot.engine.tree import GameResult, Handful

_MARGINS = (-9, 0, 10)  # of the total over the DC, at which each better degree starts
_STEPS = {1: -1, 20: 1}  # by natural


class Pathfinder(System, frozen=True):
    bonus: int = 0
    edge: int = 0
    dc: int | None = None

    title = "Pathfinder 2"
    form = GameForm(
        "pf2",
        "pf2e|pathfinder(?: ?2e)?",
        "pf2 [+BONUS] [adv] [dc N]",
        "pf2 +9 dc 20",
        (bonus_slot("1?d20"), EDGE_SLOT, dc_slot(MAX_BONUS, "ac")),
        rule_words="(?:mis)?fortune|hero points?|(?<!the )map$|agile|assurance|keen|off[- ]guard"
        "|flank(?:ed|ing)|flat[- ](?:check|footed)|(?:sure|true) strike|(?:second|third) (?:attack|strike)"
        "|incapacitation",
    )
    grades: ClassVar = {
        "critical failure": Grade.DIRE,
        "failure": Grade.BAD,
        "success": Grade.GOOD,
        "critical success": Grade.GREAT,
    }

    def handfuls(self) -> tuple[Handful, ...]:
        return (d20(self.edge),)

    def outcomes(self) -> tuple[str, ...]:
        return () if self.dc is None else tuple(self.grades)

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        [[natural]] = kept
        return GameResult(natural + self.bonus, None if self.dc is None else self._degree(natural, self.dc))

    def working(self, pools: Sequence[str]) -> str:
        return pools[0] + plus(self.bonus)

    def remark(self, kept: Sequence[Faces]) -> str | None:
        [[natural]] = kept
        moved = {1: "a natural 1 is one degree worse", 20: "a natural 20 is one degree better"}.get(natural)
        if self.dc is not None:
            return moved
        edges = [edge for margin in reversed(_MARGINS) if (edge := natural + self.bonus - margin) > 0]
        ladder = [
            f"{degree} up to DC {edge}"
            for edge in edges
            if (degree := self._degree(natural, edge)) != self._degree(natural, edge + 1)
        ]
        beyond = self._degree(natural, max(edges, default=0) + 1)
        return ", ".join([*ladder, f"then {beyond}"]) if ladder else f"{beyond} at any DC"

    def _degree(self, natural: int, dc: int) -> str:
        degree = sum(natural + self.bonus - dc >= margin for margin in _MARGINS) + _STEPS.get(natural, 0)
        return list(self.grades)[min(max(degree, 0), len(_MARGINS))]
