from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import GameForm, amount_slot
from bot.engine.systems.system import Faces, Grade, System, counted
from bot.engine.tree import D6, Dice, GameResult, Handful, SuccessCount

_HIT = 5


class Shadowrun(System, frozen=True):
    dice: int

    title = "Shadowrun"
    form = GameForm(
        "sr",
        "sr[56](?= +[0-9])|shadowrun",
        "sr DICE",
        "sr 12",
        (amount_slot("dice", "the number of dice", 1, 100, "d6?| dice"),),
        rule_words="edged?|threshold|limit|rule of six|wild|extended|second chance|buy(?:ing)? hits|teamwork"
        "|re-?roll",
    )
    grades: ClassVar = {"critical glitch": Grade.DIRE, "glitch": Grade.BAD, "no glitch": Grade.MIXED}

    def handfuls(self) -> tuple[Handful, ...]:
        return (
            Handful("", Dice(self.dice, D6, counting=SuccessCount(_HIT)), (range(2, _HIT), range(_HIT, 7))),
        )

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        [faces] = kept
        hits = sum([face >= _HIT for face in faces])
        if 2 * faces.count(1) <= len(faces):
            return GameResult(hits, "no glitch")
        return GameResult(hits, "glitch" if hits else "critical glitch")

    def score(self, verdict: GameResult) -> str:
        return counted(verdict.total, "hit", "hits")

    def remark(self, kept: Sequence[Faces]) -> str:
        return f"ones: {kept[0].count(1)}, where a glitch takes {self.dice // 2 + 1}"
